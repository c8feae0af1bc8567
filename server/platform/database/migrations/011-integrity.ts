import { sql } from "kysely";
import type { CreateTableBuilder } from "kysely";
import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const integrity: Migration = async ({ schema }, dialect) => {
  const ofPlayers = (table: string): CreateTableBuilder<string, "player_id"> =>
    schema
      .createTable(table)
      .addColumn("player_id", "text", (column) =>
        column.notNull().references("players.id").onDelete("cascade"),
      );

  await ofPlayers("findings")
    .addColumn("id", serial(dialect), primary)
    .addColumn("kind", "text", required)
    .addColumn("subject", "text", required)
    .addColumn("reason", "text", required)
    .addColumn("session_ids", "text", required)
    .addColumn("reporter_id", "text")
    .addColumn("comment", "text")
    .addColumn("found_at", "bigint", required)
    .addColumn("closed_at", "bigint")
    .execute();
  await schema.createIndex("findings_player").on("findings").columns(["player_id", "id"]).execute();
  await schema
    .createIndex("findings_subject")
    .on("findings")
    .columns(["player_id", "kind", "subject", "id"])
    .execute();

  await ofPlayers("reviews")
    .addColumn("place", "bigint", required)
    .addColumn("opened_at", "bigint", required)
    .addPrimaryKeyConstraint("reviews_key", ["player_id"])
    .execute();
  await schema.createIndex("reviews_place").on("reviews").column("place").execute();

  await ofPlayers("dossiers")
    .addColumn("game", "text", required)
    .addColumn("preset", "text", required)
    .addColumn("traits", "text", required)
    .addPrimaryKeyConstraint("dossiers_key", ["player_id", "game", "preset"])
    .execute();

  await ofPlayers("walkouts")
    .addColumn("clear_at", "bigint", required)
    .addColumn("barred_until", "bigint", required)
    .addPrimaryKeyConstraint("walkouts_key", ["player_id"])
    .execute();

  await schema
    .createTable("examined")
    .addColumn("id", "integer", primary)
    .addColumn("entry", "bigint", required)
    .execute();

  await schema
    .createIndex("players_source")
    .on("players")
    .columns(["source", "created_at"])
    .where(sql<boolean>`source is not null`)
    .execute();
};
