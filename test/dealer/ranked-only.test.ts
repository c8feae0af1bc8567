import { expect, test } from "@jest/globals";
import { solver as klondike } from "../../shared/games/klondike/solver.ts";
import { solver as pickAndMatch } from "../../shared/games/pick-and-match/solver.ts";
import { seededRandom } from "../../shared/random.ts";
import type { Solver } from "../../shared/solver.ts";
import { isOutOfReach } from "../../shared/search/win-rate.ts";

const SOLVERS: Solver[] = [klondike, pickAndMatch];
const randomOf = (seed: number) => seededRandom(seed.toString(16).padStart(64, "0"));

test.each(SOLVERS.map((solver) => [solver.game.name, solver] as const))(
  "giving up early on a deal of %s never changes a certificate, and keeps most ranked deals",
  (_name, solver) => {
    const { defaultPreset, presets } = solver.game;
    const pairs = Array.from({ length: 200 }, (_, seed) => {
      const deal = solver.game.deal(presets[defaultPreset].config, randomOf(seed));
      const [whole, hasty] = [false, true].map((rankedOnly) =>
        solver.certify(deal, defaultPreset, randomOf(seed + 1000), rankedOnly),
      );
      if (hasty !== null) expect(hasty).toEqual(whole);
      return { ranked: whole?.ranked, kept: hasty !== null };
    });
    const shareKept = (ranked: boolean) => {
      const deals = pairs.filter((pair) => pair.ranked === ranked);
      return deals.filter(({ kept }) => kept).length / deals.length;
    };
    expect(shareKept(true)).toBeGreaterThan(0.7);
    expect(shareKept(false)).toBeLessThan(0.2);
  },
);

test("a deal is given up only when its games so far put it well outside the band", () => {
  const isOut = (wins: number, games: number) => isOutOfReach(wins, games, 0.5, 0.7);
  expect([isOut(0, 3), isOut(2, 8), isOut(8, 8), isOut(41, 100), isOut(79, 100)]).not.toContain(true);
  expect([isOut(0, 5), isOut(10, 10), isOut(39, 100), isOut(80, 100)]).not.toContain(false);
});
