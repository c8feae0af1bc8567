import { describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { viewOf, withoutSecret } from "../../../shared/contract/rules.ts";
import { pickAndMatch as game } from "../../../shared/games/pick-and-match/game.ts";
import { solver } from "../../../shared/games/pick-and-match/solver.ts";
import { pack } from "../../../shared/games/pick-and-match/solver/packed.ts";
import { Player } from "../../../shared/games/pick-and-match/solver/player.ts";
import { diceFrom } from "../../../shared/search/dice.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { certifyAs } from "../grading.ts";
import { board, heaps, randomOf } from "./boards.ts";

const AMPLE = { expired: () => false, maxBytes: 2 ** 24 };
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Tries every pick, through the real reducer. */
function canBeWon(position, tried = new Set()) {
  const end = game.outcome(position);
  if (end !== null) return end.outcome === "won";
  const key = position.items.map(({ id }) => id).join();
  if (tried.has(key)) return false;
  tried.add(key);
  return game
    .legalActions(position)
    .some((action) => canBeWon(game.reduce(position, action).position, tried));
}

test("pruned search agrees with plain search, from any position, with or without memory", async () => {
  const verdicts = { winnable: 0, unwinnable: 0 };
  await fc.assert(
    fc.property(heaps(7), fc.nat(5), ({ start, seed }, picks) => {
      const random = randomOf(seed);
      let position = start;
      for (let pick = 0; pick < picks && game.outcome(position) === null; pick++) {
        position = game.reduce(position, random.shuffled(game.legalActions(position))[0]).position;
      }
      const expected = canBeWon(position) ? "winnable" : "unwinnable";
      verdicts[expected]++;
      for (const maxBytes of [AMPLE.maxBytes, 0]) {
        const { verdict, actions = [] } = solver.solve(position, { ...AMPLE, maxBytes });
        expect([verdict, lineWins(game, position, actions)]).toEqual([expected, expected === "winnable"]);
      }
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(Math.min(verdicts.winnable, verdicts.unwinnable)).toBeGreaterThan(100);
});

test("three of each kind do not make a level solvable", () => {
  const tower = [..."abcabcabc"].map((kind, layer) => [kind + layer, 0, 0, layer]);
  expect(solver.solve(board(tower, 6), AMPLE).verdict).toBe("unwinnable");
  expect(solver.solve(board(tower, 7), AMPLE).verdict).toBe("winnable");
});

test("a spent budget, or a position without its secret, is unknown", () => {
  const deal = game.deal(game.presets.classic.config, randomOf(1));
  expect(solver.solve(deal, { ...AMPLE, expired: () => true }).verdict).toBe("unknown");
  expect(solver.solve(withoutSecret(viewOf(game, deal)), AMPLE).verdict).toBe("unknown");
});

function freshWinRate(deal, games, random) {
  const player = new Player(pack(deal), diceFrom(random));
  return mean(Array.from({ length: games }, () => Number(player.play())));
}

describe.each(Object.entries(game.presets))("in fresh simulations of %s", (preset, { config }) => {
  test("the bands differ, all are common, and ranked deals are alike", () => {
    const random = randomOf(7);
    const rates = { easy: [], medium: [], hard: [], ranked: [] };
    for (let deals = 0; deals < 80; deals++) {
      const deal = game.deal(config, random);
      const certificate = certifyAs(solver, deal, preset, random);
      if (certificate === null) continue;
      expect(lineWins(game, deal, certificate.actions)).toBe(true);
      const rate = freshWinRate(deal, certificate.ranked ? 150 : 20, random);
      rates[certificate.difficulty].push(rate);
      if (certificate.ranked) rates.ranked.push(rate);
    }
    for (const band of Object.values(rates)) expect(band.length).toBeGreaterThanOrEqual(4);
    expect(mean(rates.easy) - mean(rates.medium)).toBeGreaterThan(0.2);
    expect(mean(rates.medium) - mean(rates.hard)).toBeGreaterThan(0.2);
    for (const rate of rates.ranked) expect(Math.abs(rate - 0.525)).toBeLessThan(0.2);
  });
});

test("each fifth of the ladder is won less often than the one before", () => {
  const random = randomOf(3);
  const rates = game.ladder.map((config) =>
    mean(Array.from({ length: 20 }, () => freshWinRate(game.deal(config, random), 4, random))),
  );
  const fifths = [0, 6, 12, 18, 24].map((first) => mean(rates.slice(first, first + 6)));
  for (let fifth = 1; fifth < fifths.length; fifth++)
    expect(fifths[fifth]).toBeLessThan(fifths[fifth - 1] - 0.05);
});
