import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { viewOf, withoutSecret } from "../../../shared/contract/rules.ts";
import { pickAndMatch as game } from "../../../shared/games/pick-and-match/game.ts";
import { caseRunner } from "../../../shared/levels/pgs/test-case.ts";
import { board, heaps, pick, randomOf } from "./boards.ts";

const after = (position, ...ids) => ids.reduce((now, id) => game.reduce(now, pick(id)).position, position);
const inRow = (ids, trayCapacity) =>
  board(
    ids.split(" ").map((id, col) => [id, 0, col, 0]),
    trayCapacity,
  );
const TOWER = board(
  [
    ["a1", 0, 0, 0],
    ["b1", 0, 0, 1],
    ["c1", 0, 0, 2],
    ["d1", 5, 5, 0],
  ],
  2,
);

test.each(JSON.parse(readFileSync("examples/pgs/pick-and-match.pgs.json", "utf8")).testCases)(
  "$description",
  (testCase) => {
    expect(caseRunner(game, game.pgs)(testCase)).toEqual([]);
  },
);

test("events tell the slot, the kind that shows, and the triple", () => {
  const position = after(
    board([
      ["a1", 0, 0, 0],
      ["a2", 0, 1, 0],
      ["b1", 0, 2, 0],
      ["a3", 0, 3, 1],
      ["c1", 0, 3, 0],
    ]),
    "a1",
    "b1",
    "a2",
  );
  expect(game.reduce(position, pick("a3"))).toMatchObject({
    revealed: true,
    events: [
      { type: "moved", itemId: "a3", slot: 2, state: "entering_tray" },
      { type: "matched", itemIds: ["a1", "a2", "a3"], states: ["matched", "removed"] },
      { type: "flipped", itemId: "c1", color: "c", shape: "star" },
    ],
  });
});

test("a pick shows the item below, but not the one below that", () => {
  expect(after(TOWER, "c1")).toMatchObject({
    items: [
      { id: "a1", color: null, shape: null, blocked: true },
      { id: "b1", color: "b", blocked: false },
      { id: "d1" },
    ],
    secret: [{ id: "a1", color: "a" }],
  });
});

test("each refusal has its code", () => {
  expect(game.reduce(TOWER, pick("b1")).code).toBe("pick.blocked");
  expect(game.reduce(TOWER, pick("__proto__")).code).toBe("pick.no_such_item");
  expect(game.reduce(after(TOWER, "c1", "b1"), pick("d1")).code).toBe("pick.tray_full");
});

test("a prediction can pick items that are not yet named, and neither matches them nor loses on them", () => {
  const tower = board(
    [0, 1, 2, 3].map((layer) => [`a${layer}`, 0, 0, layer]),
    3,
  );
  const predicted = after(withoutSecret(viewOf(game, tower)), "a3", "a2", "a1", "a0");
  expect(predicted.tray.map(({ color }) => color)).toEqual(["a", null, null, null]);
  expect(game.outcome(predicted)).toBeNull();
});

test("blocked and withheld agree with exact arithmetic after every pick", async () => {
  const tenths = (value) => Math.round(value * 10);
  const covers = (item, row, col) =>
    [row - tenths(item.row), col - tenths(item.col)].every((at) => at >= 0 && at < 10);
  let withheld = 0;
  await fc.assert(
    fc.property(heaps(7), ({ start, seed }) => {
      const random = randomOf(seed);
      let position = { ...start, trayCapacity: 99 };
      while (position.items.length > 0) {
        const { items } = position;
        const expected = items.map((item) => {
          const higher = items.filter(({ layer }) => layer > item.layer);
          let covered = 0;
          for (let cell = 0; cell < 100; cell++) {
            const [row, col] = [tenths(item.row) + Math.floor(cell / 10), tenths(item.col) + (cell % 10)];
            if (higher.some((other) => covers(other, row, col))) covered++;
          }
          return [covered > 0, covered === 100 ? null : item.id[0]];
        });
        expect(items.map(({ blocked, color }) => [blocked, color])).toEqual(expected);
        withheld += position.secret.length;
        const step = game.reduce(position, random.shuffled(game.legalActions(position))[0]);
        const stillWithheld = step.position.items.filter(({ color }) => color === null).map(({ id }) => id);
        expect(step.position.secret.map(({ id }) => id)).toEqual(stillWithheld);
        expect(step.events.filter(({ type }) => type === "flipped").map(({ itemId }) => itemId)).toEqual(
          position.secret.map(({ id }) => id).filter((id) => !stillWithheld.includes(id)),
        );
        position = step.position;
      }
    }),
    { seed: 1, numRuns: 80 },
  );
  expect(withheld).toBeGreaterThan(100);
});

test("only matched items count as progress", () => {
  const start = inRow("a1 a2 a3 b1 b2 b3");
  expect(game.progress(after(start, "a1", "a2", "b1"))).toBe(0);
  expect(game.progress(after(start, "a1", "a2", "b1", "a3"))).toBe(0.5);
});

test("a levelTime of 0 is no limit", () => {
  expect(game.timeLimitSeconds(TOWER)).toBeNull();
  expect(game.timeLimitSeconds({ ...TOWER, levelTime: 90 })).toBe(90);
});
