import { sql } from "kysely";
import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const revocations: Migration = async ({ schema }) => {
  await schema
    .createIndex("players_revoked")
    .on("players")
    .column("revoked_at")
    .where(sql<boolean>`revoked_at > 0`)
    .execute();
  await schema
    .alterTable("players")
    .addColumn("plays_offline", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  for (const table of ["operator_keys", "webhooks"])
    await schema.alterTable(table).addColumn("made_by", "text").execute();
  await schema
    .createTable("waiting_segments")
    .addColumn("external_id", "text", primary)
    .addColumn("segment", "text", required)
    .addColumn("stated_at", "bigint", required)
    .execute();
};
