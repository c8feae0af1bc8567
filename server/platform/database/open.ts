import Database from "better-sqlite3";
import { Kysely, sql } from "kysely";
import pg from "pg";
import type { Logger } from "pino";
import { StartupError } from "../settings.ts";
import type { Settings } from "../settings.ts";
import { migrate } from "./migrate.ts";
import { isOutage } from "./outage.ts";
import { connectPostgres, patientPostgres, requireSessions } from "./postgres.ts";
import { cannotUseDatabase } from "./remedies.ts";
import { connectSqlite, lockFolder } from "./sqlite.ts";
import { Store } from "./store.ts";
import type { ConnectionOpener } from "./store.ts";
import type { Tables } from "./tables.ts";

type Location = Pick<Settings, "databaseUrl" | "data">;

/** Opens the database that the settings name, and brings it up to date. */
export async function openStore(location: Location, log: Logger): Promise<Store> {
  const { databaseUrl, data } = location;
  try {
    return await (databaseUrl ? openPostgres(databaseUrl, log) : openSqlite(data));
  } catch (error) {
    throw error instanceof StartupError ? error : cannotUseDatabase(location, error);
  }
}

/** For a failure while a server starts or a command runs: the database's own is put plainly, any other is kept. */
export function explained(location: Location, error: unknown): unknown {
  const isDatabases =
    isOutage(error) || error instanceof pg.DatabaseError || error instanceof Database.SqliteError;
  return isDatabases ? cannotUseDatabase(location, error) : error;
}

async function openPostgres(url: string, log: Logger): Promise<Store> {
  await requireSessions(url);
  const patient = patientPostgres(url);
  await migrate(patient, "postgres").finally(() => patient.destroy());
  const { db, openOwn } = connectPostgres(url, log);
  return new Store(db, openOwn);
}

async function openSqlite(folder: string): Promise<Store> {
  const db = new Kysely<Tables>({ dialect: connectSqlite(folder) });
  try {
    await migrate(db, "sqlite");
    // Or a statement that changes many pages opens a file for its undoing. Only now, since a migration may sort a table.
    await sql`pragma temp_store = memory`.execute(db);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  const openOwn: ConnectionOpener = async () => {
    const unlock = lockFolder(folder);
    return unlock && { db, close: async () => unlock() };
  };
  return new Store(db, openOwn);
}
