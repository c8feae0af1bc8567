// The segments of a studio's users who have not signed in yet, and so have no account.
import { lock } from "../../platform/database/dialect.ts";
import type { Tx } from "../../platform/database/store.ts";
import type { Calendar } from "../../platform/time/calendar.ts";
import { storeSegment } from "./segments.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    waiting_segments: { external_id: string; segment: string; stated_at: number };
  }
}

/** So that of a segment and a first sign-in that come together, the later one sees the other. */
function lockUser({ db }: Tx, userId: string): Promise<void> {
  return lock(db, "name", `user ${userId}`);
}

/** Gives the user's player instead, if they have one. */
export async function leaveSegmentFor(
  tx: Tx,
  userId: string,
  segment: string | null,
  at: number,
): Promise<string | null> {
  const { db } = tx;
  await lockUser(tx, userId);
  const player = await db
    .selectFrom("players")
    .select("id")
    .where("external_id", "=", userId)
    .executeTakeFirst();
  if (player !== undefined) return player.id;
  await db.deleteFrom("waiting_segments").where("external_id", "=", userId).execute();
  if (segment !== null)
    await db.insertInto("waiting_segments").values({ external_id: userId, segment, stated_at: at }).execute();
  return null;
}

/** In the transaction that makes the user's account. */
export async function takeWaitingSegment(
  tx: Tx,
  calendar: Calendar,
  { playerId, userId, now }: { playerId: string; userId: string; now: number },
): Promise<void> {
  await lockUser(tx, userId);
  const waiting = await tx.db
    .deleteFrom("waiting_segments")
    .where("external_id", "=", userId)
    .returningAll()
    .executeTakeFirst();
  if (waiting === undefined) return;
  await storeSegment(tx.db, calendar, [], {
    playerId,
    segment: waiting.segment,
    statedAt: waiting.stated_at,
    now,
  });
}
