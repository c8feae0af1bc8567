import type { Db } from "../platform/database/store.ts";
import { DAY_MS } from "../platform/time/durations.ts";
import { modeHas } from "../play/sessions/mode-conditions.ts";

/** An evening's play, and a night's wait: nothing to a regular, and too dear to pay for each game. */
const ESTABLISHED = { afterMs: DAY_MS, games: 10, movesEach: 10 };
/** So that a long history of walkouts costs no more to look through than a short one. */
const LATEST_READ = 100;

/** Those of these players who have just come to deserve more trust than a new account. */
export async function newlyEstablished(db: Db, playerIds: readonly string[], now: number): Promise<string[]> {
  if (playerIds.length === 0) return [];
  const candidates = await db
    .selectFrom("players")
    .select("id")
    .where("id", "in", [...new Set(playerIds)])
    .where("established_at", "is", null)
    .where("under_hold", "=", 0)
    .where("created_at", "<=", now - ESTABLISHED.afterMs)
    .execute();
  const established: string[] = [];
  for (const { id } of candidates) {
    const latest = await db
      .selectFrom("sessions")
      .select(["status", "moves"])
      .where("player_id", "=", id)
      .where(modeHas("rankedDeal"))
      .orderBy("started_at", "desc")
      .limit(LATEST_READ)
      .execute();
    const tries = latest.filter(
      ({ status, moves }) => status === "accepted" && moves! >= ESTABLISHED.movesEach,
    );
    if (tries.length >= ESTABLISHED.games) established.push(id);
  }
  return established;
}
