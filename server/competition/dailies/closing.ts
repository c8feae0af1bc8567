import { sql } from "kysely";
import type { Core } from "../../platform/core.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { openDeals } from "../../play/sessions/writes.ts";
import type { DailyRow } from "./tables.ts";

/**
 * Publishes the seeds of the days whose time has come. The clock may be wrong, so that alone publishes
 * nothing: a day is first closed for good, at a moment when nobody is playing it.
 */
export async function closeEndedDays({ store, cautiousClock }: Core): Promise<void> {
  const due = await store.db
    .selectFrom("dailies")
    .select(["id", "opens_at"])
    .where(sql<boolean>`phase <> 'published'`)
    .where("opens_at", "<=", cautiousClock.now())
    .execute();
  for (const day of due) {
    if (await store.transaction((tx) => closeIfIdle(tx, day.id))) await publishReplays(store.db, day);
  }
}

/** Runs in the transaction that stores an attempt. Its lock makes a closing wait, and see that attempt. */
export async function assertNotClosed({ db }: Tx, id: string): Promise<void> {
  await db
    .selectFrom("dailies")
    .select("id")
    .where("id", "=", id)
    .where("phase", "=", "open")
    .forShare()
    .executeTakeFirstOrThrow(() => new ApiError("daily.closed"));
}

async function closeIfIdle({ db }: Tx, id: string): Promise<boolean> {
  await db.selectFrom("dailies").select("id").where("id", "=", id).forUpdate().execute();
  const open = await db
    .selectFrom("sessions")
    .select("id")
    .where("contest_id", "=", id)
    .where("finished_at", "is", null)
    .limit(1)
    .executeTakeFirst();
  if (open !== undefined) return false;
  await db.updateTable("dailies").set({ phase: "closed" }).where("id", "=", id).execute();
  return true;
}

async function publishReplays(db: Db, { id, opens_at }: Pick<DailyRow, "id" | "opens_at">): Promise<void> {
  await openDeals(db, id, opens_at);
  await db.updateTable("dailies").set({ phase: "published" }).where("id", "=", id).execute();
}
