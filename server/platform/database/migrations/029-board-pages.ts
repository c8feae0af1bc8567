import { sql } from "kysely";
import type { Migration } from "../migration.ts";

/** A board's page shows each entry's name and aids. These spare it a player's row and a game's row for each. */
export const boardPages: Migration = async (db) => {
  await sql`create index players_shown on players (id, name)`.execute(db);
  await sql`create index sessions_aided on sessions (id, hints, boosters_used)
    where (hints > 0 or boosters_used is not null)`.execute(db);
};
