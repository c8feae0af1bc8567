import { expect, test } from "@jest/globals";
import { seededRandom } from "../../shared/contract/random.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";
import { solver as klondike } from "../../shared/games/klondike/solver.ts";
import { solver as pickAndMatch } from "../../shared/games/pick-and-match/solver.ts";
import { isIn } from "../../shared/grading/bands.ts";
import { gradeByPlay, standing } from "../../shared/grading/win-rate.ts";
import { Dice } from "../../shared/search/dice.ts";
import { certifyAs } from "../games/grading.ts";

/** With the most unranked deals that each may finish. Ball Sort cannot tell a par is too low before it has the line. */
const SOLVERS: [Solver, number][] = [
  [klondike, 0.2],
  [pickAndMatch, 0.2],
  [ballSort, 0.5],
];
const randomOf = (seed: number) => seededRandom(seed.toString(16).padStart(64, "0"));

test.each(SOLVERS.map((each) => [each[0].game.name, ...each] as const))(
  "giving up early on a deal of %s never changes a certificate, and keeps most ranked deals",
  (_name, solver, mostWasted) => {
    const { defaultPreset, presets } = solver.game;
    const pairs = Array.from({ length: 200 }, (_, seed) => {
      const deal = solver.game.deal(presets[defaultPreset].config, randomOf(seed));
      const [whole, hasty] = [false, true].map((rankedOnly) =>
        certifyAs(solver, deal, defaultPreset, randomOf(seed + 1000), rankedOnly),
      );
      if (hasty !== null) expect(hasty).toEqual(whole);
      return { ranked: whole?.ranked, kept: hasty !== null };
    });
    const shareKept = (ranked: boolean) => {
      const deals = pairs.filter((pair) => pair.ranked === ranked);
      return deals.filter(({ kept }) => kept).length / deals.length;
    };
    expect(shareKept(true)).toBeGreaterThan(0.7);
    expect(shareKept(false)).toBeLessThan(mostWasted);
  },
);

test("a deal's games end early only when they put it well outside the band, or surely inside", () => {
  const places = (...tallies: [number, number][]) =>
    new Set(tallies.map(([wins, games]) => standing(wins, games, 0.5, 0.7)));
  expect(places([0, 3], [2, 8], [7, 7], [30, 50], [46, 100], [58, 100], [74, 100])).toEqual(
    new Set(["open"]),
  );
  expect(places([0, 4], [8, 8], [45, 100], [75, 100])).toEqual(new Set(["outside"]));
  expect(places([48, 80], [59, 100], [113, 200], [127, 200])).toEqual(new Set(["inside"]));
});

test("ranked deals' true win rates are as close together as if each played all its games, for fewer games", () => {
  const band = { from: 50, to: 70 };
  const trial = { screeningGames: 32, gradingGames: 64, rankedMargin: 0.08, rankedGames: 256 };
  const dice = new Dice(1);
  const perMille = Array.from({ length: 10_000 }, (_, deal) => deal % 1000);
  function rankedBy(isRanked: (wins: () => boolean) => boolean) {
    let games = 0;
    const misses = perMille
      .filter((rate) => isRanked(() => (games++, dice.roll(1000) < rate)))
      .map((rate) => Math.abs(rate - 600));
    return {
      gamesEach: games / misses.length,
      spread: Math.hypot(...misses) / Math.sqrt(misses.length),
      outside: misses.filter((miss) => miss > 100).length / misses.length,
    };
  }
  const full = rankedBy((wins) => {
    let won = 0;
    for (let game = 0; game < trial.rankedGames; game++) won += Number(wins());
    return isIn(band, Math.round((100 * won) / trial.rankedGames));
  });
  const hasty = rankedBy((wins) =>
    isIn(band, gradeByPlay({ prove: () => (wins() ? () => [] : null), wins }, trial, band, true)?.grade ?? 0),
  );
  expect(hasty.spread).toBeLessThan(full.spread * 1.03);
  expect(hasty.outside).toBeLessThan(full.outside + 0.02);
  expect(hasty.gamesEach).toBeLessThan(full.gamesEach / 3);
});
