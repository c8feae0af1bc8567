import type { Kysely } from "kysely";
import { StartupError } from "../settings.ts";
import { lock } from "./dialect.ts";
import { MIGRATIONS } from "./migrations/list.ts";
import type { Db, Dialect } from "./store.ts";

declare module "./tables.ts" {
  interface Tables {
    migrations: { version: number };
  }
}

/**
 * Applies the missing migrations in one transaction. Kysely's Migrator uses none on SQLite, where
 * a crash part-way would then leave a database that can never start.
 */
export async function migrate(db: Db, dialect: Dialect): Promise<void> {
  await db.transaction().execute(async (tx) => {
    await lock(tx, "migration");
    await tx.schema
      .createTable("migrations")
      .ifNotExists()
      .addColumn("version", "integer", (column) => column.primaryKey())
      .execute();
    const applied = (await tx.selectFrom("migrations").select("version").execute()).length;
    if (applied > MIGRATIONS.length) {
      throw new StartupError(
        `The database is from a newer Fairdeal (schema ${applied}; this one knows ${MIGRATIONS.length}). It was left as it is.`,
      );
    }
    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index < applied) continue;
      await migration(tx as unknown as Kysely<unknown>, dialect);
      await tx
        .insertInto("migrations")
        .values({ version: index + 1 })
        .execute();
    }
  });
}
