import type { GameTypes, Position, Refusal, Rules } from "../../shared/contract/rules.ts";
import type { SessionAction, SessionEvent } from "../../shared/session/session.ts";

/** A position, and those that this client knows undos to lead back to, the nearest last. */
export interface Outlook<T extends GameTypes> {
  readonly position: Position<T>;
  readonly past: readonly Position<T>[];
}

export interface Prediction<T extends GameTypes> extends Outlook<T> {
  readonly ok: true;
  readonly events: readonly SessionEvent<T>[];
}

/** Only so many, since a process may hold thousands of sessions. A deeper undo waits for the server. */
const PAST_POSITIONS = 16;

/** What the server will make of an action, or null where only the server can tell. */
export function predict<T extends GameTypes>(
  rules: Rules<T>,
  freeUndo: boolean,
  { position, past }: Outlook<T>,
  action: SessionAction<T>,
): Prediction<T> | Refusal | null {
  if (action.type === "undo") {
    const before = past.at(-1);
    if (before === undefined) return null;
    return { ok: true, position: before, past: past.slice(0, -1), events: [{ type: "undone" }] };
  }
  try {
    if (action.type === "resign" || action.type === "booster" || rules.outcome(position) !== null)
      return null;
    const step = rules.reduce(position, action);
    if (!step.ok) return step;
    const outcome = rules.outcome(step.position)?.outcome;
    const forGood = freeUndo ? outcome === "won" : step.revealed || outcome !== undefined;
    const earlier = forGood ? [] : [...past.slice(1 - PAST_POSITIONS), position];
    return { ok: true, position: step.position, past: earlier, events: step.events };
  } catch {
    // The rules expect an action that fits the schema, which is the server's to check.
    return null;
  }
}
