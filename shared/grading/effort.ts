import type { Random } from "../contract/random.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import type { Budget, Costs, SimulatedPlayer, Solver, Trial } from "../contract/solver.ts";
import { lineWins } from "../session/line.ts";

// What grading asks of a solver, with the defaults for one that has only `solve` and `simulate`.

/** A grade's standard error is 10 points or less, and 6 near the ranked band. */
const USUAL_TRIAL: Trial = { screeningGames: 16, gradingGames: 24, rankedMargin: 0.08, rankedGames: 64 };
const USUAL_COSTS: Costs = { deal: 100, game: 400, search: 500 };
const SEARCH_BYTES = 256 * 2 ** 20;

export function trialOf(solver: Solver): Trial {
  return solver.trial ?? USUAL_TRIAL;
}

export function costsOf(solver: Solver, position: Position): Costs {
  return solver.costs?.(position) ?? USUAL_COSTS;
}

export function seat(
  solver: Solver,
  position: Position,
  random: Random,
): SimulatedPlayer<GameTypes["action"]> {
  if (solver.seat) return solver.seat(position, random);
  function prove(): (() => readonly GameTypes["action"][]) | null {
    const line = solver.simulate(position, random);
    return lineWins(solver.game, position, line) ? () => line : null;
  }
  return { prove, wins: () => prove() !== null };
}

/** About so many milliseconds of search, but counted, so that it ends the same way on any machine. */
export function workBudget(solver: Solver, position: Position, ms: number, maxPar?: number): Budget {
  let reads = (ms * 1000) / costsOf(solver, position).search;
  return { expired: () => reads-- <= 0, maxBytes: SEARCH_BYTES, maxPar };
}

/** The same solver, which reports the microseconds that each of its steps is taken to cost. */
export function metered(solver: Solver, costs: Costs, spend: (microseconds: number) => void): Solver {
  return {
    game: solver.game,
    trial: solver.trial,
    costs: () => costs,
    simulate: (position, random) => (spend(costs.game), solver.simulate(position, random)),
    solve: (position, budget) =>
      solver.solve(position, { ...budget, expired: () => (spend(costs.search), budget.expired()) }),
    seat(position, random) {
      const player = seat(solver, position, random);
      return {
        wins: () => (spend(costs.game), player.wins()),
        prove: () => (spend(costs.game), player.prove()),
      };
    },
  };
}
