import { sql } from "kysely";
import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const notices: Migration = async (db, dialect) => {
  const { schema } = db;
  await schema
    .createTable("notices")
    .addColumn("id", serial(dialect), primary)
    .addColumn("player_id", "text", (column) => required(column).references("players.id").onDelete("cascade"))
    .addColumn("kind", "text", required)
    .addColumn("at", "bigint", required)
    .addColumn("reason", "text")
    .addColumn("session_id", "text")
    .addColumn("seen", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await schema.createIndex("notices_player").on("notices").columns(["player_id", "id"]).execute();
  await schema.alterTable("players").addColumn("ban_reason", "text").execute();
  await schema.alterTable("audit_log").addColumn("note", "text").execute();

  // From now on only a deleted account has this name. Its claimant, if any, still signs in with it.
  const posing = sql`name_key = 'DELETED PLAYER'`;
  await sql`insert into notices (player_id, kind, at)
    select id, 'name_lost', cast(${Date.now()} as bigint) from players where ${posing}`.execute(db);
  const name = sql`'Player ' || substr(id, 1, 8)`;
  await sql`update players set name = ${name}, name_key = upper(${name}) where ${posing}`.execute(db);
};
