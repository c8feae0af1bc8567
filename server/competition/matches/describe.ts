import { entryGap } from "../../../rooms/pairing.ts";
import type { MatchInfo, MatchPlayer } from "../../../shared/protocol/matches.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Db } from "../../platform/database/store.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import { deadlineOf } from "../../play/sessions/row.ts";
import { verdictOf } from "../ratings/duel.ts";
import { awaitedUntil, expiryOf, rematchFrom } from "./phases.ts";
import { isGathering } from "./rows.ts";
import type { Entrant, MatchRow } from "./tables.ts";

/** The one way by which a match is shown to anyone. A room's viewer is null. */
export async function describeMatches(
  db: Db,
  rows: readonly MatchRow[],
  viewerId: string | null,
  now: number,
): Promise<MatchInfo[]> {
  if (rows.length === 0) return [];
  const { players, entrants } = await playersOf(db, rows);
  return rows.map((row) => {
    const { id, mode, game, phase, version, code, capacity, cancelled } = row;
    const all = players.get(id) ?? [];
    const entered = entrants.get(id) ?? [];
    // Not even a name, which would lead to the result through a board or a profile.
    const sealed = !MODES[mode].live && phase !== "finished";
    // Leaving a duel is free until its room is entered, so until then there is no rival to choose by.
    const unentered = entered.some(
      ({ player_id, connection }) => player_id === viewerId && connection === null,
    );
    const secret = sealed || (MODES[mode].queue && unentered);
    const [a, b] = all.map(({ result }) => result);
    const rated = phase === "finished" && MODES[mode].rated;
    return {
      id,
      mode,
      game,
      preset: presetNameOf(row.preset),
      phase,
      version,
      code,
      capacity,
      players: all
        .filter(({ playerId }) => !secret || playerId === viewerId)
        .map((player) => ({ ...player, rank: phase === "finished" ? rankOf(player, all) : null })),
      createdAt: row.created_at,
      startsAt: row.starts_at,
      endedAt: row.ended_at,
      expiresAt: expiryOf(row),
      ratingGap: phase === "waiting" ? entryGap(row.created_at, now) : null,
      cancelled,
      ratings: rated && a && b ? verdictOf(a, b) : null,
      rematchFrom: rematchFrom(row, entered),
      rematchId: row.rematch_id,
    };
  });
}

export async function describeMatch(
  db: Db,
  row: MatchRow,
  viewerId: string | null,
  now: number,
): Promise<MatchInfo> {
  return (await describeMatches(db, [row], viewerId, now))[0]!;
}

type Unranked = Omit<MatchPlayer, "rank">;

/** As on a board, only an accepted result has a place. */
function rankOf({ result }: Unranked, all: readonly Unranked[]): number | null {
  if (result?.status !== "accepted") return null;
  return (
    1 + all.filter((other) => other.result?.status === "accepted" && other.result.score > result.score).length
  );
}

/** Each match's players, as shown and as stored. */
async function playersOf(
  db: Db,
  matches: readonly MatchRow[],
): Promise<{ players: Map<string, Unranked[]>; entrants: Map<string, Entrant[]> }> {
  const ids = matches.map(({ id }) => id);
  const rows = await db
    .selectFrom("match_players")
    .innerJoin("players", "players.id", "match_players.player_id")
    .leftJoin("sessions", "sessions.id", "match_players.session_id")
    .selectAll("match_players")
    .select(["players.name", "outcome", "reason", "score", "status", "moves", "elapsed_ms"])
    .select(["started_at", "time_limit_ms", "refunded_ms", "boosters_used"])
    .where("match_id", "in", ids)
    .orderBy("joined_at")
    .orderBy("match_players.player_id")
    .execute();
  const changes = await db
    .selectFrom("rating_changes")
    .selectAll()
    .where("match_id", "in", ids)
    .orderBy("id")
    .execute();
  const latest = new Map(changes.map((change) => [`${change.match_id} ${change.player_id}`, change]));

  const live = new Set(matches.filter((match) => match.live).map(({ id }) => id));
  const lobbies = new Set(
    matches
      .filter(isGathering)
      .filter(({ mode }) => MODES[mode].lobby)
      .map(({ id }) => id),
  );
  const players = new Map(ids.map((id): [string, Unranked[]] => [id, []]));
  for (const row of rows) {
    const change = latest.get(`${row.match_id} ${row.player_id}`);
    players.get(row.match_id)!.push({
      playerId: row.player_id,
      name: row.name,
      ready: row.ready === 1,
      connected: live.has(row.match_id) && row.connection !== null && row.away_at === null,
      awaitedUntil: lobbies.has(row.match_id) ? awaitedUntil(row) : null,
      noShow: row.no_show === 1,
      sessionId: row.session_id,
      deadline: row.outcome
        ? null
        : deadlineOf({ ...row, started_at: row.started_at!, refunded_ms: row.refunded_ms! }),
      rating: row.rating === null ? null : { value: row.rating, provisional: row.provisional === 1 },
      ratingChange:
        change === undefined || change.cause === "annulled"
          ? null
          : { before: Math.round(change.rating_before), after: Math.round(change.rating_after) },
      result: row.outcome && {
        outcome: row.outcome,
        reason: row.reason!,
        score: row.score!,
        status: row.status!,
        moves: row.moves!,
        elapsedMs: row.elapsed_ms!,
        progress: row.progress!,
      },
    });
  }
  return { players, entrants: Map.groupBy(rows, ({ match_id }) => match_id) };
}
