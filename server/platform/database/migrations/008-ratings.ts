import type { ColumnDefinitionBuilder } from "kysely";
import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

const player = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references("players.id").onDelete("cascade");

export const ratings: Migration = async ({ schema }, dialect) => {
  await schema
    .createTable("ratings")
    .addColumn("player_id", "text", player)
    .addColumn("game", "text", required)
    .addColumn("preset", "text", required)
    .addColumn("rating", "double precision", required)
    .addColumn("deviation", "double precision", required)
    .addColumn("volatility", "double precision", required)
    .addColumn("wins", "integer", required)
    .addColumn("draws", "integer", required)
    .addColumn("losses", "integer", required)
    .addColumn("rated_at", "bigint", required)
    .addPrimaryKeyConstraint("ratings_key", ["player_id", "game", "preset"])
    .execute();

  await schema
    .createTable("rating_changes")
    .addColumn("id", serial(dialect), primary)
    .addColumn("player_id", "text", player)
    .addColumn("game", "text", required)
    .addColumn("preset", "text", required)
    .addColumn("match_id", "text", required)
    .addColumn("cause", "text", required)
    .addColumn("rating_before", "double precision", required)
    .addColumn("rating_after", "double precision", required)
    .addColumn("deviation", "double precision", required)
    .addColumn("changed_at", "bigint", required)
    .execute();
  await schema
    .createIndex("rating_changes_player")
    .on("rating_changes")
    .columns(["player_id", "game", "preset", "id"])
    .execute();
  await schema.createIndex("rating_changes_match").on("rating_changes").column("match_id").execute();

  await schema
    .createTable("rating_lapses")
    .addColumn("player_id", "text", player)
    .addColumn("board", "text", required)
    .addColumn("lapses_at", "bigint", required)
    .addPrimaryKeyConstraint("rating_lapses_key", ["player_id", "board"])
    .execute();
  await schema.createIndex("rating_lapses_due").on("rating_lapses").column("lapses_at").execute();
};
