import { createHash } from "node:crypto";
import type { Solver } from "../shared/contract/solver.ts";
import { continueSurvey } from "../shared/grading/measure.ts";

const DEALS = 6;

/** Stands for a config's first few sampled deals, and so changes with its dealing, its solver or its player. */
export function fingerprint(solver: Solver, config: unknown): string {
  let deals = 0;
  const step = continueSurvey(solver, config, undefined, { expired: () => ++deals === DEALS });
  return createHash("sha256")
    .update(JSON.stringify([step, solver.trial]))
    .digest("hex")
    .slice(0, 16);
}
