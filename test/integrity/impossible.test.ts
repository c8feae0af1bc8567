import { describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { endingOf } from "../../bench/players/ending.ts";
import { whyImpossible } from "../../server/fair-play/evidence/impossible.ts";
import { dealOf, timed } from "./games.ts";

const [ballSort, pickAndMatch, klondike] = await Promise.all(
  ["ball-sort", "pick-and-match", "klondike"].map(dealOf),
);

const mustHold = (ended) => whyImpossible(ended) !== null;

describe.each([ballSort, pickAndMatch, klondike])("in $game.name", (deal) => {
  test("a mean under 200 ms a decision is held, and 200 is not, though repeats take no time", () => {
    const deciding = (ms: number) => timed(deal, (index) => (deal.solved.moves[index]!.repeats ? 0 : ms));
    expect(whyImpossible(deciding(199))).toMatch(/decisions averaged 199 ms/);
    expect(mustHold(deciding(200))).toBe(false);
  });

  test.each([220, 350])("a solver's line at an even %d ms, begun at once, is not held", (ms) => {
    expect(mustHold(timed(deal, (index) => (index === 0 ? 0 : ms)))).toBe(false);
  });

  test("idling before the last action does not hide an instant game", () => {
    const padded = timed(deal, (index, count) => (index === count - 1 ? 100_000 : 10));
    expect(whyImpossible(padded)).toMatch(/The first \d+ actions came within \d+ ms/);
  });

  test("no stalls of a network get a game held that was played at a person's pace", () => {
    const { moves } = deal.solved;
    // A player who is cut off plays on with the pieces in sight, for as long as they last.
    const playsAhead = moves.some(({ reveals }) => reveals) ? 15 : Infinity;
    const stall = fc.record({ from: fc.nat(moves.length * 250), ms: fc.nat(30_000) });
    return fc.assert(
      fc.property(fc.array(stall, { maxLength: 6 }), (stalls) => {
        const arrival = (sent: number) =>
          Math.max(sent, ...stalls.filter(({ from }) => from <= sent).map(({ from, ms }) => from + ms));
        const log = [];
        let sent = 0;
        for (const [index, { action }] of moves.entries()) {
          sent = 250 + Math.max(sent, log[index - playsAhead]?.at ?? 0);
          log.push({ action, at: arrival(sent) });
        }
        return !mustHold(endingOf("stalled", deal, log));
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

test("nine decisions are too few to judge, and ten are enough", () => {
  const first = (count: number) =>
    timed(pickAndMatch, () => 1, { won: false, moves: pickAndMatch.solved.moves.slice(0, count) });
  expect([mustHold(first(9)), mustHold(first(10))]).toEqual([false, true]);
});

test("one wait and then a blur is held only where it would take sight of hidden pieces", () => {
  const blur = (index: number) => (index === 0 ? 100_000 : 2);
  expect(mustHold(timed(ballSort, blur))).toBe(false);
  for (const deal of [pickAndMatch, klondike])
    expect(whyImpossible(timed(deal, blur))).toMatch(/revealing moves/);
});

test("leafing through the stock with a held key as the game opens is not a blur", () => {
  const draws = Array.from({ length: 24 }, (_, index) => ({
    action: { type: "draw" },
    at: 300 + 30 * index,
  }));
  expect(mustHold(endingOf("leafed", klondike, [...draws, { action: { type: "resign" }, at: 9000 }]))).toBe(
    false,
  );
});
