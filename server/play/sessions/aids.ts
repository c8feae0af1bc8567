import { extraTimeMs, withOneMore } from "../../../shared/session/boosters.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { countsOf } from "./row.ts";
import type { SessionRow } from "./tables.ts";

/** Counts a hint before it is given. Asking again at the same position counts nothing more. */
export async function recordHint(db: Db, sessionId: string, seq: number): Promise<void> {
  await db
    .updateTable("sessions")
    .set((eb) => ({ hints: eb("hints", "+", 1), hinted_seq: seq }))
    .where("id", "=", sessionId)
    .where("hinted_seq", "<", seq)
    .where("status", "is", null)
    .execute();
}

/** Hints are given by any node, so a session's owner has to ask. */
export async function hintsGiven(db: Db, sessionId: string): Promise<number> {
  const row = await db.selectFrom("sessions").select("hints").where("id", "=", sessionId).executeTakeFirst();
  return row?.hints ?? 0;
}

/**
 * Counts a booster, and moves the deadline for extra time, if `pay` succeeds. It locks the session as a
 * claim does, so a new owner either finds the whole transaction or makes this throw.
 */
export async function recordBooster(
  { db }: Tx,
  { id, owner }: Pick<SessionRow, "id" | "owner">,
  booster: string,
  pay: () => Promise<boolean>,
): Promise<boolean> {
  const { boosters_used, deadline } = await db
    .selectFrom("sessions")
    .select(["boosters_used", "deadline"])
    .where("id", "=", id)
    .where("owner", "=", owner)
    .where("status", "is", null)
    .forUpdate()
    .executeTakeFirstOrThrow(() => new Error("The session has moved to another owner."));
  if (!(await pay())) return false;
  await db
    .updateTable("sessions")
    .set({
      boosters_used: JSON.stringify(withOneMore(countsOf(boosters_used), booster)),
      deadline: deadline === null ? null : deadline + extraTimeMs({ [booster]: 1 }),
    })
    .where("id", "=", id)
    .execute();
  return true;
}
