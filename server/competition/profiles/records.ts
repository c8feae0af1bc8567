import { sql } from "kysely";
import type { AccountRecord } from "../../../shared/protocol/admin.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { walletOf } from "../../play/boosters/wallets.ts";

interface Kind<Column extends string = string> {
  /** With the player, these tell rows apart, in the order of an index. */
  readonly key: readonly Column[];
  readonly others: readonly Column[];
  /** For rows that name the player's wallet instead of the player. */
  readonly byWallet?: true;
}

/** What an export takes from each table: an allow-list, so that a secret column added later stays out. */
export const RECORDS: { readonly [Table in keyof Tables]?: Kind<keyof Tables[Table] & string> } = {
  notices: { key: ["id"], others: ["kind", "at", "reason", "session_id", "seen"] },
  level_progress: {
    key: ["game", "pack", "level_id"],
    others: ["stars", "score", "board_stars", "board_at"],
  },
  board_entries: { key: ["board"], others: ["score", "at", "session_id"] },
  daily_attempts: { key: ["daily_id"], others: ["session_id"] },
  ratings: {
    key: ["game", "preset"],
    others: ["rating", "deviation", "volatility", "wins", "draws", "losses", "rated_at"],
  },
  rating_changes: {
    key: ["game", "preset", "id"],
    others: ["match_id", "cause", "rating_before", "rating_after", "deviation", "changed_at"],
  },
  rating_lapses: { key: ["board"], others: ["lapses_at"] },
  match_players: { key: ["joined_at", "match_id"], others: ["session_id", "rating", "no_show"] },
  queue_tickets: { key: ["joined_at"], others: ["game", "preset", "rating"] },
  walkouts: { key: ["clear_at"], others: ["barred_until"] },
  tournament_entrants: { key: ["tournament_id"], others: [] },
  tournament_rounds: { key: ["tournament_id", "number"], others: ["session_id", "finished_at", "score"] },
  outcomes: { key: ["kind", "subject", "revision"], others: ["value", "recorded_at"] },
  league_members: {
    key: ["league", "starts_at"],
    others: ["tier", "cohort", "joined_at", "results", "points", "next_tier"],
  },
  player_segments: { key: ["number"], others: ["segment", "since"] },
  booster_balances: { key: ["booster"], others: ["count"], byWallet: true },
  booster_entries: {
    key: ["id"],
    others: ["at", "kind", "booster", "change", "key", "session_id"],
    byWallet: true,
  },
};

/** A player's rows of a table, in pages. */
export function recordsOf(
  db: Db,
  account: Pick<AccountRecord, "id" | "externalId">,
  table: string,
  { key, others, byWallet }: Kind,
): AsyncGenerator<object[]> {
  const records = db
    .selectFrom(sql.table(table).as("records"))
    .select([...key, ...others].map((column) => sql.ref(column).as(column)))
    .where(sql.ref(byWallet ? "wallet" : "player_id"), "=", byWallet ? walletOf(account) : account.id);
  return pagesOf(records, key);
}
