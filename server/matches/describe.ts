import type { MatchInfo, MatchPlayer } from "../../shared/protocol/matches.ts";
import type { Db } from "../database/store.ts";
import { RATED_MODES, verdictOf } from "../ratings/duel.ts";
import { expiryOf } from "./phases.ts";
import type { MatchRow } from "./tables.ts";

/** The one way by which a match is shown to anyone. A room's viewer is null. */
export async function describeMatches(
  db: Db,
  rows: readonly MatchRow[],
  viewerId: string | null,
): Promise<MatchInfo[]> {
  if (rows.length === 0) return [];
  const { players, unentered } = await playersOf(db, rows, viewerId);
  return rows.map((row) => {
    const { id, mode, game, preset, phase, version, code, capacity, cancelled } = row;
    const all = players.get(id) ?? [];
    // Not even a name, which would lead to the result through a board or a profile.
    const sealed = mode === "async-duel" && phase !== "finished";
    // Leaving a duel is free until its room is entered, so until then there is no rival to choose by.
    const secret = sealed || (mode === "duel" && unentered.has(id));
    const [a, b] = all.map(({ result }) => result);
    const rated = phase === "finished" && RATED_MODES.includes(mode);
    return {
      id,
      mode,
      game,
      preset,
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
      cancelled,
      ratings: rated && a && b ? verdictOf(a, b) : null,
      rematchId: row.rematch_id,
    };
  });
}

export async function describeMatch(db: Db, row: MatchRow, viewerId: string | null): Promise<MatchInfo> {
  return (await describeMatches(db, [row], viewerId))[0]!;
}

type Unranked = Omit<MatchPlayer, "rank">;

/** As on a board, only an accepted result has a place. */
function rankOf({ result }: Unranked, all: readonly Unranked[]): number | null {
  if (result?.status !== "accepted") return null;
  return (
    1 + all.filter((other) => other.result?.status === "accepted" && other.result.score > result.score).length
  );
}

/** Each match's players, and the matches whose room the viewer is expected in and has never entered. */
async function playersOf(
  db: Db,
  matches: readonly MatchRow[],
  viewerId: string | null,
): Promise<{ players: Map<string, Unranked[]>; unentered: Set<string> }> {
  const ids = matches.map(({ id }) => id);
  const rows = await db
    .selectFrom("match_players")
    .innerJoin("players", "players.id", "match_players.player_id")
    .leftJoin("sessions", "sessions.id", "match_players.session_id")
    .selectAll("match_players")
    .select(["players.name", "outcome", "reason", "score", "status", "moves", "elapsed_ms"])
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
  const players = new Map(ids.map((id): [string, Unranked[]] => [id, []]));
  for (const row of rows) {
    const change = latest.get(`${row.match_id} ${row.player_id}`);
    players.get(row.match_id)!.push({
      playerId: row.player_id,
      name: row.name,
      ready: row.ready === 1,
      connected: live.has(row.match_id) && row.connection !== null && row.away_at === null,
      noShow: row.no_show === 1,
      sessionId: row.session_id,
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
  const awaited = rows.filter(({ player_id, connection }) => player_id === viewerId && connection === null);
  return { players, unentered: new Set(awaited.map(({ match_id }) => match_id)) };
}
