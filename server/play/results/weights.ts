import { MODES } from "../../../shared/protocol/modes.ts";
import type { SessionRow } from "../sessions/tables.ts";

type Sized = Pick<SessionRow, "mode" | "moves" | "undos">;

/** For a job that ends many sessions: enough to share the ledger's commits, and fewer than a node has connections to Postgres. */
export const SETTLED_AT_ONCE = 6;

/** As many short games as one turn of the event loop can settle or correct in a few milliseconds. */
const RESULTS_PER_COMMIT = 64;
/** A match's result takes about five statements of its own, to bring its match up to date. */
const MATCH_WEIGHT = 4;
/** A log of this many actions takes as long to read or write as the rest of a result. */
const ACTIONS_PER_RESULT = 200;

export function weightOfLog({ moves, undos }: Sized): number {
  return ((moves ?? 0) + (undos ?? 0)) / ACTIONS_PER_RESULT;
}

/** How much of one of the ledger's transactions a result takes. A full one weighs 1. */
export function weightInCommit(result: Sized): number {
  const weight = MODES[result.mode].match ? MATCH_WEIGHT : 1;
  return (weight + weightOfLog(result)) / RESULTS_PER_COMMIT;
}
