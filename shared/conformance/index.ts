import type { GameTypes } from "../contract/rules.ts";
import { BOOSTER_PROPERTIES } from "./boosters.ts";
import { RULE_PROPERTIES } from "./rules.ts";
import { SCORE_PROPERTIES } from "./scores.ts";
import { SECRECY_PROPERTIES } from "./secrecy.ts";
import { SOLVER_PROPERTIES } from "./solvers.ts";
import type { Subject } from "./subject.ts";

export type { Probe } from "./subject.ts";

export type ConformanceOptions<T extends GameTypes> = Pick<Subject<T>, "game" | "probe"> &
  Partial<Subject<T>>;

export interface ConformanceCheck {
  readonly name: string;
  /** Rejects, naming the fault and the deal, if the game breaks the rule. */
  readonly run: () => Promise<void>;
}

const DEFAULT_SEED = 1;
const DEFAULT_RUNS = 10;

/**
 * The contract's rules as checks for any test runner:
 *
 *     for (const { name, run } of conformanceChecks({ game, probe, solver })) test(name, run);
 */
export function conformanceChecks<T extends GameTypes>(options: ConformanceOptions<T>): ConformanceCheck[] {
  const { game, probe, solver, seed = DEFAULT_SEED, runs = DEFAULT_RUNS } = options;
  const subject: Subject = { game, probe, solver, seed, runs };
  const checks = Object.entries({
    ...RULE_PROPERTIES,
    ...SCORE_PROPERTIES,
    ...SECRECY_PROPERTIES,
    ...BOOSTER_PROPERTIES,
  }).map(([name, property]) => ({ name, run: () => property(subject) }));
  if (solver === undefined) return checks;
  for (const [name, property] of Object.entries(SOLVER_PROPERTIES)) {
    checks.push({ name, run: () => property(subject, solver) });
  }
  return checks;
}
