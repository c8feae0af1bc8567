import { expect, test } from "@jest/globals";
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";
import { solver as klondike } from "../../shared/games/klondike/solver.ts";
import { solver as pickAndMatch } from "../../shared/games/pick-and-match/solver.ts";
import { seededRandom } from "../../shared/random.ts";
import type { Solver } from "../../shared/solver.ts";
import { standing } from "../../shared/search/win-rate.ts";

const SOLVERS: Solver[] = [klondike, pickAndMatch, ballSort];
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
    expect(shareKept(false)).toBeLessThan(solver === ballSort ? 0.5 : 0.2);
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
