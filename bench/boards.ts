import { createReadStream } from "node:fs";
import { finished } from "node:stream/promises";
import { sql } from "kysely";
import { pino } from "pino";
import { placeOf } from "../server/competition/boards/place.ts";
import { AFTER, RankedTable } from "../server/competition/boards/ranked-table.ts";
import type { NewEntry } from "../server/competition/boards/ranked-table.ts";
import { establishedTwin } from "../server/competition/boards/scores.ts";
import { segmentBoard } from "../server/competition/boards/segments.ts";
import { boardKey } from "../server/competition/campaigns/pack-boards.ts";
import { freezeReviewed } from "../server/competition/tournaments/closing.ts";
import { tournamentBoard } from "../server/competition/tournaments/standings.ts";
import { openStore } from "../server/platform/database/open.ts";
import { patientPostgres } from "../server/platform/database/postgres.ts";
import { sqliteFile } from "../server/platform/database/sqlite.ts";
import type { Db, Store } from "../server/platform/database/store.ts";
import { derivedId } from "../server/platform/ids.ts";
import { systemClock } from "../server/platform/time/clock.ts";
import { COUNTED } from "../server/play/sessions/counted.ts";
import { emptyStorage } from "../test/harness/storage.ts";
import { figure, markdownTable, median } from "./report.ts";

const TOURNAMENT = derivedId("bench");
const BOARD = tournamentBoard(TOURNAMENT);
const SCORES = "score/ball-sort/classic/all-time";
/** Each has the tournament's entries. Where an entry names a game, a page also reads that game's aids. */
const OTHER_BOARDS = [
  { kind: "Level", key: boardKey("ball-sort", "world", derivedId("level")), namesGames: true },
  { kind: "Pack", key: boardKey("ball-sort", "world"), namesGames: false },
  { kind: "Segment", key: segmentBoard(SCORES, "de"), namesGames: true },
  { kind: "Established", key: establishedTwin(SCORES), namesGames: true },
];
/** About the row of a finished game. Every tenth has an aid. */
const GAME_BYTES = 1000;
const SMALL = 10_000;
const LOAD_BATCH = 2000;
const FAST_LOADING = ["cache_size = -2000000", "journal_mode = memory", "synchronous = off"];
const PAGE = 20;
/** A prime, so that stepping by it visits players all over a board. */
const STRIDE = 611_953;

const table = new RankedTable();

interface Loaded {
  readonly store: Store;
  readonly size: number;
}

/** A simulated player. Every other one has the same score, and the rest are spread up to 20,000. */
function entryOf(n: number): NewEntry {
  const score = n % 2 === 0 ? 10_000 : (n * 7919) % 20_000;
  return { board: BOARD, playerId: derivedId(String(n)), score, at: 1_900_000_000_000 + n };
}

function expectEntries(found: { entries: unknown[] }): void {
  if (found.entries.length === 0) throw new Error("The benchmark read an empty page.");
}

/** Each is given a different player every time. It prepares, and what it returns is timed. */
type Operations = Record<string, (board: Loaded, n: number) => Promise<() => Promise<unknown>>>;

const readsOf = (key: string): Operations => ({
  "A player's rank": async ({ store }, n) => {
    const players = [entryOf(n).playerId];
    return () => table.page(store.db, key, { limit: 1, players }).then(expectEntries);
  },
  "The page around a player": async ({ store }, n) => {
    const around = entryOf(n).playerId;
    return () => table.page(store.db, key, { limit: PAGE, around }).then(expectEntries);
  },
  "A deep page": async ({ store }, n) => {
    // Within the tie, which covers the middle half of the board.
    const cursor = AFTER + placeOf(entryOf(n - (n % 2)));
    return () => table.page(store.db, key, { limit: PAGE, cursor }).then(expectEntries);
  },
  "20 friends": async ({ store, size }, n) => {
    const players = Array.from(
      { length: PAGE },
      (_, friend) => entryOf((n * PAGE + friend * STRIDE) % size).playerId,
    );
    return () => table.page(store.db, key, { limit: PAGE, players }).then(expectEntries);
  },
});

const WRITES: Operations = {
  "Moving an entry, committed": async ({ store }, n) => {
    const entry = { ...entryOf(n), score: (n * 31) % 20_000 };
    return () => store.transaction((tx) => table.set(tx, [entry]));
  },
  "Freezing it as a tournament": async ({ store }) => {
    await store.db.updateTable("tournaments").set({ review_ends_at: 1, frozen_at: null }).execute();
    return () => freezeReviewed({ store, clock: systemClock }, store);
  },
};

const OPERATIONS: Record<string, Operations> = {
  Tournament: { ...readsOf(BOARD), ...WRITES },
  ...Object.fromEntries(OTHER_BOARDS.map(({ kind, key }) => [kind, readsOf(key)])),
};

