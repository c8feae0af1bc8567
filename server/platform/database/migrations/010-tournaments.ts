import { sql } from "kysely";
import type { ColumnDefinitionBuilder, CreateTableBuilder } from "kysely";
import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const tournaments: Migration = async ({ schema }) => {
  const tableOfTerms = (name: string): CreateTableBuilder<string, string> =>
    schema
      .createTable(name)
      .addColumn("id", "text", primary)
      .addColumn("name", "text", required)
      .addColumn("game", "text", required)
      .addColumn("preset", "text", required)
      .addColumn("rounds", "integer", required)
      .addColumn("entry_limit", "integer");
  const ofTournament = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
    column.notNull().references("tournaments.id");

  await tableOfTerms("tournament_schedules")
    .addColumn("pattern", "text", required)
    .addColumn("time_zone", "text", required)
    .addColumn("duration_minutes", "integer")
    .addColumn("created_at", "bigint", required)
    .addColumn("next_at", "bigint")
    .execute();
  await schema.createIndex("tournament_schedules_due").on("tournament_schedules").column("next_at").execute();
  await schema
    .createIndex("tournament_schedules_order")
    .on("tournament_schedules")
    .columns(["created_at", "id"])
    .execute();

  await tableOfTerms("tournaments")
    .addColumn("schedule_id", "text", (column) => column.references("tournament_schedules.id"))
    .addColumn("entrants", "integer", required)
    .addColumn("starts_at", "bigint", required)
    .addColumn("ends_at", "bigint", required)
    .addColumn("frozen_at", "bigint")
    .execute();
  const order = ["ends_at", "id"];
  const finished = sql<boolean>`frozen_at is not null`;
  await schema
    .createIndex("tournaments_current")
    .on("tournaments")
    .columns(order)
    .where(sql<boolean>`frozen_at is null`)
    .execute();
  await schema.createIndex("tournaments_finished").on("tournaments").columns(order).where(finished).execute();
  await schema
    .createIndex("tournaments_finished_by_game")
    .on("tournaments")
    .columns(["game", ...order])
    .where(finished)
    .execute();

  await schema
    .createTable("tournament_entrants")
    .addColumn("player_id", "text", (column) => column.notNull().references("players.id").onDelete("cascade"))
    .addColumn("tournament_id", "text", ofTournament)
    .addPrimaryKeyConstraint("tournament_entrants_key", ["player_id", "tournament_id"])
    .execute();
  await schema
    .createTable("tournament_rounds")
    .addColumn("player_id", "text", required)
    .addColumn("tournament_id", "text", ofTournament)
    .addColumn("number", "integer", required)
    .addColumn("session_id", "text", required)
    .addColumn("finished_at", "bigint")
    .addColumn("score", "integer")
    .addPrimaryKeyConstraint("tournament_rounds_key", ["player_id", "tournament_id", "number"])
    .execute();
  await schema
    .createIndex("tournament_rounds_open")
    .on("tournament_rounds")
    .column("tournament_id")
    .where(sql<boolean>`finished_at is null`)
    .execute();
};
