import { describe, expect, test } from "@jest/globals";
import { klondike } from "../../../shared/games/klondike/game.ts";
import { solver } from "../../../shared/games/klondike/solver.ts";
import { toBoard } from "../../../shared/games/klondike/solver/board.ts";
import { Relaxation } from "../../../shared/games/klondike/solver/relaxation.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { lateGame, plainVerdict, play, position, randomFor } from "./positions.ts";

/** Counts clock reads, so that no verdict depends on the speed of the machine. */
function budget(reads = 200, maxBytes = 2 ** 26) {
  let left = reads;
  return { expired: () => left-- <= 0, maxBytes };
}

const SETTINGS = [
  { drawCount: 1, stockRecycleLimit: -1 },
  { drawCount: 3, stockRecycleLimit: -1 },
  { drawCount: 1, stockRecycleLimit: 0 },
  { drawCount: 1, stockRecycleLimit: 1 },
  { drawCount: 3, stockRecycleLimit: 1 },
];

describe.each(SETTINGS)("with draw $drawCount and a recycle limit of $stockRecycleLimit", (settings) => {
  test("pruned search agrees with plain search on small games", () => {
    const random = randomFor(1);
    const counts = { winnable: 0, unwinnable: 0, unknown: 0 };
    for (let game = 0; game < 80; game++) {
      const start = lateGame(random, 9, settings);
      const { verdict, actions } = solver.solve(start, budget());
      // A line that replays is its own proof.
      const expected = actions && lineWins(klondike, start, actions) ? "winnable" : plainVerdict(start, 600);
      counts[expected]++;
      if (expected !== "unknown")
        expect([verdict, Boolean(actions)]).toEqual([expected, expected === "winnable"]);
      else expect(verdict).toBe("unwinnable");
    }
    expect(Math.min(counts.winnable, counts.unwinnable)).toBeGreaterThan(counts.unknown);
  });

  test("no position on the way to a win is called lost, even by the relaxation", () => {
    const random = randomFor(2);
    let checked = 0;
    for (let game = 0; game < 100 && checked < 800; game++) {
      let current = klondike.deal(settings, random);
      for (const [index, action] of (solver.solve(current, budget(5)).actions ?? []).entries()) {
        const board = toBoard(current);
        expect(new Relaxation(board).canClear(board)).toBe(true);
        if (index % 5 === 0) expect(solver.solve(current, budget(5)).verdict).not.toBe("unwinnable");
        current = play(current, action);
        checked++;
      }
    }
    expect(checked).toBeGreaterThanOrEqual(800);
  });

  test("taking only the first action of each fresh line wins, even after careless play", () => {
    const random = randomFor(3);
    let followed = 0;
    for (let game = 0; game < 200 && followed < 4; game++) {
      let current = klondike.deal(settings, random);
      current = play(current, ...solver.simulate(current, random).slice(0, 25));
      if (solver.solve(current, budget(3)).verdict !== "winnable") continue;
      for (let hints = 0; hints < 500 && klondike.outcome(current) === null; hints++) {
        current = play(current, solver.solve(current, budget(5000)).actions[0]);
      }
      expect(klondike.outcome(current)?.outcome).toBe("won");
      followed++;
    }
    expect(followed).toBe(4);
  });

  test("a line for hints wins from the middle of a game, however early its shortening is stopped", () => {
    const random = randomFor(7);
    let checked = 0;
    while (checked < 8) {
      const deal = klondike.deal(settings, random);
      const start = play(deal, ...solver.simulate(deal, random).slice(0, 5 * checked));
      const { actions } = solver.solve(start, { ...budget(2 + checked), forHints: true });
      if (actions === undefined) continue;
      expect(lineWins(klondike, start, actions)).toBe(true);
      checked++;
    }
  });
});

test("a win that needs a card back from a foundation is found", () => {
  const start = position(["KS QS JS 9S | TS", "KC", ""], {
    foundations: { S: 8, H: 13, D: 13, C: 11 },
    stock: "QC",
  });
  const { actions } = solver.solve(start, budget());
  expect(lineWins(klondike, start, actions)).toBe(true);
  expect(actions.some(({ from }) => from?.zone === "foundation")).toBe(true);
});

test("lines of draw one take fewer than 130 actions on average", () => {
  const random = randomFor(5);
  const lines = Array.from({ length: 60 }, () => solver.solve(klondike.deal(SETTINGS[0], random), budget()))
    .map(({ actions }) => actions)
    .filter(Boolean);
  expect(lines.flat().length / lines.length).toBeLessThan(130);
});

test("lines of draw three for hints take fewer than 130 actions on average", () => {
  const random = randomFor(5);
  const lines = Array.from({ length: 20 }, () => klondike.deal(SETTINGS[1], random))
    .map((start) => solver.solve(start, { ...budget(50), forHints: true }).actions)
    .filter(Boolean);
  expect(lines.flat().length / lines.length).toBeLessThan(130);
});

test.each([0, 2, 50])(
  "with %i recycles, the simulated player claims only wins that replay",
  (stockRecycleLimit) => {
    const random = randomFor(6);
    const replayed = Array.from({ length: 300 }, () =>
      klondike.deal({ drawCount: 1, stockRecycleLimit }, random),
    )
      .map((start) => [start, solver.seat(start, random).prove()])
      .filter(([, line]) => line)
      .map(([start, line]) => lineWins(klondike, start, line()));
    expect(new Set(replayed)).toEqual(new Set([true]));
  },
);

test("the recycle limit decides a game", () => {
  const game = (stockRecycleLimit) =>
    position([], { waste: "JS QS KS", foundations: { S: 10, H: 13, D: 13, C: 13 }, stockRecycleLimit });
  expect(solver.solve(game(0), budget()).verdict).toBe("unwinnable");
  expect(lineWins(klondike, game(1), solver.solve(game(1), budget()).actions)).toBe(true);
});

test("a spent budget of time or of memory gives no verdict", () => {
  const random = randomFor(4);
  const slowLoss = Array.from({ length: 200 }, () => klondike.deal(SETTINGS[1], random)).find(
    (start) =>
      solver.solve(start, budget(5)).verdict === "unknown" &&
      solver.solve(start, budget()).verdict === "unwinnable",
  );
  expect(solver.solve(slowLoss, budget(0)).verdict).toBe("unknown");
  expect(solver.solve(slowLoss, budget(200, 1000)).verdict).toBe("unknown");
});
