import { expressionBuilder } from "kysely";
import type { Core } from "../../platform/core.ts";
import type { Store, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { BATCH_ROWS, pace } from "../../platform/pacing/pace.ts";
import { JUMP_MS } from "../../platform/time/cautious-clock.ts";
import type { Clock } from "../../platform/time/clock.ts";
import { HOUR_MS } from "../../platform/time/durations.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { FROM_THE_TOP, lockTournament } from "./rows.ts";

const tournament = expressionBuilder<Tables, "tournaments">();
const NO_OPEN_ROUND = tournament.not(
  tournament.exists(
    tournament
      .selectFrom("tournament_rounds")
      .select("tournament_id")
      .whereRef("tournament_id", "=", "tournaments.id")
      .where("finished_at", "is", null),
  ),
);

/** Moves the end to now, unless it has passed. One that had not started never will. */
export async function endNow({ clock }: Core, tx: Tx, id: string): Promise<void> {
  const { starts_at, ends_at } = await lockTournament(tx, id);
  const now = clock.now();
  if (ends_at <= now) return;
  // One that has opened lasts a millisecond at least, which tells it from one that is called off.
  const start = starts_at > now ? now : Math.min(starts_at, now - 1);
  await tx.db
    .updateTable("tournaments")
    .set({ starts_at: start, ends_at: now })
    .where("id", "=", id)
    .execute();
}

/** Takes back the closings of a server that started with its clock ahead, and so knew no better. */
export async function undoEarlyClosings({ store, clock }: Core): Promise<void> {
  await store.db
    .updateTable("tournaments")
    .set({ closed_at: null, review_ends_at: null })
    .where("frozen_at", "is", null)
    .where("review_ends_at", "is not", null)
    .where("closed_at", ">", clock.now() + JUMP_MS)
    .execute();
}

/** Begins the review window of each tournament that has ended and has no round open. */
export async function closeEnded({ store, cautiousClock, settings }: Core): Promise<void> {
  const ended = await store.db
    .selectFrom("tournaments")
    .select("id")
    .where("closed_at", "is", null)
    .where("ends_at", "<=", cautiousClock.now())
    .where(NO_OPEN_ROUND)
    .orderBy("ends_at")
    .limit(BATCH_ROWS)
    .execute();
  for (const { id } of ended) {
    await store.transaction(async (tx) => {
      // The lock waits for a round that is just being stored.
      await lockTournament(tx, id);
      const now = cautiousClock.now();
      await tx.db
        .updateTable("tournaments")
        .set({ closed_at: now, review_ends_at: now + Math.round(settings.tournamentReviewHours * HOUR_MS) })
        .where("id", "=", id)
        .where("closed_at", "is", null)
        .where(NO_OPEN_ROUND)
        .execute();
    });
    await pace();
  }
}

/**
 * Makes final the standings whose review window has passed. The board is ranked already, so freezing
 * one changes one row, however many entered.
 */
export async function freezeReviewed(
  { store, clock }: { store: Store; clock: Pick<Clock, "now"> },
  ledger: Pick<Ledger, "transaction">,
): Promise<void> {
  const now = clock.now();
  const reviewed = tournament("frozen_at", "is", null).and("review_ends_at", "<=", now);
  if (!(await store.db.selectFrom("tournaments").select("id").where(reviewed).limit(1).executeTakeFirst()))
    return;
  // The ledger keeps corrections out.
  await ledger.transaction(({ db }) =>
    db
      .updateTable("tournaments")
      .set({ frozen_at: now, unannounced: FROM_THE_TOP })
      .where(reviewed)
      .execute(),
  );
}
