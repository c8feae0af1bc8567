import { InvalidArgumentError, Option } from "commander";
import type { GameTypes, Position } from "../../shared/contract/rules.ts";
import type { Solution, Solver } from "../../shared/contract/solver.ts";
import { shortened } from "../../shared/levels/parse.ts";
import { lineWins } from "../../shared/session/line.ts";
import { timeBudget } from "../play/dealer/budget.ts";

/** Long enough for nearly every deal, and short enough to wait for. */
const DEFAULT_BUDGET_MS = 10_000;
const MAX_LINE_LENGTH = 8000;

export function budgetOption(): Option {
  return new Option("--budget-ms <ms>", "the most time to spend on one deal")
    .default(DEFAULT_BUDGET_MS)
    .argParser((text) => {
      const ms = Number(text);
      if (!(ms > 0 && Number.isFinite(ms))) throw new InvalidArgumentError("Give a number above 0.");
      return ms;
    });
}

export type TimedSolution = Solution<GameTypes["action"]> & { readonly ms: number };

/** A line is believed only once the real reducer has replayed it. `ms` is the search alone. */
export function solveAndReplay(solver: Solver, position: Position, budgetMs: number): TimedSolution {
  const started = performance.now();
  const solution = solver.solve(position, timeBudget(budgetMs));
  const ms = Number((performance.now() - started).toFixed(3));
  if (solution.verdict === "winnable" && !lineWins(solver.game, position, solution.actions)) {
    throw new Error(`The ${solver.game.name} solver gave a line that does not win. Please report this deal.`);
  }
  return { ...solution, ms };
}

export function describeSolution(solution: Solution<GameTypes["action"]>): string {
  if (solution.verdict === "winnable") {
    const { length } = solution.actions;
    return `can be solved in ${length} ${length === 1 ? "action" : "actions"}${solution.shortest ? ", the fewest possible" : ""}`;
  }
  return solution.verdict === "unwinnable"
    ? "cannot be solved: no series of legal actions wins"
    : "is undecided: the search ran out of time or memory (--budget-ms gives it more time)";
}

/** Keeps text from a file on one line of bounded length, and from being taken as commands by a terminal. */
export function printable(text: string): string {
  return shortened(text, MAX_LINE_LENGTH).replace(
    /\p{Cc}/gu,
    (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}
