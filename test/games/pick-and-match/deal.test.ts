import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { pickAndMatch as game } from "../../../shared/games/pick-and-match/game.ts";
import { solver } from "../../../shared/games/pick-and-match/solver.ts";
import { parseReadably } from "../../../shared/levels/parse.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { randomOf } from "./boards.ts";

const between = (min, max) => fc.integer({ min, max });
const configs = fc
  .record({
    rows: between(2, 8),
    cols: between(2, 8),
    layers: between(1, 8),
    kinds: between(3, 36),
    scatter: between(3, 9),
    trayCapacity: between(3, 9),
    repeats: fc.oneof(fc.constant(0), between(1, 20)),
  })
  .map(({ repeats, ...config }) =>
    repeats === 0 ? config : { ...config, repeatKinds: true, itemCount: (config.kinds + repeats) * 3 },
  )
  .filter((config) => game.configSchema.safeParse(config).success)
  .map((config) => game.configSchema.parse(config));

function expectSoundDeal(config, seed) {
  const deal = game.deal(config, randomOf(seed));
  const items = deal.items.map((item) => ({ ...item, ...deal.secret.find(({ id }) => id === item.id) }));
  expect(items).toHaveLength(config.itemCount ?? config.kinds * 3);
  expect(new Set(items.map(({ color, shape }) => color + shape)).size).toBe(config.kinds);
  // As a level file it has whole triples, on the board, and gets the same ids.
  expect(
    game.level.toPosition(
      game.level.schema.parse({ ...deal, name: 1, items, repeatKinds: config.repeatKinds }),
    ),
  ).toEqual(deal);
  const spots = (mirror) =>
    items.map(({ row, col, layer }) => [row, mirror ? config.cols - 1 - col : col, layer].join()).sort();
  expect(spots(true)).toEqual(spots(false));
  const tight = { ...deal, trayCapacity: Math.min(config.scatter, config.trayCapacity) };
  expect(
    lineWins(game, tight, solver.solve(tight, { expired: () => false, maxBytes: 2 ** 24 }).actions),
  ).toBe(true);
}

test("any config deals a symmetric, valid level that can be won with `scatter` slots", async () => {
  await fc.assert(fc.property(configs, fc.nat(), expectSoundDeal), { seed: 1, numRuns: 150 });
});

test("the ladder runs from 9 items to 108, and each level can be won", () => {
  expect([game.ladder[0].kinds * 3, game.ladder.at(-1).kinds * 3]).toEqual([9, 108]);
  game.ladder.forEach(expectSoundDeal);
});

test.each(Object.entries(game.presets))(
  "%s has free, partly covered and wholly covered items",
  (_, { config }) => {
    const { items } = game.deal(config, randomOf(1));
    expect(new Set(items.map(({ blocked, color }) => `${blocked} ${color === null}`)).size).toBe(3);
  },
);

test.each([
  [{ rows: 2, cols: 2, layers: 2 }, /^kinds: that many items do not fit/],
  [{ trayCapacity: 2 }, /^trayCapacity: /],
  [{ kinds: 37 }, /^kinds: Too big/],
  [{ kinds: 10, itemCount: 60 }, /^itemCount: .*"repeatKinds": true/],
  [{ kinds: 10, itemCount: 27, repeatKinds: true }, /^itemCount: 10 kinds need at least 30/],
  [{ kinds: 10, itemCount: 61, repeatKinds: true }, /^itemCount: .*multiple of 3/],
  [{ kinds: 10, itemCount: 300, repeatKinds: true }, /^itemCount: that many items do not fit/],
  [{ layers: 1e9 }, /^layers: Too big/],
])("the config %j is refused", (config, message) => {
  expect(parseReadably(game.configSchema, config).message).toMatch(message);
});
