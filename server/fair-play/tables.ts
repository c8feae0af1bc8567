import type { Generated, Selectable } from "kysely";
import type { FindingKind } from "../../shared/protocol/integrity.ts";
import type { Tables } from "../platform/database/tables.ts";

declare module "../platform/database/tables.ts" {
  interface Tables {
    findings: {
      id: Generated<number>;
      player_id: string;
      kind: FindingKind;
      /** What it is about, such as a session or a preset. A kind and subject is open once per player. */
      subject: string;
      reason: string;
      /** JSON: the ids of the sessions that it rests on. */
      session_ids: string;
      reporter_id: string | null;
      comment: string | null;
      found_at: number;
      closed_at: number | null;
    };
    /** The players with an open finding. `place` is the id of the finding that queued them. */
    reviews: { player_id: string; place: number; opened_at: number; stake: number };
    /** What each player's latest wins in a preset were like, so that no replay is run twice. */
    dossiers: {
      player_id: string;
      game: string;
      preset: string;
      /** JSON: the record. */
      wins: string;
      /** Of the wins that stand. */
      best: number;
      /** 1 if the account has a hold, or began with a remarkable win. */
      stood_out: Generated<number>;
      /** JSON. Null unless the server learns from this player. */
      vote: string | null;
    };
    /** The last ledger entry that has been examined. Its one row has the id 1. */
    examined: { id: number; entry: number };
    /** Each game walked out of puts `clear_at` further off, so their count is read from how far off it is. */
    walkouts: { player_id: string; clear_at: number; barred_until: number };
  }
}

export type FindingRow = Selectable<Tables["findings"]>;
