import { setImmediate as nextTurn } from "node:timers/promises";
import { expressionBuilder } from "kysely";
import type { Core } from "../core.ts";
import type { Tx } from "../database/store.ts";
import type { Tables } from "../database/tables.ts";
import type { Ledger } from "../results/ledger.ts";
import { lockTournament } from "./rows.ts";

/** More than end at once on any likely schedule. The rest wait for the next turn. */
const FREEZE_BATCH = 100;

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
export async function endNow({ store, clock }: Core, tx: Tx, id: string): Promise<void> {
  const { starts_at, ends_at } = await lockTournament(store, tx, id);
  const now = clock.now();
  if (ends_at <= now) return;
  await tx.db
    .updateTable("tournaments")
    .set({ starts_at: Math.min(starts_at, now), ends_at: now })
    .where("id", "=", id)
    .execute();
}

/**
 * Makes final the standings of tournaments that have ended and have no round open. The board is
 * ranked already, so freezing one sets one field, however many entered.
 */
export async function freezeEnded(
  { store, clock }: Pick<Core, "store" | "clock">,
  ledger: Pick<Ledger, "transaction">,
): Promise<void> {
  const ended = await store.db
    .selectFrom("tournaments")
    .select("id")
    .where("frozen_at", "is", null)
    .where("ends_at", "<=", clock.now())
    .where(NO_OPEN_ROUND)
    .orderBy("ends_at")
    .limit(FREEZE_BATCH)
    .execute();
  for (const { id } of ended) {
    // The ledger keeps corrections out, and the lock waits for a round that is just being stored.
    await ledger.transaction(async (tx) => {
      await lockTournament(store, tx, id);
      await tx.db
        .updateTable("tournaments")
        .set({ frozen_at: clock.now() })
        .where("id", "=", id)
        .where("frozen_at", "is", null)
        .where(NO_OPEN_ROUND)
        .execute();
    });
    await nextTurn();
  }
}
