import { sql } from "kysely";
import type { LogEntry } from "../../../shared/session/session.ts";
import { keysAndValues } from "../../platform/database/dialect.ts";
import type { Db, Store, Tx } from "../../platform/database/store.ts";
import type { Share } from "../../platform/pacing/fair-share.ts";
import { inBatches, pace, paced } from "../../platform/pacing/pace.ts";
import type { SessionRow } from "../sessions/tables.ts";
import { JournalIndex, logText, parseLog } from "./log-text.ts";

/** A row may hold hundreds of actions. The size is fixed, since this work must keep up however busy the node is. */
const JOURNAL_ROWS_PER_BATCH = 100;

/**
 * A session's committed log, and the lines of it that are still in a journal. The journal is read
 * first: a line leaves it only after reaching the chunks, so one of the two reads has it. The session
 * may also finish meanwhile, which empties its chunks, so its row is read again with them.
 */
export async function readLog(db: Db, row: SessionRow): Promise<{ log: LogEntry[]; journalled: string }> {
  if (row.log !== null) return { log: parseLog(row.log), journalled: "" };
  const journal = new JournalIndex();
  if (row.hosted) {
    // An underscore in an id is a wildcard to LIKE, which only lets more rows through.
    const rows = await db
      .selectFrom("journal")
      .select("lines")
      .where("node", "=", row.node)
      .where("lines", "like", `%${row.id}%`)
      .execute();
    for (const { lines } of rows) journal.add(lines);
  }
  const journalled = journal.linesOf(row.id);
  const chunks = await db
    .selectFrom("sessions")
    .leftJoin("log_chunks", "log_chunks.session_id", "sessions.id")
    .select((eb) => eb.fn.coalesce("sessions.log", "log_chunks.lines").as("lines"))
    .where("sessions.id", "=", row.id)
    .execute();
  return { log: parseLog(chunks.map(({ lines }) => lines ?? "").join("") + journalled), journalled };
}

/**
 * Stores a session's latest action outside the journal. The whole log goes with it, or a reader that had
 * just read the journal could find this action without the one before it.
 */
export async function replaceChunks({ db }: Tx, sessionId: string, log: readonly LogEntry[]): Promise<void> {
  await db.deleteFrom("log_chunks").where("session_id", "=", sessionId).execute();
  await db
    .insertInto("log_chunks")
    .values({ session_id: sessionId, lines: logText(log) })
    .execute();
}

/** Moves what a node has journalled so far into its sessions' chunks. Safe to interrupt and to repeat. */
export async function sortOutJournal(store: Store, node: string, share: Share): Promise<void> {
  const journal = new JournalIndex();
  const batchEnds: number[] = [];
  for (;;) {
    const rows = await store.db
      .selectFrom("journal")
      .select(["id", "lines"])
      .where("node", "=", node)
      .where("id", ">", batchEnds.at(-1) ?? 0)
      .orderBy("id")
      .limit(JOURNAL_ROWS_PER_BATCH)
      .execute();
    for await (const { lines } of paced(rows, share)) journal.add(lines);
    if (rows.length > 0) batchEnds.push(rows.at(-1)!.id);
    if (rows.length < JOURNAL_ROWS_PER_BATCH) break;
    await pace(share);
  }

  for (const ids of inBatches(inOrder(journal.sessionIds))) {
    await appendChunks(
      store,
      ids.map((id) => [id, journal.linesOf(id)]),
    );
    await pace(share);
  }
  for (const last of batchEnds) {
    await store.db.deleteFrom("journal").where("node", "=", node).where("id", "<=", last).execute();
    await pace(share);
  }
}

/**
 * Neighbouring ids share the pages of an index, so a batch of them has far fewer pages to write. They are sorted a
 * first letter at a time, since 40,000 at once would hold up play.
 */
function* inOrder(ids: readonly string[]): Generator<string> {
  for (const group of Map.groupBy(ids, (id) => id[0]).values()) yield* group.sort();
}

/** Passes over sessions that have finished, whose rows hold their whole logs. */
async function appendChunks({ db }: Store, chunks: readonly [string, string][]): Promise<void> {
  await sql`
    insert into log_chunks (session_id, lines)
    select pair.key, pair.value from ${keysAndValues(db, chunks)} as pair
    where exists (select 1 from sessions where sessions.id = pair.key and sessions.finished_at is null)
  `.execute(db);
}

/** For sessions whose rows now hold their whole logs. */
export async function deleteChunks(db: Db, sessionIds: readonly string[]): Promise<void> {
  await db.deleteFrom("log_chunks").where("session_id", "in", sessionIds).execute();
}

/** As `readLog`, for a new owner, who will not look in the previous one's journal again. */
export async function takeLog(db: Db, row: SessionRow): Promise<LogEntry[]> {
  const { log, journalled } = await readLog(db, row);
  if (journalled !== "")
    await db.insertInto("log_chunks").values({ session_id: row.id, lines: journalled }).execute();
  return log;
}
