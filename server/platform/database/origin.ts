import type Database from "better-sqlite3";
import { sql } from "kysely";
import { isShared } from "./dialect.ts";
import type { Db } from "./store.ts";

/**
 * Whether a database is the `original`, or a copy that another may have run ahead of: one `restored`
 * from a backup, or the SQLite file that was left behind when its data `moved` to Postgres.
 */
export type Origin = "original" | "restored" | "moved";

/** Kept among the secrets, since a backup of any age has that table. */
const NAME = "origin";
const SOURCE = "backed-up-from";

/**
 * Postgres keeps with each row the number of the transaction that wrote it. An original's mark is that
 * number, so the two differ once the row has been loaded from a dump, and after no vacuum or failover.
 */
const THIS_TRANSACTION = sql<string>`(txid_current() % 4294967296)::text`;

export async function originOf(db: Db): Promise<Origin> {
  const intact = isShared(db) ? sql<string>`xmin::text` : sql<string>`'original'`;
  const mark = await db
    .selectFrom("secrets")
    .select(["value", intact.as("intact")])
    .where("name", "=", NAME)
    .executeTakeFirst();
  if (mark === undefined || mark.value === mark.intact) return "original";
  return mark.value === "moved" ? "moved" : "restored";
}

export async function markOrigin(db: Db, origin: Origin): Promise<void> {
  const value = isShared(db) && origin === "original" ? THIS_TRANSACTION : origin;
  await db
    .insertInto("secrets")
    .values({ name: NAME, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}

/** As `markOrigin`, for a SQLite file that is to stay at its own schema. */
export function markFile(database: Database.Database, origin: Origin): void {
  putInFile(database, NAME, origin);
}

/** Has a backup name the folder that it is made from. */
export function noteSource(backup: Database.Database, folder: string): void {
  putInFile(backup, SOURCE, folder);
}

/** Reads that name and removes it. The first release's backups have none. */
export function takeSource(restored: Database.Database): string | undefined {
  return restored
    .prepare<[string], string>("delete from secrets where name = ? returning value")
    .pluck()
    .get(SOURCE);
}

function putInFile(database: Database.Database, name: string, value: string): void {
  database.prepare("insert or replace into secrets (name, value) values (?, ?)").run(name, value);
}
