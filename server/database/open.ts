import { Kysely } from "kysely";
import type { Logger } from "pino";
import type { Settings } from "../settings.ts";
import { migrate } from "./migrate.ts";
import { postgresDialect } from "./postgres.ts";
import { sqliteDialect } from "./sqlite.ts";
import { Store } from "./store.ts";
import type { Tables } from "./tables.ts";

/** Opens the database that the settings name, and brings it up to date. */
export async function openStore(
  { databaseUrl, data }: Pick<Settings, "databaseUrl" | "data">,
  log: Logger,
): Promise<Store> {
  const dialect = databaseUrl ? postgresDialect(databaseUrl, log) : sqliteDialect(data);
  const store = new Store(new Kysely<Tables>({ dialect }), databaseUrl ? "postgres" : "sqlite");
  try {
    await migrate(store);
  } catch (error) {
    await store.db.destroy();
    throw error;
  }
  return store;
}
