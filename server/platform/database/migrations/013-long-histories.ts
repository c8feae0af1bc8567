import { sql } from "kysely";
import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const longHistories: Migration = async ({ schema }) => {
  // With what a history is filtered by, so that a filter reads only the sessions that it lets through.
  await schema
    .createIndex("sessions_history")
    .on("sessions")
    .columns(["player_id", "started_at", "mode", "game", "preset"])
    .execute();
  await schema.dropIndex("sessions_player").execute();
  await schema
    .createIndex("findings_open")
    .on("findings")
    .columns(["player_id", "id"])
    .where(sql<boolean>`closed_at is null`)
    .execute();
  // Finds the matches that a player is waiting in, without reading those that they have played.
  await schema
    .createIndex("match_players_unstarted")
    .on("match_players")
    .columns(["player_id", "match_id"])
    .where(sql<boolean>`session_id is null`)
    .execute();
  await schema
    .createTable("tallies")
    .addColumn("player_id", "text", (column) => primary(column).references("players.id").onDelete("cascade"))
    .addColumn("through", "bigint", required)
    .addColumn("counts", "text", required)
    .execute();
};
