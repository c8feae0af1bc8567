import { sql } from "kysely";
import { required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const habits: Migration = async (db) => {
  // Earlier records lack what habits are read from, so they start afresh.
  await sql`delete from dossiers`.execute(db);
  await db.schema
    .alterTable("dossiers")
    .addColumn("stood_out", "integer", (column) => required(column).defaultTo(0))
    .execute();
};
