import type Database from "better-sqlite3";
import { sql } from "kysely";
import { pino } from "pino";
import { openStore } from "../../platform/database/open.ts";
import { markFile, markOrigin, originOf } from "../../platform/database/origin.ts";
import { patientPostgres } from "../../platform/database/postgres.ts";
import { lockFolder } from "../../platform/database/sqlite.ts";
import type { Db } from "../../platform/database/store.ts";
import { StartupError } from "../../platform/settings.ts";
import { openExisting } from "./backup.ts";

const ROWS_PER_INSERT = 1000;

/** Copies a stopped server's SQLite database into an empty Postgres one, in one transaction. Gives the rows copied. */
export async function moveToPostgres(data: string, databaseUrl: string): Promise<number> {
  const source = openExisting(data);
  const unlock = lockFolder(data);
  const target = patientPostgres(databaseUrl);
  try {
    if (!unlock)
      throw new StartupError(`A server is using ${data}. Stop it first, so that nothing is left behind.`);
    // Opening migrates, so both have the same schema.
    const quiet = pino({ enabled: false });
    const folder = await openStore({ data, databaseUrl: undefined }, quiet);
    const origin = await originOf(folder.db).finally(() => folder.close());
    await (await openStore({ data, databaseUrl }, quiet)).close();
    // In order of creation, in which a table follows those that it refers to.
    const tables = source
      .prepare(
        "select name from sqlite_schema where type = 'table' and name not like 'sqlite%' and name <> 'migrations' order by rowid",
      )
      .pluck()
      .all() as string[];
    return await target.transaction().execute(async (tx) => {
      // Every server stores a secret when it first starts.
      if (await tx.selectFrom("secrets").select("name").executeTakeFirst()) {
        throw new StartupError("That Postgres database is in use by Fairdeal already. Nothing was copied.");
      }
      let rows = 0;
      for (const table of tables) rows += await copyTable(source, tx, table);
      // Data that has moved before is as far behind as a backup.
      await markOrigin(tx, origin === "original" ? "original" : "restored");
      // Before the commit, so that no crash leaves two originals.
      markFile(source, "moved");
      return rows;
    });
  } finally {
    source.close();
    unlock?.();
    await target.destroy();
  }
}

async function copyTable(source: Database.Database, target: Db, name: string): Promise<number> {
  const table = sql.table(name);
  // A migration may have put a first row there.
  await sql`delete from ${table}`.execute(target);

  let count = 0;
  let batch: unknown[] = [];
  async function insert(): Promise<void> {
    await sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${JSON.stringify(batch)}::json)`.execute(
      target,
    );
    count += batch.length;
    batch = [];
  }
  for (const row of source.prepare(`select * from "${name}"`).iterate()) {
    if (batch.push(row) === ROWS_PER_INSERT) await insert();
  }
  await insert();

  const { rows: serials } = await sql<{ column_name: string }>`
    select column_name from information_schema.columns
    where table_schema = current_schema() and table_name = ${name} and column_default like 'nextval%'`.execute(
    target,
  );
  for (const { column_name: column } of serials) {
    await sql`select setval(pg_get_serial_sequence(${name}, ${column}), max(${sql.ref(column)})) from ${table}`.execute(
      target,
    );
  }
  return count;
}
