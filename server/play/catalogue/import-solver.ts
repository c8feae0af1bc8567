// Worker threads load this too, so it imports little.
import type { Game } from "../../../shared/contract/game.ts";
import type { Solver } from "../../../shared/contract/solver.ts";
import { defaultSolver } from "../../../shared/default-solver/solver.ts";

/** The `solver` that a module exports, or else the default solver of its `game`. */
export async function importSolver(url: string): Promise<Solver> {
  const { solver, game } = (await import(url)) as { solver?: Solver; game?: Game };
  if (solver !== undefined) return solver;
  if (game === undefined) throw new Error(`${url} exports neither "game" nor "solver".`);
  return defaultSolver(game);
}
