import { sql } from "kysely";
import type { Migration } from "../migration.ts";

/** A studio's users had their token's `nickname` or `name` as their public name, which was often private. */
export const studioNames: Migration = async (db) => {
  await db.schema
    .alterTable("players")
    .addColumn("name_unchecked", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update players set name_unchecked = 1 where external_id is not null`.execute(db);
  // An e-mail address cannot wait until its owner comes back.
  await sql`update players
    set name = 'Player ' || substr(id, 1, 8), name_key = 'PLAYER ' || upper(substr(id, 1, 8))
    where external_id is not null and name like '%_@_%._%'`.execute(db);
};
