import { sql } from "kysely";
import { deleteIdleGuests } from "../../accounts/players.ts";
import { dayOf } from "../../accounts/row.ts";
import { IS_GUEST } from "../../accounts/tables.ts";
import type { Core } from "../../platform/core.ts";
import type { Db } from "../../platform/database/store.ts";
import { batchSizes } from "../../platform/pacing/pace.ts";
import { DAY_MS, HOUR_MS } from "../../platform/time/durations.ts";
import { neededForCountingFrom } from "../../play/sessions/counted.ts";
import { expirePractice } from "../../play/sessions/writes.ts";

const EVERY_MS = HOUR_MS;
/** Leaves a long backlog to later runs, so that a shutdown does not wait for it. */
const LONGEST_RUN_MS = 3000;

/** Deletes old practice sessions and unused guests. Results outside practice, and their players, stay. */
export function scheduleExpiry({ jobs, store: { db }, clock, cautiousClock, settings }: Core): void {
  let guestsFrom = FIRST_GUEST;
  let dueAt = -Infinity;
  jobs.add({
    name: "expiry",
    everyMs: LONGEST_RUN_MS * 10,
    shared: true,
    async run() {
      const began = clock.monotonic();
      if (began < dueAt) return;
      const now = cautiousClock.now();
      const expiredBefore = Math.min(now - settings.practiceDays * DAY_MS, await neededForCountingFrom(db));
      const stopAt = performance.now() + LONGEST_RUN_MS;
      for await (const size of batchSizes()) {
        if (performance.now() > stopAt) return;
        if (await expirePractice(db, expiredBefore, size)) continue;
        const next = await expireGuests(db, dayOf(now) - settings.guestDays, guestsFrom, size);
        guestsFrom = next ?? FIRST_GUEST;
        if (next === null) return void (dueAt = began + EVERY_MS);
      }
    },
  });
}

interface GuestCursor {
  readonly seen_day: number;
  readonly id: string;
}

const FIRST_GUEST: GuestCursor = { seen_day: -1, id: "" };

/** Looks at one batch of idle guests, and gives where the next begins, if there is one. */
async function expireGuests(
  db: Db,
  seenBefore: number,
  after: GuestCursor,
  most: number,
): Promise<GuestCursor | null> {
  const idle = await db
    .selectFrom("players")
    .select(["seen_day", "id"])
    .where(IS_GUEST)
    .where("seen_day", "<", seenBefore)
    .where(sql<boolean>`(seen_day, id) > (${after.seen_day}, ${after.id})`)
    .orderBy("seen_day")
    .orderBy("id")
    .limit(most)
    .execute();
  if (idle.length === 0) return null;
  const ids = idle.map(({ id }) => id);
  await deleteIdleGuests(db, ids, seenBefore, ({ eb, and, not, exists, selectFrom }) =>
    and([
      eb("plays_offline", "=", 0),
      not(exists(selectFrom("sessions").select("id").whereRef("player_id", "=", "players.id"))),
      // A guest who was granted boosters may have paid for them.
      not(exists(selectFrom("booster_balances").select("wallet").whereRef("wallet", "=", "players.id"))),
    ]),
  );
  return idle.at(-1)!;
}
