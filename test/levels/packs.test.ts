import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { BUILT_IN_MODULES, loadSolver } from "../../server/play/catalogue/catalogue.ts";
import { tubesIdentity } from "../../shared/games/ball-sort/identity.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { drawCurve } from "../../shared/levels/curve-picture.ts";
import { generatePack, levelOf, tryDeal } from "../../shared/levels/generate.ts";
import { levelIdentity, reviewPack } from "../../shared/levels/pack-review.ts";
import { readLevel } from "../../shared/levels/read-level.ts";
import { layOut } from "../../shared/session/deal.ts";

const SEEDS = ["11", "22"].map((byte) => byte.repeat(32));

test.each(BUILT_IN_GAMES)("$name: a deal of any preset is the same deal once it is a level file", (game) => {
  for (const { config } of Object.values(game.presets)) {
    const attempt = { seed: SEEDS[0], config };
    const read = readLevel(game, JSON.parse(JSON.stringify(levelOf(game, attempt, "One"))));
    expect(read).toMatchObject({ position: layOut(game, attempt), warnings: [] });
  }
});

test.each(BUILT_IN_GAMES)(
  "$name: renaming colours or suits makes a duplicate, and another deal does not",
  (game) => {
    const { config } = game.presets[game.defaultPreset];
    const [level, other] = SEEDS.map((seed) => levelOf(game, { seed, config }, "One"));
    const text = JSON.stringify(level)
      .replace(/"(red|blue)"/g, (_, color) => (color === "red" ? '"blue"' : '"zinc"'))
      .replace(/"(.)([SHDC])"/g, (_, rank, suit) => `"${rank}${{ S: "H", H: "S", D: "C", C: "D" }[suit]}"`);
    expect(text).not.toBe(JSON.stringify(level));
    expect(levelIdentity(game, JSON.parse(text))).toBe(levelIdentity(game, level));
    expect(levelIdentity(game, other)).not.toBe(levelIdentity(game, level));
  },
);

test("tubes have one identity under any order and names, even where they are symmetrical", () => {
  const orderOf = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  const colors = [..."abcdefg"];
  const layers = fc.array(orderOf(colors), { minLength: 2, maxLength: 4 });
  const property = fc.property(layers, orderOf(colors), orderOf([...colors.keys()]), (rows, names, order) => {
    const tubes = colors.map((_, tube) => rows.map((row) => row[tube]));
    const renamed = order.map((tube) => tubes[tube].map((color) => names[colors.indexOf(color)]));
    expect(tubesIdentity(renamed)).toBe(tubesIdentity(tubes));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  const rings = (text) => tubesIdentity(text.split(" ").map((tube) => [...tube]));
  expect(rings("ab bc cd da")).not.toBe(rings("ab ba cd dc"));
});

const outOfOrder = (ratings) =>
  reviewPack(
    ratings.map((rating, index) => ({
      name: `l${index}`,
      identity: `${index}`,
      hasHiddenPieces: false,
      rating: { verdict: "winnable", par: null, winRate: 100, ...rating },
    })),
  ).map(({ index }) => index);

test("only the level that stands out of a curve is out of order, and luck is not counted", () => {
  const pars = (...values) => outOfOrder(values.map((par) => ({ par })));
  expect(pars(8, 10, 9, 12, 11, 14)).toEqual([]);
  expect(pars(8, 30, 10, 12, 14, 5, 16)).toEqual([1, 5]);
  const rates = (games) => outOfOrder([90, 80, 40, 70, 60, 50].map((winRate) => ({ winRate, games })));
  expect([rates(400), rates(12)]).toEqual([[2], []]);
});

test("a name in the picture stays text", () => {
  const title = '</title><script>"&\u0000';
  const svg = drawCurve({ title, levels: [{ title, par: 4, winRate: 50, problem: title }] });
  expect(svg).toContain("&#60;script&#62;&#34;&#38;\ufffd");
  expect(svg + drawCurve({ title, levels: [] })).not.toMatch(/<script|NaN|undefined/);
});

async function generate(order) {
  const solver = await loadSolver(BUILT_IN_MODULES.find(({ game }) => game.name === "ball-sort"));
  const configs = [solver.game.configSchema.parse({ colorCount: 2, capacity: 3 })];
  const tryDeals = async (attempts) =>
    attempts.map((attempt) =>
      tryDeal({ ...solver, costs: () => ({ deal: 1, game: 1000, search: 1 }) }, attempt, "par"),
    );
  return generatePack({ seed: "s", configs, measure: "par", relative: false, ...order }, tryDeals, () => {});
}

test("a curve out of reach is counted as missed, and too few distinct deals make no pack", async () => {
  expect((await generate({ count: 2, points: [4, 50] })).value.missed).toBe(1);
  expect((await generate({ count: 8, points: [4] })).message).toMatch(/gave only \d distinct/);
});
