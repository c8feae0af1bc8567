import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { refuse } from "../contract/rules.ts";
import type { Booster, GameTypes, Outcome, Position, Refusal, Rules, Step } from "../contract/rules.ts";

/** A number for each booster, by its name. One that is left out has none. */
export type BoosterCounts = Readonly<Record<string, number>>;

export type BoosterAction = {
  readonly type: "booster";
  readonly booster: string;
  /** What it is used on, for a booster that has targets. By default the first of them. */
  readonly target?: number;
};

/** What decides, besides the position, whether a booster may be used. */
export interface BoosterBudget {
  readonly allowed: BoosterCounts;
  readonly used: BoosterCounts;
  readonly timed: boolean;
}

export const NO_BOOSTERS: BoosterCounts = {};

/** The session's own booster, which every timed game has. */
const EXTRA_TIME = "extraTime";
/** Replays rest on it, so another amount needs a booster of another name. */
const EXTRA_TIME_MS = 60_000;

export function isBooster(action: { readonly type: string }): action is BoosterAction {
  return action.type === "booster";
}

function countOf(counts: BoosterCounts, booster: string): number {
  return Object.hasOwn(counts, booster) ? counts[booster]! : 0;
}

export function withOneMore(counts: BoosterCounts, booster: string): BoosterCounts {
  return { ...counts, [booster]: countOf(counts, booster) + 1 };
}

/** How far the boosters that were used have moved the deadline. */
export function extraTimeMs(used: BoosterCounts): number {
  return (used[EXTRA_TIME] ?? 0) * EXTRA_TIME_MS;
}

/** Every booster that a session of this game could allow. */
export function boosterNamesOf(rules: Pick<Rules, "boosters">): string[] {
  return [...Object.keys(rules.boosters ?? {}), EXTRA_TIME];
}

function unchanged<T extends GameTypes>(position: Position<T>): Step<T> {
  return { ok: true, position, events: [], revealed: false };
}

function boosterOf<T extends GameTypes>(rules: Rules<T>, name: string): Booster<T> | undefined {
  if (name === EXTRA_TIME) return { apply: unchanged };
  return rules.boosters && Object.hasOwn(rules.boosters, name) ? rules.boosters[name] : undefined;
}

/** Whether a lost position stays open for a booster, such as a revive, of which the session has one left. */
export function awaitsRescue(
  rules: Pick<Rules, "boosters">,
  { allowed, used }: BoosterBudget,
  outcome: Outcome | null,
): boolean {
  if (outcome?.outcome !== "lost") return false;
  return Object.entries(rules.boosters ?? {}).some(
    ([name, { rescues, keepsOpen }]) =>
      keepsOpen && rescues === outcome.reason && countOf(used, name) < countOf(allowed, name),
  );
}

export interface BoosterUse<T extends GameTypes> {
  readonly ok: true;
  readonly booster: Booster<T>;
  /** 0 for a booster that has no targets. */
  readonly target: number;
}

/** Decides from the view alone, so that a refusal tells no secret and a client can foresee it. */
export function judgeBooster<T extends GameTypes>(
  rules: Rules<T>,
  budget: BoosterBudget,
  view: T["view"],
  { booster: name, target }: BoosterAction,
): BoosterUse<T> | Refusal {
  const booster = boosterOf(rules, name);
  if (booster === undefined) return refuse("booster.unknown");
  const allowed = countOf(budget.allowed, name);
  if (allowed === 0) return refuse("booster.not_allowed");
  if (countOf(budget.used, name) >= allowed) return refuse("booster.limit_reached");

  const outcome = rules.outcome(view);
  if (outcome !== null) {
    const isAwaited = booster.keepsOpen || !awaitsRescue(rules, budget, outcome);
    if (booster.rescues !== outcome.reason || !isAwaited) return refuse("session.dead_end");
  }
  const targets = booster.targets?.(view) ?? [0];
  const helps = name === EXTRA_TIME ? budget.timed : (booster.helps?.(view) ?? true);
  if (!helps || targets.length === 0) return refuse("booster.no_effect");
  if (target !== undefined && !targets.includes(target)) return refuse("booster.bad_target");
  return { ok: true, booster, target: target ?? targets[0]! };
}

/** The booster actions that the session would accept now, if its player has the boosters. */
export function legalBoosters<T extends GameTypes>(
  rules: Rules<T>,
  budget: BoosterBudget,
  view: T["view"],
): BoosterAction[] {
  return Object.keys(budget.allowed).flatMap((booster) => {
    const action: BoosterAction = { type: "booster", booster };
    const use = judgeBooster(rules, budget, view, action);
    if (!use.ok) return [];
    return use.booster.targets?.(view).map((target) => ({ ...action, target })) ?? [action];
  });
}

/** The seed for a booster that draws on chance. What one draw shows tells nothing of the deal or of the next. */
export function seedOfBooster(sessionSeed: string, seq: number): string {
  return bytesToHex(sha256(utf8ToBytes(`${sessionSeed} booster ${seq}`)));
}
