import { sql } from "kysely";
import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const matches: Migration = async ({ schema }) => {
  await schema
    .createTable("matches")
    .addColumn("id", "text", primary)
    .addColumn("mode", "text", required)
    .addColumn("game", "text", required)
    .addColumn("preset", "text", required)
    .addColumn("phase", "text", required)
    .addColumn("version", "integer", required)
    .addColumn("live", "integer", required)
    .addColumn("code", "text")
    .addColumn("capacity", "integer", required)
    .addColumn("opener_id", "text")
    .addColumn("opener_rating", "integer")
    .addColumn("created_at", "bigint", required)
    .addColumn("starts_at", "bigint")
    .addColumn("ended_at", "bigint")
    .addColumn("due_at", "bigint")
    .addColumn("cancelled", "text")
    .addColumn("rematch_id", "text")
    .execute();
  const index = (name: string): ReturnType<typeof schema.createIndex> =>
    schema.createIndex(name).on("matches");
  const waiting = sql<boolean>`phase = 'waiting'`;
  await index("matches_code")
    .unique()
    .column("code")
    .where(sql<boolean>`live = 1`)
    .execute();
  await index("matches_due")
    .column("due_at")
    .where(sql<boolean>`due_at is not null`)
    .execute();
  await index("matches_entries")
    .columns(["game", "preset", "opener_rating", "created_at"])
    .where(waiting)
    .execute();
  await index("matches_opener").column("opener_id").where(waiting).execute();

  await schema
    .createTable("match_players")
    .addColumn("match_id", "text", (column) => column.notNull().references("matches.id").onDelete("cascade"))
    .addColumn("player_id", "text", (column) => column.notNull().references("players.id").onDelete("cascade"))
    .addColumn("joined_at", "bigint", required)
    .addColumn("ready", "integer", required)
    .addColumn("connection", "text")
    .addColumn("node", "text")
    .addColumn("away_at", "bigint")
    .addColumn("no_show", "integer", required)
    .addColumn("session_id", "text")
    .addColumn("rating", "integer")
    .addColumn("provisional", "integer")
    .addColumn("progress", "double precision")
    .addPrimaryKeyConstraint("match_players_key", ["match_id", "player_id"])
    .execute();
  await schema
    .createIndex("match_players_player")
    .on("match_players")
    .columns(["player_id", "joined_at", "match_id"])
    .execute();

  await schema
    .createTable("queue_tickets")
    .addColumn("player_id", "text", (column) => primary(column).references("players.id").onDelete("cascade"))
    .addColumn("holder", "text", required)
    .addColumn("game", "text", required)
    .addColumn("preset", "text", required)
    .addColumn("rating", "integer", required)
    .addColumn("provisional", "integer", required)
    .addColumn("last_opponent", "text")
    .addColumn("joined_at", "bigint", required)
    .addColumn("connection", "text")
    .addColumn("present_until", "bigint", required)
    .addColumn("match_id", "text")
    .execute();
  await schema
    .createIndex("queue_tickets_match")
    .on("queue_tickets")
    .columns(["match_id", "joined_at"])
    .execute();
};
