// Tells the studio's back end of final places, from the top, in batches.
import type { Core } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import { batchSizes } from "../../platform/pacing/pace.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import { recordOutcomes } from "../../play/results/outcomes.ts";
import type { RankedTable } from "../boards/ranked-table.ts";
import { FROM_THE_TOP, lockTournament } from "./rows.ts";
import { tournamentBoard } from "./standings.ts";

/** Then the job ends, so that a large tournament does not hold up a shutdown. Its next run goes on. */
const MOST_BATCHES = 400;

export async function announcePlaces({ store, clock }: Core, table: RankedTable): Promise<void> {
  let batches = 0;
  for await (const size of batchSizes()) {
    const due = await store.db
      .selectFrom("tournaments")
      .select("id")
      .where("unannounced", "is not", null)
      .limit(1)
      .executeTakeFirst();
    if (due === undefined || ++batches > MOST_BATCHES) return;
    await store.transaction((tx) => announceSome(tx, table, due.id, size, clock.now()));
  }
}

async function announceSome(
  tx: Tx,
  table: RankedTable,
  id: string,
  limit: number,
  now: number,
): Promise<void> {
  // The lock keeps out another node's batch, and an amendment's commit.
  const { unannounced, schedule_id: scheduleId, game, preset } = await lockTournament(tx, id);
  if (unannounced === null) return;
  const cursor = unannounced === FROM_THE_TOP ? undefined : unannounced;
  const { entries, next } = await table.page(tx.db, tournamentBoard(id), { limit, cursor });
  const terms = { tournamentId: id, scheduleId, game, preset: presetNameOf(preset) };
  await recordOutcomes(
    tx,
    entries.map(({ playerId, rank, score }) => ({
      kind: "tournament",
      subject: id,
      playerId,
      value: { ...terms, place: rank, score },
    })),
    now,
  );
  await tx.db.updateTable("tournaments").set({ unannounced: next }).where("id", "=", id).execute();
}

/** After a change to final standings. `unplaced` are the players whom it has left without a place. */
export async function amendPlaces(
  tx: Tx,
  id: string,
  unplaced: readonly string[],
  at: number,
): Promise<void> {
  await tx.db
    .updateTable("tournaments")
    .set({ amended_at: at, unannounced: FROM_THE_TOP })
    .where("id", "=", id)
    .execute();
  await recordOutcomes(
    tx,
    unplaced.map((playerId) => ({ kind: "tournament", subject: id, playerId, value: null })),
    at,
  );
}
