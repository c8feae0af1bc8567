import { sql } from "kysely";
import { greatest, least } from "../../platform/database/dialect.ts";
import type { Db } from "../../platform/database/store.ts";
import { BATCH_ROWS, inBatches, pace } from "../../platform/pacing/pace.ts";
import { MAX_REFUND_MS } from "./game-clock.ts";
import { modeHas } from "./mode-conditions.ts";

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
