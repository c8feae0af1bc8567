import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const accounts: Migration = async ({ schema }) => {
  await schema
    .createTable("players")
    .addColumn("id", "text", primary)
    .addColumn("name", "text", required)
    .addColumn("external_id", "text")
    .addColumn("source", "text")
    .addColumn("created_at", "bigint", required)
    .addColumn("banned_at", "bigint")
    .execute();
};
