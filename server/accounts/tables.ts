import { sql } from "kysely";
import type { Generated, Selectable } from "kysely";
import type { NoticeKind } from "../../shared/protocol/notices.ts";
import type { Tables } from "../platform/database/tables.ts";

declare module "../platform/database/tables.ts" {
  interface Tables {
    players: {
      id: string;
      name: string;
      /** `nameKey` of the name. Null once deleted. */
      name_key: string | null;
      /** 1 for a studio's user whose name may have been taken from a private claim, until a token of theirs tells. */
      name_unchecked: Generated<number>;
      /** 1 while only an operator may change the name. */
      name_locked: Generated<number>;
      /** The name that signs in, and that nobody else may show. */
      claimed_name: string | null;
      claimed_key: string | null;
      password_hash: string | null;
      recovery_hash: string | null;
      /** The studio's own id for a user that it brought. */
      external_id: string | null;
      /** A keyed hash of the address that the account was made from. */
      source: string | null;
      /** The same, of the address that last proved to be the owner's. */
      latest_source: string | null;
      created_at: number;
      /** The last day on which a token was used, in UTC days since 1970. */
      seen_day: Generated<number>;
      /** When the tokens were last revoked, or 0. It only rises, and our own tokens name it. */
      revoked_at: Generated<number>;
      banned_at: number | null;
      /** What the operator wrote for the player. */
      ban_reason: string | null;
      deleted_at: number | null;
      /** 1 while results of theirs are held as those of a script. */
      under_hold: Generated<number>;
      /** When the account had been in honest use for long enough to be trusted more than a new one. */
      established_at: number | null;
      /** 1 once they have downloaded levels, so that a device may hold games of theirs that the server has not seen. */
      plays_offline: Generated<number>;
    };
    /** The operator's own list. `letters` is a word without its case, accents and spaces, and `initial` the first. */
    blocked_words: { letters: string; initial: string; word: string };
    notices: {
      id: Generated<number>;
      player_id: string;
      kind: NoticeKind;
      at: number;
      reason: string | null;
      session_id: string | null;
      seen: Generated<number>;
    };
    /** A studio's user who has lately deleted their account. */
    departures: {
      subject_hash: string;
      /** A JWT from before then makes no new account. */
      revoked_at: number;
      /** Nor does any JWT until then. Null while the deletion is not complete. */
      rejoin_at: number | null;
    };
    /** Deletions that are not complete yet. Only a studio's user has a hash, which names their departure. */
    erasures: { player_id: string; subject_hash: string | null };
  }
}

export type PlayerRow = Selectable<Tables["players"]>;

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
export const IS_GUEST = sql<boolean>`claimed_key is null and external_id is null and deleted_at is null`;
