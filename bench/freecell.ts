import { spawnSync } from "node:child_process";
import { timeBudget } from "../server/play/dealer/budget.ts";
import { solver } from "../shared/games/freecell/solver.ts";
import { layOut } from "../shared/session/deal.ts";
import { lineWins } from "../shared/session/line.ts";
import { figure, markdownTable, median } from "./report.ts";

const DEALS = 500;
/** From Debian's `freecell-solver-bin`. */
const FC_SOLVE = "freecell-solver-range-parallel-solve";
const FC_SOLVE_ITERATIONS = "100000";

interface Run {
  readonly perSecond: number;
  readonly solved: number;
}

function ours(): Run {
  const positions = Array.from({ length: DEALS }, (_, index) =>
    layOut(solver.game, { level: { freecellDeal: index + 1 } }),
  );
  const startedAt = performance.now();
  const solutions = positions.map((position) => solver.solve(position, timeBudget(10_000)));
  const perSecond = (DEALS * 1000) / (performance.now() - startedAt);
  const won = solutions.filter(
    (solution, index) =>
      solution.verdict === "winnable" && lineWins(solver.game, positions[index]!, solution.actions),
  );
  return { perSecond, solved: won.length };
}

/** Null where it is not installed. */
function theirs(...flags: string[]): Run | null {
  const startedAt = performance.now();
  const { stdout, error } = spawnSync(
    FC_SOLVE,
    ["1", `${DEALS}`, "1000", ...flags, "-mi", FC_SOLVE_ITERATIONS],
    { encoding: "utf8" },
  );
  if (error) return null;
  const perSecond = (DEALS * 1000) / (performance.now() - startedAt);
  return { perSecond, solved: DEALS - (stdout.match(/Intractable|Unsolved/g)?.length ?? 0) };
}

/** Microsoft's first deals, beside Freecell Solver, interleaved. */
export async function benchFreeCell({ quick }: { quick: boolean }): Promise<string> {
  const cold = ours();
  const contenders: [string, () => Run | null][] = [
    ["Fairdeal, warm", ours],
    ["Freecell Solver, default", () => theirs()],
    ["Freecell Solver, `looking-glass`", () => theirs("-l", "lg")],
  ];
  const rounds = Array.from({ length: quick ? 1 : 3 }, () => contenders.map(([, run]) => run()));
  const rows = contenders.map(([title], index) => {
    const runs = rounds.flatMap((round) => round[index] ?? []);
    if (runs.length === 0) return [title, "not installed", ""];
    return [title, figure(median(runs.map(({ perSecond }) => perSecond))), runs[0]!.solved];
  });
  return markdownTable(
    [`FreeCell deals 1 to ${DEALS}`, "Deals per second", "Solved"],
    [["Fairdeal, first pass", figure(cold.perSecond), cold.solved], ...rows],
  );
}
