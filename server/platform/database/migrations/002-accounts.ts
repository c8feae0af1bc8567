import { sql } from "kysely";
import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const accounts: Migration = async ({ schema }, dialect) => {
  // A search by prefix is a range of the index only where text is ordered by its bytes.
  const bytewiseText = dialect === "postgres" ? sql`text collate "C"` : "text";
  await schema
    .createTable("players")
    .addColumn("id", "text", primary)
    .addColumn("name", "text", required)
    .addColumn("name_key", bytewiseText)
    .addColumn("claimed_name", "text")
    .addColumn("claimed_key", "text")
    .addColumn("password_hash", "text")
    .addColumn("recovery_hash", "text")
    .addColumn("external_id", "text")
    .addColumn("source", "text")
    .addColumn("latest_source", "text")
    .addColumn("created_at", "bigint", required)
    .addColumn("seen_day", "integer", (column) => column.notNull().defaultTo(0))
    .addColumn("revoked_at", "bigint", (column) => column.notNull().defaultTo(0))
    .addColumn("banned_at", "bigint")
    .addColumn("deleted_at", "bigint")
    .execute();
  await schema.createIndex("players_name").on("players").column("name_key").execute();
  for (const column of ["claimed_key", "external_id"]) {
    await schema
      .createIndex(`players_${column}`)
      .on("players")
      .unique()
      .column(column)
      .where(sql.ref(column), "is not", null)
      .execute();
  }
  await schema
    .createIndex("players_guests")
    .on("players")
    .columns(["seen_day", "id"])
    .where(sql<boolean>`claimed_key is null and external_id is null and deleted_at is null`)
    .execute();

  await schema
    .createTable("departures")
    .addColumn("subject_hash", "text", primary)
    .addColumn("revoked_at", "bigint", required)
    .addColumn("rejoin_at", "bigint")
    .execute();
  await schema.createIndex("departures_time").on("departures").column("revoked_at").execute();
  await schema
    .createTable("erasures")
    .addColumn("player_id", "text", (column) => primary(column).references("players.id").onDelete("cascade"))
    .addColumn("subject_hash", "text")
    .execute();
};
