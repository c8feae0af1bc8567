import type { Random } from "../../contract/random.ts";
import type { Position } from "../../contract/rules.ts";
import type { Budget, Certificate, Solution, Solver } from "../../contract/solver.ts";
import { diceFrom } from "../../search/dice.ts";
import { ballSort } from "./game.ts";
import type { BallSort } from "./rules.ts";
import { Player } from "./solver/player.ts";
import { search } from "./solver/search.ts";
import type { SearchLimits } from "./solver/search.ts";
import type { Move } from "./tubes.ts";

/** Decides practically every deal of the presets. */
const QUICK_POSITIONS = 200_000;
/** Trusts the estimate enough to head straight for a win. */
const HASTY_WEIGHT = 4;
const CERTIFY_LIMITS: SearchLimits = {
  maxPositions: QUICK_POSITIONS,
  maxBytes: Infinity,
  expired: () => false,
};

/**
 * By par. The medium band takes about the middle half of a preset's deals, and the ranked band is its
 * centre. `rankedWins` keeps out the deals of that par which are full of traps for a player who does not search.
 */
const BANDS = new Map([
  ["classic", { mediumFrom: 21, hardFrom: 23, rankedPars: [21], rankedWins: 7 }],
  ["large", { mediumFrom: 33, hardFrom: 36, rankedPars: [34], rankedWins: 4 }],
  ["giant", { mediumFrom: 46, hardFrom: 50, rankedPars: [47, 48], rankedWins: 1 }],
]);
/** The games that the simulated player gets for its `rankedWins`. */
const RANKED_TRIES = 8;

function solve(position: Position<BallSort>, budget: Budget): Solution<Move> {
  const within = (maxPositions: number): SearchLimits => ({
    maxPositions,
    maxBytes: budget.maxBytes,
    expired: () => budget.expired(),
  });
  const quick = search(position, 1, within(QUICK_POSITIONS));
  if (quick.verdict !== "unknown") return quick;
  // On a very large level, secure some line before spending the rest of the budget on the shortest.
  const hasty = search(position, HASTY_WEIGHT, within(Infinity));
  if (hasty.verdict !== "winnable") return hasty;
  const shortest = search(position, 1, within(Infinity));
  return shortest.verdict === "winnable" ? shortest : hasty;
}

/** Plays no more of the tries than it takes to know. */
function isWonAtAGlance(position: Position<BallSort>, random: Random, winsNeeded: number): boolean {
  const player = new Player(position, diceFrom(random));
  let wins = 0;
  for (let left = RANKED_TRIES; wins < winsNeeded && wins + left >= winsNeeded; left--) {
    if (player.play().won) wins++;
  }
  return wins === winsNeeded;
}

function certify(
  position: Position<BallSort>,
  preset: string,
  random: Random,
  rankedOnly = false,
): Certificate<Move> | null {
  const band = BANDS.get(preset);
  if (band === undefined) throw new Error(`Ball Sort has no bands for the preset "${preset}".`);
  const maxMoves = rankedOnly ? band.rankedPars.at(-1)! : Infinity;
  const solution = search(position, 1, { ...CERTIFY_LIMITS, maxMoves });
  if (solution.verdict !== "winnable") return null;
  const par = solution.actions.length;
  return {
    actions: solution.actions,
    par,
    grade: par,
    difficulty: par < band.mediumFrom ? "easy" : par < band.hardFrom ? "medium" : "hard",
    ranked: band.rankedPars.includes(par) && isWonAtAGlance(position, random, band.rankedWins),
  };
}

export const solver: Solver<BallSort> = {
  game: ballSort,
  solve,
  certify,
  simulate: (position, random) => new Player(position, diceFrom(random)).play().line,
};
