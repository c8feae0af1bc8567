import type { Status } from "../../../shared/protocol/sessions.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** Every status that a result outside practice has had, numbered in commit order with no gaps. */
    ledger: {
      entry: number;
      session_id: string;
      status: Status;
      /** Null for a session's first entry. Later ones are corrections. */
      previous_status: Status | null;
      recorded_at: number;
    };
    /** A long history's statistics outside practice, as JSON, for the sessions that started up to `through`. */
    tallies: { player_id: string; through: number; counts: string };
  }
}
