import type { Position } from "../../contract/rules.ts";
import type { Budget, Costs, Solution, Solver } from "../../contract/solver.ts";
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

function solve(position: Position<BallSort>, budget: Budget): Solution<Move> {
  const within = (maxPositions: number): SearchLimits => ({
    maxPositions,
    maxBytes: budget.maxBytes,
    maxPar: budget.maxPar,
    expired: () => budget.expired(),
  });
  const quick = search(position, 1, within(QUICK_POSITIONS));
  if (quick.verdict !== "unknown" || budget.maxPar !== undefined) return quick;
  // On a very large level, secure some line before spending the rest of the budget on the shortest.
  const hasty = search(position, HASTY_WEIGHT, within(Infinity));
  if (hasty.verdict !== "winnable") return hasty;
  const shortest = search(position, 1, within(Infinity));
  return shortest.verdict === "winnable" ? shortest : hasty;
}

function costs({ tubes, capacity }: Position<BallSort>): Costs {
  const places = tubes.length * capacity;
  return { deal: places, game: (places * tubes.length) / 8, search: 15 * tubes.length };
}

export const solver: Solver<BallSort> = {
  game: ballSort,
  solve,
  simulate: (position, random) => new Player(position, diceFrom(random)).play().line,
  seat(position, random) {
    const player = new Player(position, diceFrom(random));
    return {
      wins: () => player.play().won,
      prove() {
        const { won, line } = player.play();
        return won ? () => line : null;
      },
    };
  },
  costs,
};
