// The ledger's one order. Entries are numbered without gaps, and none ever appears behind one that has been read.
import { sql } from "kysely";
import { hasOneWriter, lock } from "../../platform/database/dialect.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { BATCH_ROWS, inBatches } from "../../platform/pacing/pace.ts";
import type { Unnumbered } from "./tables.ts";

const insertPending: HotQuery<{ batch: Unnumbered[] }, unknown> = (db, { batch }) =>
  db.insertInto("ledger_pending").values(batch);

const insertNumbered: HotQuery<{ batch: (Unnumbered & { entry: number })[] }, unknown> = (db, { batch }) =>
  db.insertInto("ledger").values(batch);

const highestNumber: HotQuery<object, { last: number }> = () =>
  sql`select coalesce(max(entry), 0) as last from ledger`;

/** Writers that took numbers would have to commit in turn. Where there are several, they leave that to the readers. */
export async function append({ db }: Tx, entries: readonly Unnumbered[]): Promise<void> {
  for (const batch of inBatches(entries)) {
    if (hasOneWriter(db)) await storeNumbered(db, batch);
    else await rowsOf(db, insertPending, { batch });
  }
}

/** Numbers all that was committed before the call, and gives the last number: zero while the ledger is empty. */
export async function lastEntry(db: Db): Promise<number> {
  const { newest } = await db
    .selectFrom("ledger_pending")
    .select(({ fn }) => fn.max<number | null>("id").as("newest"))
    .executeTakeFirstOrThrow();
  if (newest !== null) {
    const step = (tx: Db): Promise<boolean> => numberPending(tx, newest);
    while (await (db.isTransaction ? step(db) : db.transaction().execute(step)));
  }
  return lastNumber(db);
}

/** An entry that waited for another's locks has a higher id, so it gets a higher number. Gives whether there may be more. */
async function numberPending(db: Db, newest: number): Promise<boolean> {
  await lock(db, "numbering");
  const oldest = db.selectFrom("ledger_pending").select("id").where("id", "<=", newest).orderBy("id");
  const rows = await db
    .deleteFrom("ledger_pending")
    .where("id", "in", oldest.limit(BATCH_ROWS))
    .returningAll()
    .execute();
  const entries = rows.sort((a, b) => a.id - b.id).map(({ id: _id, ...entry }) => entry);
  if (entries.length > 0) await storeNumbered(db, entries);
  return rows.length === BATCH_ROWS;
}

async function storeNumbered(db: Db, entries: readonly Unnumbered[]): Promise<void> {
  const first = (await lastNumber(db)) + 1;
  await rowsOf(db, insertNumbered, {
    batch: entries.map((entry, index) => ({ ...entry, entry: first + index })),
  });
}

/** As `lastEntry`, but leaves what has no number yet as it is. */
export async function lastNumber(db: Db): Promise<number> {
  return (await rowsOf(db, highestNumber, {}))[0]!.last;
}

/**
 * The players with an entry after a given one, numbered or not. What was worked out since then for any other
 * still holds, if `tx` has their key.
 */
export async function playersChangedAfter({ db }: Tx, entry: number): Promise<Set<string>> {
  const { rows } = await sql<{ player: string | null }>`
    select (select player_id from sessions where id = later.session_id) as player from (
      select session_id from ledger where entry > ${entry} union all select session_id from ledger_pending
    ) as later`.execute(db);
  return new Set(rows.flatMap(({ player }) => player ?? []));
}
