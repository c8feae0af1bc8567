import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import { dayOf } from "../../server/accounts/row.ts";
import type { BoardScore } from "../../server/competition/boards/place.ts";
import { RankedTable } from "../../server/competition/boards/ranked-table.ts";
import type { NewEntry } from "../../server/competition/boards/ranked-table.ts";
import { ScoreBoards } from "../../server/competition/boards/scores.ts";
import { tournamentBoard } from "../../server/competition/tournaments/standings.ts";
import { isShared } from "../../server/platform/database/dialect.ts";
import { listed } from "../../server/platform/database/lists.ts";
import type { Db, Store } from "../../server/platform/database/store.ts";
import { derivedId } from "../../server/platform/ids.ts";
import { inBatches } from "../../server/platform/pacing/pace.ts";
import { parseSettings } from "../../server/platform/settings.ts";
import { Calendar } from "../../server/platform/time/calendar.ts";
import { DAY_MS, HOUR_MS } from "../../server/platform/time/durations.ts";
import type { SessionRow } from "../../server/play/sessions/tables.ts";
import type { Mode } from "../../shared/protocol/modes.ts";

export const TOURNAMENT = derivedId("bench");
const LOAD_BATCH = 2000;

export interface World {
  /** Each played one ranked game yesterday and one round of a tournament that is still open. A fifth have duelled. */
  readonly players: number;
  /** The games of the model's own player up to yesterday: a tenth are dailies, and the rest ranked, one an hour. */
  readonly history: number;
}

/** A copy of the model game. */
interface Copy extends BoardScore {
  readonly sessionId: string;
  readonly contestId?: string;
}

export const crowdId = (n: number): string => derivedId(String(n));

type Column = keyof SessionRow;

/** Scattered, so that neighbours in time are not neighbours on a board. */
const scoreOf = (n: number): number => (n * 7919) % 20_000;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, n) => n);

/** Results with the deal, log and receipt of a real game. */
export async function copyResult(
  db: Db,
  model: SessionRow,
  mode: Mode,
  copies: readonly Copy[],
): Promise<void> {
  const own: Partial<Record<Column, RawBuilder<unknown>>> = {
    id: sql`session`,
    player_id: sql`player`,
    contest_id: sql`contest`,
    score: sql`points`,
    started_at: sql`at - elapsed_ms`,
    finished_at: sql`at`,
    mode: sql.lit(mode),
  };
  const columns = Object.keys(model) as Column[];
  for (const batch of inBatches(copies, LOAD_BATCH)) {
    const values = batch.map(({ sessionId, playerId, contestId = null, score, at }) => {
      return { session: sessionId, player: playerId, contest: contestId, points: score, at };
    });
    await sql`insert into sessions (${sql.join(columns.map((column) => sql.ref(column)))})
      select ${sql.join(columns.map((column) => own[column] ?? sql.ref(column)))}
      from ${listed(values)}, sessions where sessions.id = ${model.id}`.execute(db);
  }
}

async function loadHistory(db: Db, model: SessionRow, games: number, until: number): Promise<void> {
  const { player_id: playerId, game, preset, deal } = model;
  const copy = (n: number, at: number): Copy => {
    return { playerId, sessionId: derivedId(playerId, String(at)), score: scoreOf(n), at };
  };
  const days = upTo(games / 10).map((n) => {
    const ends_at = until - n * DAY_MS;
    return {
      id: derivedId("day", String(n)),
      game,
      preset,
      deal,
      starts_at: ends_at - DAY_MS,
      ends_at,
      opens_at: ends_at,
    };
  });
  await db.insertInto("dailies").values(days).execute();
  await copyResult(
    db,
    model,
    "daily",
    days.map(({ id, ends_at }, n) => ({ ...copy(n, ends_at - HOUR_MS / 2), contestId: id })),
  );
  await sql`insert into daily_attempts (player_id, daily_id, session_id)
    select player_id, contest_id, id from sessions where mode = 'daily'`.execute(db);
  await copyResult(
    db,
    model,
    "ranked",
    upTo(games - days.length).map((n) => copy(n, until - n * HOUR_MS)),
  );
  // A studio's user, whose receipts must be signed again when the account is deleted.
  await db.updateTable("players").set({ external_id: "simulated" }).where("id", "=", playerId).execute();
}

