import type { GameTypes, Position, Refusal, Rules } from "../../shared/contract/rules.ts";
import type { BoosterAction, BoosterCounts } from "../../shared/session/boosters.ts";
import type { SessionAction, SessionEvent } from "../../shared/session/session.ts";

/** A position, and those that this client knows undos to lead back to, the nearest last. */
export interface Outlook<T extends GameTypes> {
  readonly position: Position<T>;
  readonly past: readonly Position<T>[];
  /** The boosters that have been used. */
  readonly used: BoosterCounts;
}

export interface Prediction<T extends GameTypes> extends Outlook<T> {
  readonly ok: true;
  readonly events: readonly SessionEvent<T>[];
}

/** One session's rules for boosters. They come with the feature `Boosters`, so that a thin client can do without. */
export interface Boosting<T extends GameTypes> {
  predict(from: Outlook<T>, action: BoosterAction): Prediction<T> | Refusal | null;
  legal(outlook: Outlook<T>): BoosterAction[];
  /** Whether the position is lost, and waits for a booster. */
  awaitsRescue(outlook: Outlook<T>): boolean;
}

/** Only so many, since a process may hold thousands of sessions. A deeper undo waits for the server. */
const PAST_POSITIONS = 16;

/** What the server will make of an action, or null where only the server can tell. */
export function predict<T extends GameTypes>(
  rules: Rules<T>,
  freeUndo: boolean,
  boosting: Boosting<T> | undefined,
  from: Outlook<T>,
  action: SessionAction<T>,
): Prediction<T> | Refusal | null {
  const { position, past, used } = from;
  if (action.type === "undo") {
    const before = past.at(-1);
    if (before === undefined) return null;
    return { ok: true, position: before, past: past.slice(0, -1), used, events: [{ type: "undone" }] };
  }
  try {
    if (action.type === "booster") return boosting?.predict(from, action as BoosterAction) ?? null;
    if (action.type === "resign" || rules.outcome(position) !== null) return null;
    const step = rules.reduce(position, action);
    if (!step.ok) return step;
    const outcome = rules.outcome(step.position)?.outcome;
    const forGood = freeUndo
      ? outcome === "won" || boosting?.awaitsRescue({ ...from, ...step })
      : step.revealed || outcome !== undefined;
    const earlier = forGood ? [] : [...past.slice(1 - PAST_POSITIONS), position];
    return { ok: true, position: step.position, past: earlier, used, events: step.events };
  } catch {
    // The rules expect an action that fits the schema, which is the server's to check.
    return null;
  }
}
