import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const dealer: Migration = async ({ schema }, dialect) => {
  await schema
    .createTable("pooled_deals")
    .addColumn("id", serial(dialect), primary)
    .addColumn("pool", "text", required)
    .addColumn("seed", "text", required)
    .addColumn("par", "integer")
    .addColumn("difficulty", "text", required)
    .execute();
  await schema.createIndex("pooled_deals_pool").on("pooled_deals").columns(["pool", "id"]).execute();
  await schema
    .createTable("ladder_deals")
    .addColumn("name", "text", primary)
    .addColumn("seed", "text", required)
    .addColumn("par", "integer")
    .execute();
  await schema
    .createTable("ladder_progress")
    .addColumn("player_id", "text", (column) => column.notNull().references("players.id").onDelete("cascade"))
    .addColumn("game", "text", required)
    .addColumn("level", "integer", required)
    .addColumn("score", "integer", required)
    .addPrimaryKeyConstraint("ladder_progress_key", ["player_id", "game", "level"])
    .execute();
  await schema
    .createTable("hint_lines")
    .addColumn("session_id", "text", (column) =>
      primary(column).references("sessions.id").onDelete("cascade"),
    )
    .addColumn("line", "text", required)
    .execute();
};
