import { sql } from "kysely";
import { greatest, least } from "../../platform/database/dialect.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import { listed } from "../../platform/database/lists.ts";
import type { Db } from "../../platform/database/store.ts";
import { BATCH_ROWS, inBatches, pace } from "../../platform/pacing/pace.ts";
import { UNCOUNTED } from "./counted.ts";
import { MAX_REFUND_MS } from "./game-clock.ts";
import { modeHas, modeLacks } from "./mode-conditions.ts";
import { packReceipt } from "./packed-receipt.ts";
import type { FinishedRow } from "./row.ts";
import type { SessionRow } from "./tables.ts";

// Every change that another folder may make to the `sessions` table.

/** From `at`, the seeds and replays of a contest's sessions may be shown. Call it once nobody can play its deals. */
export async function openDeals(db: Db, contestId: string, at: number): Promise<void> {
  const sealed = db
    .selectFrom("sessions")
    .select("id")
    .where("contest_id", "=", contestId)
    .where("opens_at", "is", null)
    .limit(BATCH_ROWS);
  const batch = db.updateTable("sessions").set({ opens_at: at }).where("id", "in", sealed);
  while (Number((await batch.executeTakeFirstOrThrow()).numUpdatedRows) === BATCH_ROWS) await pace();
}

/**
 * The sessions whose deadlines an outage moves, as their index has it: timed ones that are competitive or were
 * being played. Abandoned practice, of which there may be any amount, costs a recovery nothing.
 */
const REFUNDABLE = sql<boolean>`finished_at is null and deadline is not null and (hosted = 1 or ${modeHas("competitive")})`;

/** Moves a dead node's sessions to another, and gives them back the time that it was out. Gives how many. */
export async function adoptSessions(
  db: Db,
  { from, to, now, outageMs }: { from: string; to: string; now: number; outageMs: number },
): Promise<number> {
  // Never more than a session's clock shows: it may have started after the last heartbeat.
  const played = sql`${now} - (started_at - skew_ms) - refunded_ms`;
  const allowed = sql`${MAX_REFUND_MS} - refunded_ms`;
  const refund = greatest(db, 0, least(db, sql`cast(${outageMs} as bigint)`, allowed, played));
  const { numUpdatedRows } = await db
    .updateTable("sessions")
    .set((eb) => ({
      node: to,
      owner: eb("owner", "+", 1),
      hosted: 0,
      refunded_ms: eb("refunded_ms", "+", refund),
      deadline: eb("deadline", "+", refund),
    }))
    .where("node", "=", from)
    .where(REFUNDABLE)
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}

/** For sessions that have left a node's memory and its journal, unless they have been claimed again since. */
export async function markUnhosted(
  db: Db,
  released: readonly { sessionId: string; owner: number }[],
): Promise<void> {
  for (const batch of inBatches(released)) {
    await db
      .updateTable("sessions")
      .set({ hosted: 0 })
      .where((eb) => eb.or(batch.map(({ sessionId, owner }) => eb.and({ id: sessionId, owner, hosted: 1 }))))
      .execute();
  }
}

/** The columns that settling writes. */
const ENDING = [
  "finished_at",
  "outcome",
  "reason",
  "score",
  "status",
  "moves",
  "undos",
  "elapsed_ms",
  "receipt",
  "log",
  "hosted",
  "hints",
] as const;

/** Open by its status and not by `finished_at`, or Postgres might go through the index of all open sessions. */
const storeEndings: HotQuery<
  { endings: Record<string, string | number | null>[] },
  Pick<SessionRow, "id" | "owner" | "holder">
> = (_db, { endings }) => sql`
  update sessions set stars = nullif(listed.stars, -1), ${sql.raw(ENDING.map((column) => `${column} = listed.${column}`).join(", "))}
  from ${listed(endings)} where id = claimed_id and owner = claimed_by and sessions.status is null
  returning id, owner, holder`;

/** Stores the endings of those that are still open under the same owner, and gives each of them as stored. */
export async function endSessions<Ending extends { readonly row: FinishedRow }>(
  db: Db,
  batch: readonly Ending[],
): Promise<Map<Ending, Ending>> {
  const claimOf = ({ id, owner }: Pick<SessionRow, "id" | "owner">): string => `${id} ${owner}`;
  const claims = Map.groupBy(batch, ({ row }) => claimOf(row));
  const firsts = Array.from(claims.values(), (repeats) => repeats[0]!);
  const endings = firsts.map(({ row }) => ({
    claimed_id: row.id,
    claimed_by: row.owner,
    // A list has no nulls among its numbers.
    stars: row.stars ?? -1,
    ...Object.fromEntries(ENDING.map((column) => [column, row[column]])),
    receipt: row.receipt && packReceipt(row.receipt),
  }));
  const rows = await rowsOf(db, storeEndings, { endings });
  const stored = new Map(rows.map((row) => [claimOf(row), row]));
  return new Map(
    firsts.flatMap((ended) => {
      const row = stored.get(claimOf(ended.row));
      return row ? [[ended, { ...ended, row: { ...ended.row, ...row } }]] : [];
    }),
  );
}

/** Only `Settlement` calls it, since a change of status must also be entered in the ledger. */
export async function changeStatus(
  db: Db,
  ids: readonly string[],
  { status, receipt }: Pick<FinishedRow, "status" | "receipt">,
): Promise<void> {
  await db
    .updateTable("sessions")
    .set({ status, receipt: receipt && packReceipt(receipt) })
    .where("id", "in", ids)
    .execute();
}

/** With receipts that do not name their player. */
export async function replaceReceipts(
  db: Db,
  signed: readonly { session: string; anonymous: string }[],
): Promise<void> {
  await db
    .updateTable("sessions")
    .from(listed(signed.map(({ session, anonymous }) => ({ session, anonymous: packReceipt(anonymous) }))))
    .set((eb) => ({ receipt: eb.ref("anonymous") }))
    .whereRef("id", "=", "session")
    // One that was voided meanwhile must stay without a receipt.
    .where("status", "=", "accepted")
    .execute();
}

/** Gives whether it has marked them all. It waits for none that play is writing to, and so cannot deadlock with it. */
export async function markCounted(db: Db, marks: readonly { id: string; mark: number }[]): Promise<boolean> {
  for (const [counted, group] of Map.groupBy(marks, ({ mark }) => mark)) {
    const ids = group.map(({ id }) => id);
    const free = db.selectFrom("sessions").select("id").where("id", "in", ids).forNoKeyUpdate().skipLocked();
    const marked = db.updateTable("sessions").set({ counted }).where("id", "in", free);
    if (Number((await marked.executeTakeFirstOrThrow()).numUpdatedRows) < ids.length) return false;
  }
  return true;
}

/** Recovery leaves a stopped node's untimed sessions as they were, so they may still be marked as hosted. */
const IN_NO_ROOM = sql<boolean>`(hosted = 0 or node not in (select id from nodes))`;

/** Deletes old sessions that are not competitive. Gives whether there may be more. */
export async function expirePractice(db: Db, startedBefore: number, most: number): Promise<boolean> {
  const old = db
    .selectFrom("sessions")
    .select("id")
    .where(modeLacks("competitive"))
    .where("started_at", "<", startedBefore)
    .where(IN_NO_ROOM)
    .limit(most);
  const { numDeletedRows } = await db
    .deleteFrom("sessions")
    .where("id", "in", old)
    // It may have ended a moment ago.
    .where(({ not }) => not(UNCOUNTED))
    .where(IN_NO_ROOM)
    .executeTakeFirstOrThrow();
  return Number(numDeletedRows) === most;
}
