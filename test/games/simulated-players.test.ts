import { expect, test } from "@jest/globals";
import { seededRandom } from "../../shared/contract/random.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";
import { solver as klondike } from "../../shared/games/klondike/solver.ts";
import { solver as pickAndMatch } from "../../shared/games/pick-and-match/solver.ts";
import { lineWins } from "../../shared/session/line.ts";

const GAMES = 150;
const randomOf = (seed: number) => seededRandom(seed.toString(16).padStart(64, "0"));

/** Percent won in 5,000 games, by seed. Stored deals were graded by these players, so their skill must not drift. */
const WIN_RATES: [string, string, Solver, Record<number, number>][] = [
  ["klondike", "draw-1", klondike, { "1": 25, "7": 53, "14": 16, "17": 33, "20": 25, "23": 49 }],
  ["klondike", "draw-3", klondike, { "3": 33, "9": 46, "26": 75, "37": 19, "38": 52, "42": 71 }],
  ["pick-and-match", "classic", pickAndMatch, { "2": 51, "7": 33, "8": 33, "10": 61, "12": 72, "13": 60 }],
  ["ball-sort", "large", ballSort, { "1": 46, "3": 32, "5": 61, "7": 33, "11": 82, "13": 59 }],
];

test.each(WIN_RATES)(
  "the simulated player of %s %s has the skill that the bands were set by",
  (_game, preset, solver, rates) => {
    const { game } = solver;
    const random = randomOf(0);
    const errors = Object.entries(rates).map(([seed, percent]) => {
      const deal = game.deal(game.presets[preset].config, randomOf(Number(seed)));
      const won = Array.from({ length: GAMES }, () => lineWins(game, deal, solver.simulate(deal, random)));
      return (100 * won.filter(Boolean).length) / GAMES - percent;
    });
    expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(7);
  },
);
