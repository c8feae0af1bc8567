import { setImmediate as nextTurn } from "node:timers/promises";
import { inBatches } from "../batches.ts";
import type { Db } from "../database/store.ts";
import type { SessionRow } from "../sessions/tables.ts";

const OUTLINE = [
  "id",
  "started_at",
  "finished_at",
  "game",
  "preset",
  "mode",
  "status",
  "outcome",
  "score",
  "moves",
  "elapsed_ms",
] as const;

/** A session without its deal, log and receipt, which are most of its size. */
export type Outline = Pick<SessionRow, (typeof OUTLINE)[number]>;
export type Place = Pick<SessionRow, "started_at" | "id">;

/** Each takes a few milliseconds, however many games a player has played. */
const OUTLINES_AT_ONCE = 250;
const ROWS_AT_ONCE = 20;

/** A player's sessions in batches, newest first, letting other work run in between. */
export async function* outlinesOf(
  db: Db,
  playerId: string,
  { before, open = false }: { before?: Place | undefined; open?: boolean } = {},
): AsyncGenerator<Outline[]> {
  const all = db
    .selectFrom("sessions")
    .select(OUTLINE)
    .where("player_id", "=", playerId)
    .$if(open, (query) => query.where("finished_at", "is", null))
    .orderBy("started_at", "desc")
    .orderBy("id", "desc")
    .limit(OUTLINES_AT_ONCE);
  for (let last = before; ; await nextTurn()) {
    const place = last;
    const rest = place
      ? all
          .where("started_at", "<=", place.started_at)
          .where((eb) => eb("started_at", "<", place.started_at).or("id", "<", place.id))
      : all;
    const batch: Outline[] = await rest.execute();
    yield batch;
    if (batch.length < OUTLINES_AT_ONCE) return;
    last = batch.at(-1);
  }
}

/** The whole rows of sessions, in batches and in the same order. */
export async function* rowsOf(db: Db, outlines: readonly Outline[]): AsyncGenerator<SessionRow[]> {
  for (const batch of inBatches(outlines, ROWS_AT_ONCE)) {
    const ids = batch.map(({ id }) => id);
    yield db
      .selectFrom("sessions")
      .selectAll()
      .where("id", "in", ids)
      .orderBy("started_at", "desc")
      .orderBy("id", "desc")
      .execute();
    await nextTurn();
  }
}
