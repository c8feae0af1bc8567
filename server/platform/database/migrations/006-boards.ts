import { sql } from "kysely";
import { required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const boards: Migration = async ({ schema }, dialect) => {
  // Compared byte by byte, whatever the database's language.
  const ordered = dialect === "postgres" ? sql`text collate "C"` : sql`text`;
  // Rows are stored in key order, so one result's entries for all periods share a page.
  const clustered = dialect === "postgres" ? sql`` : sql`without rowid`;
  await schema
    .createTable("board_entries")
    .addColumn("player_id", "text", required)
    .addColumn("board", ordered, required)
    .addColumn("place", ordered)
    .addColumn("score", "double precision", required)
    .addColumn("at", "bigint", required)
    .addColumn("session_id", "text")
    .addPrimaryKeyConstraint("board_entries_key", ["player_id", "board"])
    .modifyEnd(clustered)
    .execute();
  // Every entry has a place, but only a query that compares places proves this condition. Without it,
  // Postgres takes a board newer than its statistics for an empty one, and scans it to find one player.
  await schema
    .createIndex("board_entries_place")
    .on("board_entries")
    // The whole entry, because on a large board each look-up in the table would be a page not in memory.
    .columns(["board", "place", "player_id", "score", "at", "session_id"])
    .where(sql<boolean>`place is not null`)
    .execute();
  await schema
    .createTable("board_spans")
    .addColumn("board", ordered, required)
    .addColumn("level", "integer", required)
    .addColumn("start", ordered, required)
    .addColumn("size", "integer", required)
    .addPrimaryKeyConstraint("board_spans_key", ["board", "level", "start"])
    .modifyEnd(clustered)
    .execute();
  // Finds the result that takes a void one's place, without reading the player's whole history.
  await schema
    .createIndex("sessions_scored")
    .on("sessions")
    .columns(["player_id", "game", "preset", "finished_at", "score"])
    .where(sql<boolean>`mode = 'ranked' and status = 'accepted'`)
    .execute();
};
