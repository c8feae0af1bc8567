import { sql } from "kysely";
import type { Generated, Selectable } from "kysely";

export interface AccountTables {
  players: {
    id: string;
    name: string;
    /** `nameKey` of the name. Null once deleted. */
    name_key: string | null;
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
    deleted_at: number | null;
  };
  /** A studio's user who has lately deleted their account, so that an old JWT cannot make a new one. */
  departures: { subject_hash: string; revoked_at: number };
  /** Deletions that are not complete yet. */
  erasures: { player_id: string; was_external: number };
}

export type PlayerRow = Selectable<AccountTables["players"]>;

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
export const IS_GUEST = sql<boolean>`claimed_key is null and external_id is null and deleted_at is null`;
