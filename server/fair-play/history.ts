import { dailyBoard } from "../competition/dailies/attempts.ts";
import type { Db } from "../platform/database/store.ts";
import { DAY_MS, MINUTE_MS } from "../platform/time/durations.ts";
import { lastActionAt } from "../play/journal/log-text.ts";
import { modeHas, modeOnBoard } from "../play/sessions/mode-conditions.ts";
import type { FinishedRow } from "../play/sessions/row.ts";
import { DUELS_READ } from "./duel-checks.ts";
import type { Duel, Side } from "./duel-checks.ts";
import { isThrown } from "./effort.ts";
import type { Visit } from "./scouting.ts";

/** A player's latest rated duels that both sides have finished, the newest first. */
export async function duelsOf(db: Db, playerId: string): Promise<Duel[]> {
  const latest = db
    .selectFrom("match_players")
    .innerJoin("matches", "matches.id", "match_id")
    .select("match_id")
    .where("player_id", "=", playerId)
    .where(modeHas("rated"))
    .where("phase", "=", "finished")
    .orderBy("joined_at", "desc")
    .limit(DUELS_READ);
  const rows = await db
    .selectFrom("sessions")
    .select(["id", "player_id", "contest_id", "outcome", "reason", "moves", "elapsed_ms"])
    .where("contest_id", "in", latest)
    .orderBy("started_at", "desc")
    .execute();
  const sideOf = (row: (typeof rows)[number]): Side => ({
    sessionId: row.id,
    playerId: row.player_id,
    thrown: isThrown(row),
  });
  return rows.flatMap((own) => {
    const other = rows.find((row) => row.contest_id === own.contest_id && row !== own);
    return own.player_id === playerId && other ? { own: sideOf(own), other: sideOf(other) } : [];
  });
}

/** An account that starts the daily this soon was made for it. */
const FRESH_MS = 10 * MINUTE_MS;
/** A daily lasts no longer, so an older account cannot have been made for it. */
const LONGEST_DAILY_MS = DAY_MS;
/** Bounds the work for an address that many share. */
const NEIGHBOURS_READ = 40;

export function visitOf(
  row: Pick<FinishedRow, "id" | "started_at"> & { score: number | null; log: string | null },
  throwaway: boolean,
): Visit {
  const leftAt = row.log === null ? Infinity : row.started_at + lastActionAt(row.log);
  return { sessionId: row.id, startedAt: row.started_at, leftAt, score: row.score ?? 0, throwaway };
}

/** The attempts at the same daily by the accounts last made from this player's addresses before it. */
export async function neighbouringVisits(db: Db, own: FinishedRow): Promise<Visit[]> {
  const { source, latest_source } = await db
    .selectFrom("players")
    .select(["source", "latest_source"])
    .where("id", "=", own.player_id)
    .executeTakeFirstOrThrow();
  const visits: Visit[] = [];
  for (const address of new Set([source, latest_source])) {
    if (address === null) continue;
    const neighbours = db
      .selectFrom("players")
      .select(["id", "created_at"])
      .where("source", "=", address)
      .where((eb) => eb.between("created_at", own.started_at - LONGEST_DAILY_MS, own.finished_at))
      .where("id", "<>", own.player_id)
      .orderBy("created_at", "desc")
      .limit(NEIGHBOURS_READ)
      .as("neighbours");
    const rows = await db
      .selectFrom(neighbours)
      .innerJoin("daily_attempts", (join) =>
        join.onRef("daily_attempts.player_id", "=", "neighbours.id").on("daily_id", "=", own.contest_id),
      )
      .innerJoin("sessions", "sessions.id", "session_id")
      .select(["sessions.id", "started_at", "score", "log", "created_at"])
      .select((eb) =>
        eb
          .selectFrom("sessions as another")
          .select("another.id")
          .whereRef("another.player_id", "=", "neighbours.id")
          .where(eb.not(modeOnBoard("daily")))
          .limit(1)
          .as("another"),
      )
      .execute();
    for (const row of rows)
      visits.push(visitOf(row, row.another === null && row.started_at - row.created_at < FRESH_MS));
  }
  return visits;
}

/** The places that win prizes, on a board that is long enough for them to mean something. */
const LEADING = { places: 3, ofAtLeast: 20 };

export async function leadsTheDay(db: Db, { id, contest_id }: FinishedRow): Promise<boolean> {
  const top = await db
    .selectFrom("board_entries")
    .select("session_id")
    .where("board", "=", dailyBoard(contest_id!))
    .orderBy("place")
    .limit(LEADING.ofAtLeast)
    .execute();
  return (
    top.length === LEADING.ofAtLeast &&
    top.slice(0, LEADING.places).some(({ session_id }) => session_id === id)
  );
}
