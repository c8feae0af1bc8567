import { sql } from "kysely";
import { required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const evidence: Migration = async (db) => {
  const { schema } = db;
  const addCount = (table: string, name: string, value = 0): Promise<void> =>
    schema
      .alterTable(table)
      .addColumn(name, "integer", (column) => required(column).defaultTo(value))
      .execute();

  // The old summaries were worked out from the sessions, and lack what is weighed now. Records start afresh.
  await sql`delete from dossiers`.execute(db);
  await schema.alterTable("dossiers").renameColumn("traits", "wins").execute();
  await schema
    .alterTable("dossiers")
    .addColumn("best", "bigint", (column) => required(column).defaultTo(0))
    .execute();
  await schema.alterTable("dossiers").addColumn("vote", "text").execute();
  await schema.createIndex("dossiers_best").on("dossiers").columns(["game", "preset", "best"]).execute();
  await schema
    .createIndex("dossiers_voters")
    .on("dossiers")
    .columns(["game", "preset", "player_id"])
    .where(sql<boolean>`vote is not null`)
    .execute();

  await addCount("reviews", "stake", 10);
  await schema.dropIndex("reviews_place").execute();
  await sql`create index reviews_order on reviews (((100 - stake) * 1000000000000 + place))`.execute(db);

  await addCount("players", "under_hold");
  await schema.alterTable("players").addColumn("established_at", "bigint").execute();
  for (const table of ["tournaments", "tournament_schedules"]) {
    await addCount(table, "require_established");
    await schema.alterTable(table).addColumn("require_claim", "text").execute();
  }

  // The feed asks whether a held result had been accepted before.
  await schema
    .createIndex("ledger_recalls")
    .on("ledger")
    .columns(["session_id", "entry"])
    .where(sql<boolean>`status = 'held' and previous_status = 'accepted'`)
    .execute();
};
