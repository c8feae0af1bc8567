import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const boosters: Migration = async ({ schema }, dialect) => {
  const sessions = schema.alterTable("sessions");
  await sessions.addColumn("boosters_allowed", "text").execute();
  await sessions.addColumn("boosters_used", "text").execute();
  await sessions.addColumn("hints", "integer", (column) => column.notNull().defaultTo(0)).execute();
  await sessions.addColumn("hinted_seq", "integer", (column) => column.notNull().defaultTo(-1)).execute();

  await schema
    .createTable("booster_balances")
    .addColumn("wallet", "text", required)
    .addColumn("booster", "text", required)
    .addColumn("count", "bigint", required)
    .addPrimaryKeyConstraint("booster_balances_key", ["wallet", "booster"])
    .execute();
  await schema
    .createTable("booster_entries")
    .addColumn("id", serial(dialect), primary)
    .addColumn("wallet", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("booster", "text", required)
    .addColumn("change", "integer", required)
    .addColumn("at", "bigint", required)
    .addColumn("key", "text")
    .addColumn("session_id", "text")
    .execute();
  const entries = (name: string) => schema.createIndex(`booster_entries_${name}`).on("booster_entries");
  await entries("wallet").columns(["wallet", "id"]).execute();
  await entries("key").unique().columns(["wallet", "key", "kind"]).execute();
};
