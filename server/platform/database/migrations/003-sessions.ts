import { sql } from "kysely";
import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const sessions: Migration = async ({ schema }, dialect) => {
  await schema
    .createTable("nodes")
    .addColumn("id", "text", primary)
    .addColumn("heartbeat", "bigint", required)
    .addColumn("heard_at", "bigint")
    .addColumn("epoch", "integer", required)
    .execute();
  await schema
    .createTable("takeovers")
    .addColumn("node", "text", (column) => column.notNull().references("nodes.id").onDelete("cascade"))
    .addColumn("epoch", "integer", required)
    .addColumn("session_id", "text", required)
    .addColumn("owner", "integer", required)
    .addPrimaryKeyConstraint("takeovers_key", ["node", "epoch"])
    .execute();
  await schema
    .createTable("journal")
    .addColumn("id", serial(dialect), primary)
    .addColumn("node", "text", required)
    .addColumn("lines", "text", required)
    .execute();
  // SQLite has one node, and there an index would double the pages of every commit.
  if (dialect === "postgres")
    await schema.createIndex("journal_node").on("journal").columns(["node", "id"]).execute();

  await schema
    .createTable("sessions")
    .addColumn("id", "text", primary)
    .addColumn("player_id", "text", (column) => column.notNull().references("players.id"))
    .addColumn("game", "text", required)
    .addColumn("rules_version", "integer", required)
    .addColumn("preset", "text", required)
    .addColumn("mode", "text", required)
    .addColumn("contest_id", "text")
    .addColumn("deal", "text", required)
    .addColumn("time_limit_ms", "integer")
    .addColumn("started_at", "bigint", required)
    .addColumn("refunded_ms", "integer", required)
    .addColumn("deadline", "bigint")
    .addColumn("opens_at", "bigint")
    .addColumn("node", "text", required)
    .addColumn("owner", "integer", required)
    .addColumn("hosted", "integer", required)
    .addColumn("holder", "text")
    .addColumn("finished_at", "bigint")
    .addColumn("outcome", "text")
    .addColumn("reason", "text")
    .addColumn("score", "integer")
    .addColumn("status", "text")
    .addColumn("moves", "integer")
    .addColumn("undos", "integer")
    .addColumn("elapsed_ms", "integer")
    .addColumn("receipt", "text")
    .addColumn("log", "text")
    .execute();
  const open = sql<boolean>`finished_at is null`;
  const index = (name: string): ReturnType<typeof schema.createIndex> =>
    schema.createIndex(name).on("sessions");
  await index("sessions_player").columns(["player_id", "started_at"]).execute();
  await index("sessions_contest")
    .column("contest_id")
    .where(sql<boolean>`contest_id is not null`)
    .execute();
  await index("sessions_node").column("node").where(open).execute();
  await index("sessions_open").columns(["player_id", "started_at"]).where(open).execute();
  await index("sessions_deadline")
    .column("deadline")
    .where(sql<boolean>`${open} and deadline is not null`)
    .execute();
  await index("sessions_practice")
    .column("started_at")
    .where(sql<boolean>`mode = 'practice'`)
    .execute();
  await index("sessions_one_ranked")
    .unique()
    .column("player_id")
    .where(sql<boolean>`${open} and mode <> 'practice'`)
    .execute();

  await schema
    .createTable("log_chunks")
    .addColumn("id", serial(dialect), primary)
    .addColumn("session_id", "text", (column) =>
      column.notNull().references("sessions.id").onDelete("cascade"),
    )
    .addColumn("lines", "text", required)
    .execute();
  await schema.createIndex("log_chunks_session").on("log_chunks").column("session_id").execute();

  await schema
    .createTable("ledger")
    .addColumn("entry", dialect === "postgres" ? "bigint" : "integer", primary)
    .addColumn("session_id", "text", (column) => column.notNull().references("sessions.id"))
    .addColumn("status", "text", required)
    .addColumn("previous_status", "text")
    .addColumn("recorded_at", "bigint", required)
    .execute();
  await schema.createIndex("ledger_session").on("ledger").column("session_id").execute();
};
