import { sql } from "kysely";
import type { Db } from "../../platform/database/store.ts";
import { HOUR_MS } from "../../platform/time/durations.ts";

/** How much of a session the analytics have counted: the values of its `counted` column. */
export const COUNTED = { nothing: 0, start: 1, ending: 2 } as const;

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
export const UNCOUNTED = sql<boolean>`(counted = 0 or (counted = 1 and finished_at is not null))`;

/** With summer time. */
const LONGEST_DAY_MS = 25 * HOUR_MS;

/**
 * Sessions that started from this time on must not be deleted yet. Counting one looks at its player's others of
 * the same day, to count the player once.
 */
export async function neededForCountingFrom(db: Db): Promise<number> {
  const next = await db
    .selectFrom("sessions")
    .select("started_at")
    .where(UNCOUNTED)
    .orderBy("started_at")
    .limit(1)
    .executeTakeFirst();
  return (next?.started_at ?? Infinity) - LONGEST_DAY_MS;
}
