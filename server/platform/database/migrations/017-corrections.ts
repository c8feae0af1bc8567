import { sql } from "kysely";
import type { Migration } from "../migration.ts";

export const corrections: Migration = async (db) => {
  const table = (name: string): ReturnType<typeof db.schema.alterTable> => db.schema.alterTable(name);
  await table("queue_tickets").addColumn("node", "text").execute();

  // The lists' indexes follow the renamed column. What had closed so far was final at once.
  await table("tournaments").renameColumn("frozen_at", "closed_at").execute();
  for (const column of ["review_ends_at", "frozen_at", "amended_at"])
    await table("tournaments").addColumn(column, "bigint").execute();
  await sql`update tournaments set review_ends_at = closed_at, frozen_at = closed_at`.execute(db);
  await db.schema
    .createIndex("tournaments_in_review")
    .on("tournaments")
    .column("review_ends_at")
    .where(sql<boolean>`frozen_at is null`)
    .execute();

  await table("tournament_rounds").addColumn("status", "text").execute();
  await sql`update tournament_rounds set status = (select status from sessions where id = session_id)`.execute(
    db,
  );
  await db.schema
    .createIndex("tournament_rounds_pending")
    .on("tournament_rounds")
    .column("tournament_id")
    .where(sql<boolean>`status = 'held' or (status = 'accepted') = (score is null)`)
    .execute();

  // A day's deal can be withdrawn, and SQLite cannot make a column optional in place.
  await table("dailies").renameColumn("deal", "required_deal").execute();
  await table("dailies").addColumn("deal", "text").execute();
  await sql`update dailies set deal = required_deal`.execute(db);
  await table("dailies").dropColumn("required_deal").execute();
};
