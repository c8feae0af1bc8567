import { sql } from "kysely";
import { primary, required, serial } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const pendingEntries: Migration = async (db, dialect) => {
  const { schema } = db;
  await schema
    .createTable("ledger_pending")
    .addColumn("id", serial(dialect), primary)
    .addColumn("session_id", "text")
    .addColumn("outcome_id", "bigint")
    .addColumn("status", "text", required)
    .addColumn("previous_status", "text")
    .addColumn("recorded_at", "bigint", required)
    .execute();

  // An outcome's entry has no session. SQLite can allow that only in a new table.
  if (dialect === "postgres") {
    await sql`alter table ledger alter column session_id drop not null`.execute(db);
  } else {
    await schema.alterTable("ledger").renameTo("old_ledger").execute();
    await schema
      .createTable("ledger")
      .addColumn("entry", "integer", primary)
      .addColumn("session_id", "text", (column) => column.references("sessions.id"))
      .addColumn("status", "text", required)
      .addColumn("previous_status", "text")
      .addColumn("recorded_at", "bigint", required)
      .execute();
    await sql`insert into ledger select * from old_ledger`.execute(db);
    await schema.dropTable("old_ledger").execute();
    await schema.createIndex("ledger_session").on("ledger").column("session_id").execute();
    await schema
      .createIndex("ledger_recalls")
      .on("ledger")
      .columns(["session_id", "entry"])
      .where(sql<boolean>`status = 'held' and previous_status = 'accepted'`)
      .execute();
  }
  await schema.alterTable("ledger").addColumn("outcome_id", "bigint").execute();
};
