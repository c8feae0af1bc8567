import { sql } from "kysely";
import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const rewards: Migration = async ({ schema }, dialect) => {
  await schema
    .createTable("outcomes")
    .addColumn("id", serial(dialect), primary)
    .addColumn("player_id", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("subject", "text", required)
    .addColumn("revision", "integer", required)
    .addColumn("value", "text")
    .addColumn("previous", "text")
    .addColumn("recorded_at", "bigint", required)
    .addUniqueConstraint("outcomes_revision", ["player_id", "kind", "subject", "revision"])
    .execute();
  await schema.alterTable("tournaments").addColumn("unannounced", "text").execute();
  await schema
    .createIndex("tournaments_unannounced")
    .on("tournaments")
    .column("id")
    .where(sql<boolean>`unannounced is not null`)
    .execute();
  await schema
    .createTable("feed_jumps")
    .addColumn("number", "bigint", primary)
    .addColumn("entry", "bigint", required)
    .execute();
  await schema
    .createTable("webhooks")
    .addColumn("id", "text", primary)
    .addColumn("url", "text", required)
    .addColumn("secret", "text", required)
    .addColumn("results", "integer", required)
    .addColumn("include", "text", required)
    .addColumn("cursor", "text", required)
    .addColumn("created_at", "bigint", required)
    .addColumn("delivered_at", "bigint")
    .addColumn("failures", "integer", required)
    .addColumn("problem", "text")
    .addColumn("due_at", "bigint")
    .addColumn("sender", "text")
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
