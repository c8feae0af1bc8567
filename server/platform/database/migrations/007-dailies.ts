import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const dailies: Migration = async ({ schema }) => {
  await schema
    .createTable("dailies")
    .addColumn("id", "text", primary)
    .addColumn("game", "text", required)
    .addColumn("preset", "text", required)
    .addColumn("starts_at", "bigint", required)
    .addColumn("ends_at", "bigint", required)
    .addColumn("opens_at", "bigint", required)
    .addColumn("deal", "text", required)
    .addUniqueConstraint("dailies_day", ["game", "starts_at"])
    .execute();
  await schema
    .createTable("daily_attempts")
    .addColumn("player_id", "text", required)
    .addColumn("daily_id", "text", (column) => column.notNull().references("dailies.id"))
    .addColumn("session_id", "text", required)
    .addPrimaryKeyConstraint("daily_attempts_key", ["player_id", "daily_id"])
    .execute();
};
