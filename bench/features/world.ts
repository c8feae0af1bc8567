import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import { dayOf } from "../../server/accounts/row.ts";
import { Calendar } from "../../server/boards/calendar.ts";
import { RankedTable } from "../../server/boards/ranked-table.ts";
import type { NewEntry } from "../../server/boards/ranked-table.ts";
import { ScoreBoards } from "../../server/boards/scores.ts";
import type { Store } from "../../server/database/store.ts";
import { derivedId } from "../../server/ids.ts";
import type { SessionRow } from "../../server/sessions/tables.ts";
import { parseSettings } from "../../server/settings.ts";
import { tournamentBoard } from "../../server/tournaments/standings.ts";

export const TOURNAMENT = derivedId("bench");
export const DAY_MS = 86_400_000;
const HOUR_MS = 3_600_000;
const LOAD_BATCH = 2000;

export interface World {
  /** Each played one ranked game yesterday, and one round of a tournament that is still open. */
  readonly players: number;
  /** The ranked games of the model's own player, one an hour up to yesterday. */
  readonly history: number;
}

type Column = keyof SessionRow;

/** Scattered, so that neighbours in time are not neighbours on a board. */
const scoreOf = (n: number): number => (n * 7919) % 20_000;

async function inBatches(count: number, load: (numbers: number[]) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < count; first += LOAD_BATCH) {
    await load(Array.from({ length: Math.min(LOAD_BATCH, count - first) }, (_, index) => first + index));
  }
}

/** Ranked results with the deal, log and receipt of a real game. */
async function copyResult({ db }: Store, model: SessionRow, results: readonly NewEntry[]): Promise<void> {
  const own: Partial<Record<Column, RawBuilder<unknown>>> = {
    id: sql`column1`,
    player_id: sql`column2`,
    score: sql`cast(column3 as integer)`,
    started_at: sql`cast(column4 as bigint) - elapsed_ms`,
    finished_at: sql`cast(column4 as bigint)`,
    mode: sql`'ranked'`,
  };
  const columns = Object.keys(model) as Column[];
  const values = results.map(
    ({ sessionId, playerId, score, at }) => sql`(${sessionId}, ${playerId}, ${score}, ${at})`,
  );
  await sql`insert into sessions (${sql.join(columns.map((column) => sql.ref(column)))})
    select ${sql.join(columns.map((column) => own[column] ?? sql.ref(column)))}
    from (values ${sql.join(values)}) as copies, sessions where sessions.id = ${model.id}`.execute(db);
}

/** Fills a stopped server's database with simulated players, far faster than they could play. */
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
  const crowd = Array.from({ length: players }, (_, n): NewEntry => {
    const id = derivedId(String(n));
    return { board, playerId: id, sessionId: id, score: scoreOf(n), at: yesterday + n };
  }).sort((a, b) => (a.playerId < b.playerId ? -1 : 1));
  await inBatches(players, async (numbers) => {
    const results = numbers.map((n) => crowd[n]!);
    const name = { name: "Simulated player", name_key: "simulated player" };
    await db
      .insertInto("players")
      .values(
        results.map(({ playerId, at }) => ({ id: playerId, ...name, created_at: at, seen_day: dayOf(at) })),
      )
      .execute();
    await copyResult(store, model, results);
    await enter(results);
    await enter(results.map((result) => ({ ...result, board: tournamentBoard(TOURNAMENT) })));
  });
  const ofCrowd = sql`from board_entries where board = ${board}`;
  await sql`insert into tournament_entrants (player_id, tournament_id) select player_id, ${TOURNAMENT} ${ofCrowd}`.execute(
    db,
  );
  await sql`insert into tournament_rounds (player_id, tournament_id, number, session_id, finished_at, score)
    select player_id, ${TOURNAMENT}, 1, session_id, at, score ${ofCrowd}`.execute(db);

  const playerId = model.player_id;
  await inBatches(history, (numbers) =>
    copyResult(
      store,
      model,
      numbers.map((n) => ({
        board,
        playerId,
        sessionId: derivedId(playerId, String(n)),
        score: scoreOf(n),
        at: yesterday - n * HOUR_MS,
      })),
    ),
  );
  await enter(await scores.entriesOf(db, playerId));

  await sql`insert into ledger (entry, session_id, status, recorded_at)
    select row_number() over (order by finished_at), id, status, finished_at from sessions where mode = 'ranked'`.execute(
    db,
  );
  await sql`insert into examined (id, entry) select 1, max(entry) from ledger`.execute(db);
  // What would otherwise happen part-way through the measuring.
  await (store.dialect === "postgres" ? sql`vacuum analyze` : sql`pragma wal_checkpoint(truncate)`).execute(
    db,
  );
}
