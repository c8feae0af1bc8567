import { Kysely } from "kysely";
import type { Logger } from "pino";
import { StartupError } from "../settings.ts";
import type { Settings } from "../settings.ts";
import { lockFolder } from "./folder-lock.ts";
import { migrate } from "./migrate.ts";
import { isOutage } from "./outage.ts";
import { patientPostgres, postgresLine, postgresPool } from "./postgres.ts";
import { connectSqlite } from "./sqlite.ts";
import { Store } from "./store.ts";
import type { LineOpener } from "./store.ts";
import type { Tables } from "./tables.ts";

/** Postgres's codes for a refused login, an unknown database and a missing privilege. */
const REFUSAL_CODE = /^(28|3D000|42501)/;

/** Opens the database that the settings name, and brings it up to date. */
export function openStore(
  { databaseUrl, data }: Pick<Settings, "databaseUrl" | "data">,
  log: Logger,
): Promise<Store> {
  return databaseUrl ? openPostgres(databaseUrl, log) : openSqlite(data);
}

async function openPostgres(url: string, log: Logger): Promise<Store> {
  const db = patientPostgres(url);
  try {
    await migrate(db, "postgres");
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (!isOutage(error) && !REFUSAL_CODE.test(code)) throw error;
    throw new StartupError(
      `DATABASE_URL: cannot use the Postgres at ${new URL(url).host} (${message || code}).`,
    );
  } finally {
    await db.destroy();
  }
  return new Store(postgresPool(url, log), "postgres", (onLost) => postgresLine(url, onLost));
}

async function openSqlite(folder: string): Promise<Store> {
  const { dialect, shortcut } = connectSqlite(folder);
  const db = new Kysely<Tables>({ dialect });
  try {
    await migrate(db, "sqlite");
  } catch (error) {
    await db.destroy();
    throw error;
  }
  const openLine: LineOpener = async () => {
    const unlock = lockFolder(folder);
    return unlock && { db, close: async () => unlock() };
  };
  return new Store(db, "sqlite", openLine, shortcut);
}
