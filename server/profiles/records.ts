import { setImmediate as nextTurn } from "node:timers/promises";
import { sql } from "kysely";
import type { Db } from "../database/store.ts";
import type { Tables } from "../database/tables.ts";

interface Kind<Column extends string = string> {
  /** With the player, these tell rows apart, in the order of an index. */
  readonly key: readonly Column[];
  readonly others: readonly Column[];
}

/** What an export takes from each table: an allow-list, so that a secret column added later stays out. */
export const RECORDS: { readonly [Table in keyof Tables]?: Kind<keyof Tables[Table] & string> } = {
  ladder_progress: { key: ["game", "level"], others: ["score"] },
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
};

/** Takes a few milliseconds. */
const ROWS_AT_ONCE = 250;

/** A player's rows of a table in batches, letting other work run in between. */
export async function* recordsOf(
  db: Db,
  playerId: string,
  table: string,
  { key, others }: Kind,
): AsyncGenerator<object[]> {
  const order = sql.join(key.map(sql.ref));
  const columns = sql.join([...key, ...others].map(sql.ref));
  for (let after = sql``; ; await nextTurn()) {
    const { rows } = await sql<Record<string, unknown>>`
      select ${columns} from ${sql.table(table)} where player_id = ${playerId} ${after}
      order by ${order} limit ${ROWS_AT_ONCE}`.execute(db);
    yield rows;
    if (rows.length < ROWS_AT_ONCE) return;
    after = sql`and (${order}) > (${sql.join(key.map((column) => rows.at(-1)![column]))})`;
  }
}
