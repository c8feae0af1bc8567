import type { SelectQueryBuilder } from "kysely";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { inBatches, pace } from "../../platform/pacing/pace.ts";
import { weightOfLog } from "../../play/results/weights.ts";
import type { SessionRow } from "../../play/sessions/tables.ts";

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
  "undos",
  "elapsed_ms",
] as const;

/** A session without its deal, log and receipt, which are most of its size. */
export type Outline = Pick<SessionRow, (typeof OUTLINE)[number]>;

/** The order in which a player's sessions started. */
export const BY_START = ["started_at", "id"];

/** As many short games as can be parsed and signed in a few milliseconds. */
const ROWS_AT_ONCE = 25;
/** Parsing a log costs several times as much as fetching it. */
const PARSING = 4;

export function selectOutlines(db: Db, playerId: string): SelectQueryBuilder<Tables, "sessions", Outline> {
  return db.selectFrom("sessions").select(OUTLINE).where("player_id", "=", playerId);
}

/** All of a player's sessions in pages, newest first. */
export function outlinesOf(db: Db, playerId: string): AsyncGenerator<Outline[]> {
  return pagesOf(selectOutlines(db, playerId), BY_START, { direction: "desc" });
}

/** The whole rows of sessions, in batches and in the same order. */
export async function* rowsOf(db: Db, outlines: readonly Outline[]): AsyncGenerator<SessionRow[]> {
  for (const batch of inBatches(outlines, ROWS_AT_ONCE, (outline) => 1 + PARSING * weightOfLog(outline))) {
    const ids = batch.map(({ id }) => id);
    yield db
      .selectFrom("sessions")
      .selectAll()
      .where("id", "in", ids)
      .orderBy("started_at", "desc")
      .orderBy("id", "desc")
      .execute();
    await pace();
  }
}