/** Makes the closed tournament one that some entrants walked away from in a second round, which ends at `deadline`. */
export async function abandonRounds({ db }: Store, count: number, deadline: number): Promise<void> {
  const ended = await db
    .selectFrom("sessions")
    .selectAll()
    .where("id", "=", crowdId(0))
    .executeTakeFirstOrThrow();
  const { game, preset, rules_version, deal, node } = ended;
  const clock = {
    started_at: deadline - HOUR_MS,
    time_limit_ms: HOUR_MS,
    refunded_ms: 0,
    deadline,
    opens_at: deadline,
  };
  const round = {
    game,
    preset,
    rules_version,
    deal,
    node,
    ...clock,
    owner: 0,
    hosted: 0,
    contest_id: TOURNAMENT,
  };
  const sessions = upTo(count).map((n) => ({
    ...round,
    id: derivedId("round", String(n)),
    player_id: crowdId(n),
    mode: "tournament" as const,
  }));
  await db.transaction().execute(async (tx) => {
    await tx.insertInto("sessions").values(sessions).execute();
    await tx
      .insertInto("tournament_rounds")
      .values(
        sessions.map(({ id, player_id }) => ({
          player_id,
          tournament_id: TOURNAMENT,
          number: 2,
          session_id: id,
        })),
      )
      .execute();
    await tx.updateTable("tournaments").set({ rounds: 2, ends_at: deadline, closed_at: null }).execute();
  });
}

/**
 * Fills a stopped server's database with simulated players, far faster than they could play.
 * Of the score boards it fills only yesterday's, and leaves the rest to a recomputation.
 */
export async function loadWorld(store: Store, { players, history }: World, modelId: string): Promise<void> {
  const { db } = store;
  const now = Date.now();
  const yesterday = dayOf(now) * DAY_MS - DAY_MS;
  const model = await db
    .selectFrom("sessions")
    .selectAll()
    .where("id", "=", modelId)
    .executeTakeFirstOrThrow();
  const table = new RankedTable();
  const scores = new ScoreBoards(table, new Calendar(parseSettings({}), now));
  const enter = (entries: readonly NewEntry[]): Promise<void> =>
    store.transaction((tx) => table.set(tx, entries));

  const { game, preset } = model;
  const terms = { name: "Bench", game, preset, rounds: 1, entrants: players };
  await db
    .insertInto("tournaments")
    .values({ ...terms, id: TOURNAMENT, starts_at: yesterday, ends_at: now + DAY_MS })
    .execute();
  const board = scores.boardAt(model, "daily", yesterday).key;
  const crowd = Array.from({ length: players }, (_, n) => {
    const id = crowdId(n);
    return { board, playerId: id, sessionId: id, score: scoreOf(n), at: yesterday + n };
  }).sort((a, b) => (a.playerId < b.playerId ? -1 : 1));
  for (const results of inBatches(crowd, LOAD_BATCH)) {
    const name = { name: "Simulated player", name_key: "simulated player" };
    await db
      .insertInto("players")
      .values(
        results.map(({ playerId, at }) => ({ id: playerId, ...name, created_at: at, seen_day: dayOf(at) })),
      )
      .execute();
    await copyResult(db, model, "ranked", results);
    await enter(results);
    await enter(
      results.map((result) => ({ ...result, board: tournamentBoard(TOURNAMENT), sessionId: null })),
    );
  }
  const ofCrowd = sql`from board_entries where board = ${board}`;
  await sql`insert into tournament_entrants (player_id, tournament_id) select player_id, ${TOURNAMENT} ${ofCrowd}`.execute(
    db,
  );
  await sql`insert into tournament_rounds (player_id, tournament_id, number, session_id, finished_at, score)
    select player_id, ${TOURNAMENT}, 1, session_id, at, score ${ofCrowd}`.execute(db);

  const duels = upTo(players / 5).map((n) => {
    const contestId = derivedId("duel", String(n >> 1));
    return {
      playerId: crowdId(n),
      sessionId: derivedId(contestId, String(n)),
      contestId,
      score: scoreOf(n),
      at: yesterday - n,
    };
  });
  await copyResult(db, model, "duel", duels);
  await loadHistory(db, model, history, yesterday);

  await sql`insert into ledger (entry, session_id, status, recorded_at)
    select row_number() over (order by finished_at), id, status, finished_at from sessions where mode <> 'practice'`.execute(
    db,
  );
  await sql`insert into examined (id, entry) select 1, max(entry) from ledger`.execute(db);
  // What would otherwise happen part-way through the measuring.
  await (isShared(store.db) ? sql`vacuum analyze` : sql`pragma wal_checkpoint(truncate)`).execute(db);
}
