import type { Random } from "../../contract/random.ts";
import type { Position } from "../../contract/rules.ts";
import type { Budget, Costs, Solution, Solver } from "../../contract/solver.ts";
import { diceFrom } from "../../search/dice.ts";
import { ballSort } from "./game.ts";
import { uncovered } from "./hidden.ts";
import type { BallSort } from "./rules.ts";
import { Player } from "./solver/player.ts";
import { search } from "./solver/search.ts";
import type { SearchLimits } from "./solver/search.ts";
import type { Move, OpenTube, Rack } from "./tubes.ts";

/** Decides practically every deal of the presets. */
const QUICK_POSITIONS = 200_000;
/** Trusts the estimate enough to head straight for a win. */
const HASTY_WEIGHT = 4;

function playerAt(position: Position<BallSort>, random: Random): Player {
  const hiddenCounts = position.tubes.map((tube) => tube.lastIndexOf(null) + 1);
  return new Player(uncovered(position), hiddenCounts, diceFrom(random));
}

function shortestLine(rack: Rack<OpenTube>, budget: Budget): Solution<Move> {
  const within = (maxPositions: number): SearchLimits => ({
    maxPositions,
    maxBytes: budget.maxBytes,
    maxPar: budget.maxPar,
    expired: () => budget.expired(),
  });
  const quick = search(rack, 1, within(QUICK_POSITIONS));
  if (quick.verdict !== "unknown" || budget.maxPar !== undefined) return quick;
  // On a very large level, secure some line before spending the rest of the budget on the shortest.
  const hasty = search(rack, HASTY_WEIGHT, within(Infinity));
  if (hasty.verdict !== "winnable") return hasty;
  const shortest = search(rack, 1, within(Infinity));
  return shortest.verdict === "winnable" ? shortest : hasty;
}

function solve(position: Position<BallSort>, budget: Budget): Solution<Move> {
  const solution = shortestLine(uncovered(position), budget);
  // A line that takes a look at hidden balls is no par to hold a player to.
  return solution.verdict === "winnable" && position.secret !== null
    ? { ...solution, shortest: false }
    : solution;
}

function costs({ tubes, capacity }: Position<BallSort>): Costs {
  const places = tubes.length * capacity;
  return { deal: places, game: (places * tubes.length) / 8, search: 15 * tubes.length };
}

export const solver: Solver<BallSort> = {
  game: ballSort,
  solve,
  simulate: (position, random) => playerAt(position, random).play().line,
  seat(position, random) {
    const player = playerAt(position, random);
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
