import type { Position } from "../../shared/contract/rules.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { rateLevel } from "../../shared/grading/rate-level.ts";
import type { LevelRating } from "../../shared/grading/rate-level.ts";
import { tryDeal } from "../../shared/levels/generate.ts";
import type { Attempt, Candidate } from "../../shared/levels/generate.ts";
import type { Measure } from "../../shared/levels/pack-review.ts";
import { loadSolver } from "../play/catalogue/catalogue.ts";
import { timeBudget } from "../play/dealer/budget.ts";
import { loadAllGames, moduleNamed } from "./own-games.ts";
import type { OwnGamesFlag } from "./own-games.ts";

const TASKS = {
  rate: (solver: Solver, input: { position: Position; budgetMs: number }): LevelRating =>
    rateLevel(solver, input.position, timeBudget(input.budgetMs)),
  tryDeal: (solver: Solver, input: { attempt: Attempt; measure: Measure }): Candidate | null =>
    tryDeal(solver, input.attempt, input.measure),
};
export type LevelTasks = typeof TASKS;

export interface LevelJob extends OwnGamesFlag {
  readonly game: string;
  readonly task: keyof LevelTasks;
  readonly input: unknown;
}

const solvers = new Map<string, Solver>();

export default async function work(job: LevelJob): Promise<unknown> {
  if (!solvers.has(job.game))
    solvers.set(job.game, await loadSolver(moduleNamed(job.game, await loadAllGames(job))));
  return TASKS[job.task](solvers.get(job.game)!, job.input as never);
}
