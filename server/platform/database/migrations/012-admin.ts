import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const admin: Migration = async ({ schema }, dialect) => {
  await schema
    .createTable("audit_log")
    .addColumn("id", serial(dialect), primary)
    .addColumn("at", "bigint", required)
    .addColumn("action", "text", required)
    .addColumn("address", "text")
    .addColumn("about_player", "text")
    .addColumn("subject", "text")
    .addColumn("details", "text", required)
    .execute();
  await schema.createIndex("audit_log_player").on("audit_log").columns(["about_player", "id"]).execute();
  await schema
    .createTable("ejections")
    .addColumn("banned_player", "text", primary)
    .addColumn("watch_until", "bigint", required)
    .execute();
};
