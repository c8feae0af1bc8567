import { sql } from "kysely";
import { pino } from "pino";
import { placeOf } from "../server/competition/boards/place.ts";
import { AFTER, RankedTable } from "../server/competition/boards/ranked-table.ts";
import type { NewEntry } from "../server/competition/boards/ranked-table.ts";
import { freezeReviewed } from "../server/competition/tournaments/closing.ts";
import { tournamentBoard } from "../server/competition/tournaments/standings.ts";
import { openStore } from "../server/platform/database/open.ts";
import { patientPostgres } from "../server/platform/database/postgres.ts";
import type { Store } from "../server/platform/database/store.ts";
import { derivedId } from "../server/platform/ids.ts";
import { systemClock } from "../server/platform/time/clock.ts";
import { emptyStorage } from "../test/harness/storage.ts";
import { figure, markdownTable, median } from "./report.ts";

const TOURNAMENT = derivedId("bench");
const BOARD = tournamentBoard(TOURNAMENT);
const SMALL = 10_000;
const LOAD_BATCH = 2000;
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
const OPERATIONS: Record<string, (board: Loaded, n: number) => Promise<() => Promise<unknown>>> = {
  "A player's rank": async ({ store }, n) => {
    const players = [entryOf(n).playerId];
    return () => table.page(store.db, BOARD, { limit: 1, players }).then(expectEntries);
  },
  "The page around a player": async ({ store }, n) => {
    const around = entryOf(n).playerId;
    return () => table.page(store.db, BOARD, { limit: PAGE, around }).then(expectEntries);
  },
  "A deep page": async ({ store }, n) => {
    // Within the tie, which covers the middle half of the board.
    const cursor = AFTER + placeOf(entryOf(n - (n % 2)));
    return () => table.page(store.db, BOARD, { limit: PAGE, cursor }).then(expectEntries);
  },
  "20 friends": async ({ store, size }, n) => {
    const players = Array.from(
      { length: PAGE },
      (_, friend) => entryOf((n + friend * STRIDE) % size).playerId,
    );
    return () => table.page(store.db, BOARD, { limit: PAGE, players }).then(expectEntries);
  },
  "Moving an entry, committed": async ({ store }, n) => {
    const entry = { ...entryOf(n), score: (n * 31) % 20_000 };
    return () => store.transaction((tx) => table.set(tx, [entry]));
  },
  "Freezing it as a tournament": async ({ store }) => {
    await store.db.updateTable("tournaments").set({ review_ends_at: 1, frozen_at: null }).execute();
    return () => freezeReviewed({ store, clock: systemClock }, store);
  },
};

/** In no order of rank, so that neighbours on the board are not neighbours on the disk. */
async function load({ store, size }: Loaded, databaseUrl: string | undefined): Promise<void> {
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
      const store = await openStore(storage, pino({ level: "silent" }));
      cleanUps.unshift(() => store.db.destroy());
      boards.push({ store, size });
      await load({ store, size }, storage.databaseUrl);
    }
    const rows: string[][] = [];
    let visited = 0;
    for (const [operation, prepare] of Object.entries(OPERATIONS)) {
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
      rows.push([name, operation, figure(onSmall), figure(onLarge), (onLarge / onSmall).toFixed(2)]);
    }
    return rows;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

/** Median microseconds on a small and a large board. Postgres is included when TEST_DATABASE_URL names a server. */
export async function benchBoards({ quick }: { quick: boolean }): Promise<string> {
  const [large, samples] = quick ? [100_000, 200] : [1_000_000, 600];
  const postgres = process.env.TEST_DATABASE_URL;
  const rows = await compare("SQLite", "", large, samples);
  if (postgres) rows.push(...(await compare("Postgres", postgres, large, samples)));
  const sizes = [SMALL, large].map((size) => `µs at ${size.toLocaleString("en")}`);
  return markdownTable(["Database", "Operation", ...sizes, "Ratio"], rows);
}
