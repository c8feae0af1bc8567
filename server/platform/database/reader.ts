import { Kysely } from "kysely";
import type { Settings } from "../settings.ts";
import { patientPostgres } from "./postgres.ts";
import { readSqlite } from "./sqlite.ts";
import type { Db } from "./store.ts";

export type Location = Pick<Settings, "databaseUrl" | "data">;

/** A connection of its own to a database as it is, which is neither created nor migrated. Destroy it afterwards. */
export function openReader({ databaseUrl, data }: Location): Db {
  return databaseUrl ? patientPostgres(databaseUrl) : new Kysely({ dialect: readSqlite(data) });
}

/** Reads the database as it stands at one moment, however long that takes. Writers do not wait for it. */
export async function* inSnapshot<Item>(
  location: Location,
  read: (db: Db) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  const reader = openReader(location);
  try {
    const snapshot = await reader.startTransaction().setIsolationLevel("repeatable read").execute();
    try {
      yield* read(snapshot);
    } finally {
      await snapshot.rollback().execute();
    }
  } finally {
    await reader.destroy();
  }
}
