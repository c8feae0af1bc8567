import type { Generated, Selectable } from "kysely";
import type { Mode } from "../../../shared/protocol/modes.ts";
import type { Status } from "../../../shared/protocol/sessions.ts";
import type { Tables } from "../../platform/database/tables.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** A running process. `epoch` counts the sessions taken from it; -1 fences it off for good. */
    nodes: {
      id: string;
      /** Its latest sign of life, in server time, from which an outage is refunded. */
      heartbeat: number;
      /** How far ahead of the game clock that was. */
      skew_ms: number;
      /** The keys of the rules that it has, with spaces between. */
      rules: string;
      /** The same by Postgres's clock, so that a node whose own clock is wrong kills no other. */
      heard_at: number | null;
      epoch: number;
    };
    /** Tells a node which session it lost at each epoch. */
    takeovers: { node: string; epoch: number; session_id: string; owner: number };
    /** One row per commit, with the actions of all of a node's sessions. */
    journal: { id: Generated<number>; node: string; lines: string };
    /** An open session's actions, once they have been sorted out of the journal. */
    log_chunks: { id: Generated<number>; session_id: string; lines: string };
    sessions: {
      id: string;
      player_id: string;
      game: string;
      rules_version: number;
      /** The edition of the standard score. */
      scoring: Generated<number>;
      preset: string;
      mode: Mode;
      contest_id: string | null;
      /** Null outside a campaign, as are the level's id and its number when the game began. */
      pack: string | null;
      level_id: string | null;
      level_number: number | null;
      /** 1 if it was played on a device, and stored only once it had ended. */
      offline: Generated<number>;
      /** JSON: the `Deal`. */
      deal: string;
      time_limit_ms: number | null;
      /** JSON: the boosters that it allows, and those that it has used. Each is null for none. */
      boosters_allowed: string | null;
      boosters_used: string | null;
      hints: Generated<number>;
      /** How many actions there were at the latest hint, or -1. */
      hinted_seq: Generated<number>;
      started_at: number;
      /** How far ahead of the game clock that was. */
      skew_ms: Generated<number>;
      /** How far outages have moved the deadline. */
      refunded_ms: number;
      /** On the game clock. */
      deadline: number | null;
      /** When the seed and the replay may be shown, once finished. Null until that is known. */
      opens_at: number | null;
      /** The node whose outage is refunded, and whose journal may hold actions while `hosted` is 1. */
      node: string;
      /** Raised by every claim, so that an earlier owner can no longer write. */
      owner: number;
      hosted: number;
      holder: string | null;
      /** One of `COUNTED`. */
      counted: Generated<number>;
      /** This and the columns below are null while the session is open. */
      finished_at: number | null;
      outcome: "won" | "lost" | null;
      reason: string | null;
      score: number | null;
      /** Null too where the deal has no thresholds. */
      stars: number | null;
      status: Status | null;
      moves: number | null;
      undos: number | null;
      elapsed_ms: number | null;
      /** These two are packed. `receiptOf` and `parseLog` read them. */
      receipt: string | null;
      log: string | null;
    };
  }
}

export type SessionRow = Selectable<Tables["sessions"]>;
