import { sql } from "kysely";
import { LEAGUE_MODES } from "../../../shared/protocol/catalogue.ts";
import type { CountedResult, LeagueTerms } from "../../../shared/protocol/leagues.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import { listed } from "../../platform/database/lists.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { DAY_MS } from "../../platform/time/durations.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import type { Effect, LedgerEntry } from "../../play/results/ledger.ts";
import type { FinishedRow } from "../../play/sessions/row.ts";
import { includes, isIn, keyOf, periodsOver } from "./periods.ts";
import type { Period, Periods } from "./periods.ts";
import { memberKeys, membersAmong } from "./places.ts";
import type { MemberKey } from "./places.ts";
import type { MemberRow, PeriodKey } from "./tables.ts";

const COLUMNS = ["id", "player_id", "game", "preset", "mode", "score", "finished_at"] as const;
type Result = Pick<FinishedRow, (typeof COLUMNS)[number]>;

/** More than the longest time limit with all its extra time. */
const LONGEST_GAME_MS = 2 * DAY_MS;

function earnsPoints({ modes, games }: LeagueTerms, { mode, game, preset }: Result): boolean {
  if (!modes.includes(mode)) return false;
  return games === null || games.includes(game) || games.includes(`${game}/${presetNameOf(preset)}`);
}

function counted({ id, score, finished_at }: Result): CountedResult {
  return { sessionId: id, points: Math.max(0, score), at: finished_at };
}

export function resultsOf({ results }: Pick<MemberRow, "results">): CountedResult[] {
  return JSON.parse(results) as CountedResult[];
}

export function totalOf(results: readonly CountedResult[]): Pick<MemberRow, "points" | "points_at"> {
  // A later game that adds nothing must not lose its player a tie. Results come best first, and then earliest first.
  const adding = results.filter(({ points }, index) => points > 0 || index === 0);
  return {
    points: results.length === 0 ? null : results.reduce((sum, { points }) => sum + points, 0),
    points_at: Math.max(0, ...adding.map(({ at }) => at)),
  };
}

/** Makes each player a member at their first result of a period, and keeps their best results added up. */
export function awardPoints({ games, clock }: GameCore, periods: Periods): Effect<LedgerEntry> {
  return async (tx, entries) => {
    const rows = entries.map(({ row }) => row).filter(({ mode }) => LEAGUE_MODES.includes(mode));
    if (rows.length === 0) return;
    const now = clock.now();
    const times = [now, ...rows.map(({ finished_at }) => finished_at)];
    const read = (): Promise<Period[]> => periodsOver(tx.db, Math.min(...times), Math.max(...times));
    let stored = await read();
    for (const league of games.offer.leagues.values()) {
      if (stored.some((period) => period.league === league.name && includes(period, now))) continue;
      const earning = rows.filter((row) => row.status !== "void" && earnsPoints(league, row));
      if (earning.length === 0) continue;
      await periods.open(tx, league, now, Math.max(...earning.map(({ finished_at }) => finished_at)));
      stored = await read();
    }
    for (const period of stored) {
      const own = rows.filter((row) => includes(period, row.finished_at) && earnsPoints(period.terms, row));
      if (own.length > 0) await enter(tx, period, own, now);
    }
  };
}

async function enter(tx: Tx, period: Period, rows: readonly FinishedRow[], now: number): Promise<void> {
  const byPlayer = Map.groupBy(rows, ({ player_id }) => player_id);
  const members = await membersAmong(tx.db, period, [...byPlayer.keys()]);
  const best = new Map(members.map((member) => [member.player_id, resultsOf(member)]));
  // A held result takes a seat too, so that its player has one even if it is released only after the freeze.
  const newcomers = [...byPlayer]
    .filter(([id, own]) => !best.has(id) && own.some(({ status }) => status !== "void"))
    .map(([id]) => id);
  const afresh = period.frozen_at === null ? await admit(tx.db, period, newcomers, now) : [];

  const candidates = new Map<string, CountedResult[]>();
  for (const [id, results] of best) {
    const own = byPlayer.get(id)!;
    if (own.some((row) => results.some(({ sessionId }) => sessionId === row.id))) afresh.push(id);
    else candidates.set(id, [...results, ...own.filter(({ status }) => status === "accepted").map(counted)]);
  }
  const accepted = Map.groupBy(await acceptedIn(tx.db, period, afresh), ({ player_id }) => player_id);
  for (const id of afresh) candidates.set(id, (accepted.get(id) ?? []).map(counted));

  const before = new Map(members.map((member) => [member.player_id, member]));
  const changes = [...candidates].flatMap(([id, results]) => {
    const kept = results
      .sort((a, b) => b.points - a.points || a.at - b.at)
      .slice(0, period.terms.bestResults);
    const member = before.get(id);
    const text = JSON.stringify(kept);
    if (text === (member?.results ?? "[]")) return [];
    const total = totalOf(kept);
    const shown = period.frozen_at === null ? total : member!;
    const pending = Number(shown.points !== total.points || shown.points_at !== total.points_at);
    return { player_id: id, results: text, points: shown.points, points_at: shown.points_at, pending };
  });
  await storePoints(tx.db, period, changes);
}

const insertMembers: HotQuery<{ rows: (MemberKey & { joined_at: number })[] }, unknown> = (db, { rows }) =>
  db.insertInto("league_members").values(rows);

async function admit(db: Db, period: Period, playerIds: string[], now: number): Promise<string[]> {
  const rows = memberKeys(period, playerIds).map((key) => ({ ...key, joined_at: now }));
  if (rows.length > 0) await rowsOf(db, insertMembers, { rows });
  return playerIds;
}

const acceptedOf: HotQuery<
  { playerIds: readonly string[]; modes: LeagueTerms["modes"]; after: number; before: number },
  Result
> = (db, { playerIds, modes, after, before }) =>
  db
    .selectFrom("sessions")
    .select(COLUMNS)
    .where("player_id", "in", playerIds)
    .where("started_at", ">", after)
    .where("started_at", "<", before)
    .where("mode", "in", modes)
    .where("status", "=", "accepted")
    .$castTo<Result>();

/** Read only when a player joins, or loses a result that counted. */
async function acceptedIn(db: Db, period: Period, playerIds: readonly string[]): Promise<Result[]> {
  if (playerIds.length === 0) return [];
  const started = { after: period.starts_at - LONGEST_GAME_MS, before: period.ends_at };
  const rows = await rowsOf(db, acceptedOf, { playerIds, modes: period.terms.modes, ...started });
  return rows.filter((row) => includes(period, row.finished_at) && earnsPoints(period.terms, row));
}

const updatePoints: HotQuery<PeriodKey & { rows: Record<string, string | number>[] }, unknown> = (
  _db,
  { rows, ...period },
) =>
  sql`update league_members set results = best, points = nullif(total, -1), points_at = total_at, pending = behind
    from ${listed(rows)} where player_id = player and ${isIn(period)}`;

export async function storePoints(
  db: Db,
  period: Period,
  members: readonly Pick<MemberRow, "player_id" | "results" | "points" | "points_at" | "pending">[],
): Promise<void> {
  if (members.length === 0) return;
  const rows = members.map((member) => ({
    player: member.player_id,
    best: member.results,
    // A list cannot hold a null among its numbers.
    total: member.points ?? -1,
    total_at: member.points_at,
    behind: member.pending,
  }));
  await rowsOf(db, updatePoints, { rows, ...keyOf(period) });
}
