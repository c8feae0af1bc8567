import type { Generated } from "kysely";
import type { Status } from "../../../shared/protocol/sessions.ts";

/** It has either a session or an outcome. */
export interface Unnumbered {
  session_id: string | null;
  outcome_id: number | null;
  /** An outcome's is always `accepted`. */
  status: Status;
  /** Null for a session's first entry. Later ones are corrections. */
  previous_status: Status | null;
  recorded_at: number;
}

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** Every status that a result outside practice has had, and every outcome, numbered with no gaps. */
    ledger: Unnumbered & { entry: number };
    /** Entries that are committed and have no number yet. `lastEntry` moves them to the ledger. */
    ledger_pending: Unnumbered & { id: Generated<number> };
    /** A long history's statistics outside practice, as JSON, for the sessions that started up to `through`. */
    tallies: { player_id: string; through: number; counts: string };
  }
}