async function copyBoards(db: Db): Promise<void> {
  await sql`insert into sessions (id, player_id, game, rules_version, preset, mode, deal, hints, started_at,
      refunded_ms, opens_at, node, owner, hosted, finished_at, counted)
    select id, id, 'any', 1, 'any', 'practice', ${" ".repeat(GAME_BYTES)}, case when created_at % 10 = 0 then 1 else 0 end, created_at, 0, 0, 'gone', 0, 0, created_at, ${COUNTED.ending}
    from players order by id`.execute(db);
  for (const { key, namesGames } of OTHER_BOARDS) {
    await sql`insert into board_entries (player_id, board, place, score, at, session_id)
      select player_id, ${key}, place, score, at, ${namesGames ? sql`player_id` : null}
      from board_entries where board = ${BOARD} and place is not null`.execute(db);
    await sql`insert into board_spans (board, level, start, size)
      select ${key}, level, start, size from board_spans where board = ${BOARD}`.execute(db);
  }
}

/** In no order of rank, so that neighbours on the board are not neighbours on the disk. */
async function load({ store, size }: Loaded, databaseUrl: string | undefined): Promise<void> {
  if (!databaseUrl) for (const pragma of FAST_LOADING) await sql.raw(`pragma ${pragma}`).execute(store.db);
  const terms = { name: "Bench", game: "any", preset: "any", rounds: 1, entrants: size };
  await store.db
    .insertInto("tournaments")
    .values({ ...terms, id: TOURNAMENT, starts_at: 0, ends_at: 1 })
    .execute();
  for (let first = 0; first < size; first += LOAD_BATCH) {
    const entries = Array.from({ length: LOAD_BATCH }, (_, index) => entryOf(first + index));
    await store.transaction((tx) => table.set(tx, entries));
  }
  // The server's own pool gives up on a statement that takes as long as these.
  const db = databaseUrl ? patientPostgres(databaseUrl) : store.db;
  await sql`insert into players (id, name, created_at) select player_id, 'Player', at from board_entries order by player_id`.execute(
    db,
  );
  await sql`insert into tournament_rounds (player_id, tournament_id, number, session_id, finished_at, score)
    select player_id, ${TOURNAMENT}, 1, player_id, at, score from board_entries order by player_id`.execute(
    db,
  );
  await copyBoards(db);
  // What autovacuum would otherwise do part-way through the measuring.
  if (databaseUrl) await sql`vacuum analyze`.execute(db).finally(() => db.destroy());
}

/** Each size has a database of its own. Gives a row per operation, from samples that alternate between them. */
async function compare(name: string, serverUrl: string, large: number, samples: number): Promise<string[][]> {
  const boards: Loaded[] = [];
  const cleanUps: (() => Promise<void>)[] = [];
  try {
    for (const size of [SMALL, large]) {
      const storage = await emptyStorage(serverUrl);
      cleanUps.unshift(storage.remove);
      const open = (): Promise<Store> => openStore(storage, pino({ level: "silent" }));
      const loading = await open();
      await load({ store: loading, size }, storage.databaseUrl).finally(() => loading.close());
      // A system may have dropped from its cache what was written first, and then this would time its disk.
      if (!storage.databaseUrl) await finished(createReadStream(sqliteFile(storage.data)).resume());
      // Opened again, so that it is measured with a server's own settings.
      const store = await open();
      cleanUps.unshift(() => store.close());
      boards.push({ store, size });
    }
    const rows: string[][] = [];
    let visited = 0;
    for (const [kind, operations] of Object.entries(OPERATIONS)) {
      for (const [operation, prepare] of Object.entries(operations)) {
        const micros = boards.map((): number[] => []);
        for (let sample = 0; sample < samples; sample++, visited++) {
          for (const [index, board] of boards.entries()) {
            const run = await prepare(board, (visited * STRIDE) % board.size);
            const startedAt = performance.now();
            await run();
            micros[index]!.push((performance.now() - startedAt) * 1000);
          }
        }
        const [onSmall, onLarge] = micros.map(median) as [number, number];
        rows.push([name, kind, operation, figure(onSmall), figure(onLarge), (onLarge / onSmall).toFixed(2)]);
      }
    }
    return rows;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

/** Median microseconds on a small and a large board. Postgres is included when TEST_DATABASE_URL names a server. */
export async function benchBoards({
  quick,
  players: large = quick ? 100_000 : 1_000_000,
}: {
  quick: boolean;
  players?: number;
}): Promise<string> {
  const samples = quick ? 200 : 600;
  const postgres = process.env.TEST_DATABASE_URL;
  const rows = await compare("SQLite", "", large, samples);
  if (postgres) rows.push(...(await compare("Postgres", postgres, large, samples)));
  const sizes = [SMALL, large].map((size) => `µs at ${size.toLocaleString("en")}`);
  return markdownTable(["Database", "Board", "Operation", ...sizes, "Ratio"], rows);
}
