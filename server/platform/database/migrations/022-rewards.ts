import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const rewards: Migration = async ({ schema }) => {
  await schema
    .createTable("outcomes")
    .addColumn("id", "text", primary)
    .addColumn("player_id", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("subject", "text", required)
    .addColumn("revision", "integer", required)
    .addColumn("value", "text")
    .addColumn("previous", "text")
    .addColumn("recorded_at", "bigint", required)
    .addUniqueConstraint("outcomes_revision", ["player_id", "kind", "subject", "revision"])
    .execute();

  await schema
    .createTable("operator_keys")
    .addColumn("name", "text", primary)
    .addColumn("roles", "text", required)
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("created_at", "bigint", required)
    .addColumn("revoked_at", "bigint")
    .execute();
  await schema.alterTable("audit_log").addColumn("operator", "text").execute();
};
