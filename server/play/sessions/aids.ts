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

type Boostable = Pick<SessionRow, "id" | "boosters_used" | "deadline">;

/** Takes the lock that a claim takes, so a new owner either finds the whole transaction or makes this throw. */
export function lockAsOwner({ db }: Tx, { id, owner }: Pick<SessionRow, "id" | "owner">): Promise<Boostable> {
  return db
    .selectFrom("sessions")
    .select(["id", "boosters_used", "deadline"])
    .where("id", "=", id)
    .where("owner", "=", owner)
    .where("status", "is", null)
    .forUpdate()
    .executeTakeFirstOrThrow(() => new Error("The session has moved to another owner."));
}

/** Counts a booster in a locked session, and moves its deadline for extra time. */
export async function recordBooster(
  { db }: Tx,
  { id, boosters_used, deadline }: Boostable,
  booster: string,
): Promise<void> {
  await db
    .updateTable("sessions")
    .set({
      boosters_used: JSON.stringify(withOneMore(countsOf(boosters_used), booster)),
      deadline: deadline === null ? null : deadline + extraTimeMs({ [booster]: 1 }),
    })
    .where("id", "=", id)
    .execute();
}
