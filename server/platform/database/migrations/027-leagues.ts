import { sql } from "kysely";
import type { ColumnDefinitionBuilder } from "kysely";
import { required } from "../migration.ts";
import type { Migration } from "../migration.ts";

const zero = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo(0);

export const leagues: Migration = async ({ schema }) => {
  const ofPeriods = (name: string) =>
    schema.createTable(name).addColumn("league", "text", required).addColumn("starts_at", "bigint", required);
  const index = (table: string, name: string, columns: string[], condition: string) =>
    schema
      .createIndex(`${table}_${name}`)
      .on(table)
      .columns(columns)
      .where(sql.raw<boolean>(condition))
      .execute();

  await ofPeriods("league_periods")
    .addColumn("ends_at", "bigint", required)
    .addColumn("terms", "text", required)
    .addColumn("review_ms", "bigint", required)
    .addColumn("review_ends_at", "bigint")
    .addColumn("frozen_at", "bigint")
    .addColumn("closed_through", "integer", required)
    .addColumn("closed_at", "bigint")
    .addColumn("amended_at", "bigint")
    .addPrimaryKeyConstraint("league_periods_key", ["league", "starts_at"])
    .execute();
  await schema.createIndex("league_periods_end").on("league_periods").column("ends_at").execute();
  await index("league_periods", "unclosed", ["ends_at"], "closed_at is null");

  // Every row soon has a tier, and every member a cohort. Only a query that names one proves its index's condition,
  // which keeps Postgres from scanning a period that is newer than its statistics to find one row.
  await ofPeriods("league_cohorts")
    .addColumn("number", "integer", required)
    .addColumn("tier", "integer")
    .addColumn("vacancies", "integer", required)
    .addPrimaryKeyConstraint("league_cohorts_key", ["league", "starts_at", "number"])
    .execute();
  await index("league_cohorts", "tier", ["league", "starts_at", "tier", "number"], "tier is not null");
  await index("league_cohorts", "vacant", ["league", "starts_at", "tier", "number"], "vacancies > 0");

  await ofPeriods("league_members")
    .addColumn("player_id", "text", required)
    .addColumn("tier", "integer")
    .addColumn("cohort", "integer")
    .addColumn("joined_at", "bigint", required)
    .addColumn("results", "text", (column) => column.notNull().defaultTo("[]"))
    .addColumn("points", "bigint")
    .addColumn("points_at", "bigint", zero)
    .addColumn("pending", "integer", zero)
    .addColumn("next_tier", "integer")
    .addPrimaryKeyConstraint("league_members_key", ["player_id", "league", "starts_at"])
    .execute();
  await index("league_members", "cohort", ["league", "starts_at", "cohort"], "cohort is not null");
  await index("league_members", "tier", ["league", "starts_at", "tier"], "tier is not null");
  await index("league_members", "waiting", ["starts_at", "joined_at"], "cohort is null");
  await index("league_members", "pending", ["league", "starts_at"], "pending = 1");

  await schema
    .createTable("player_segments")
    .addColumn("player_id", "text", (column) => column.notNull().references("players.id").onDelete("cascade"))
    .addColumn("number", "integer", required)
    .addColumn("segment", "text")
    .addColumn("since", "bigint", required)
    .addColumn("stated_second", "bigint", required)
    .addPrimaryKeyConstraint("player_segments_key", ["player_id", "number"])
    .execute();
};
