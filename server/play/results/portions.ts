import { MODES } from "../../../shared/protocol/modes.ts";
import { pace } from "../../platform/pacing/pace.ts";
import type { SessionRow } from "../sessions/tables.ts";

type Sized = Pick<SessionRow, "mode" | "moves" | "undos">;

/** As many short games as one turn of the event loop can settle or correct in a few milliseconds. */
const RESULTS_PER_COMMIT = 64;
/** A match's result takes a score of statements of its own, for the match and two ratings. */
const MATCH_WEIGHT = 16;
/** A log of this many actions takes as long to read or write as the rest of a result. */
const ACTIONS_PER_RESULT = 200;

/** From here on, writing, parsing or hashing a log takes a millisecond or more. */
const LONG_LOG = 1000;

/** Goes between the steps of work on one log, so that a long one waits its turn for each. */
export async function pauseIfLong(log: readonly unknown[]): Promise<void> {
  if (log.length >= LONG_LOG) await pace();
}

export function weightOfLog({ moves, undos }: Sized): number {
  return ((moves ?? 0) + (undos ?? 0)) / ACTIONS_PER_RESULT;
}

/** The share of one of the ledger's transactions that a result takes. */
export function shareOfCommit(result: Sized): number {
  const weight = MODES[result.mode].match ? MATCH_WEIGHT : 1;
  return (weight + weightOfLog(result)) / RESULTS_PER_COMMIT;
}
