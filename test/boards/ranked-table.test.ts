import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { sql } from "kysely";
import { pino } from "pino";
import { placeOf } from "../../server/competition/boards/place.ts";
import { RankedTable } from "../../server/competition/boards/ranked-table.ts";
import { openStore } from "../../server/platform/database/open.ts";
import { emptyStorage } from "../harness/storage.ts";

const table = new RankedTable();
let storage, store;

beforeAll(async () => {
  storage = await emptyStorage();
  store = await openStore(storage, pino({ level: "silent" }));
});
afterAll(async () => {
  await store.db.destroy();
  await storage.remove();
});

const byRule = (a, b) => b.score - a.score || a.at - b.at || (a.playerId < b.playerId ? -1 : 1);
const brief = ({ entries }) => entries.map(({ rank, playerId, score }) => [rank, playerId, score]);
const ranked = (entries) =>
  entries.toSorted(byRule).map(({ playerId, score }, index) => [index + 1, playerId, score]);
const page = (board, query = {}) => table.page(store.db, board, { limit: 100, ...query });
const crowd = (board, size, scoreOf) =>
  Array.from({ length: size }, (_, n) => ({
    board,
    playerId: `p${n}`,
    score: scoreOf(n),
    at: (n * 7919) % 1000,
  }));

async function inBatches(method, entries) {
  for (let from = 0; from < entries.length; from += 1000) {
    await store.transaction((tx) => table[method](tx, entries.slice(from, from + 1000)));
  }
}

async function expectRanks(board, entries, step) {
  const expected = ranked(entries);
  const sample = expected.filter((_, index) => index % step === 0 || index === expected.length - 1);
  const found = await page(board, { players: sample.map(([, playerId]) => playerId) });
  expect(brief(found)).toEqual(sample);
  expect(found.total).toBe(entries.length);
}

const spansOf = (board, level) =>
  store.db
    .selectFrom("board_spans")
    .select("size")
    .where("board", "=", board)
    .where("level", "=", level)
    .execute();

test("places sort by higher score, then earlier time, then id, for any finite score", async () => {
  const score = fc.oneof(
    fc.integer(),
    fc.double({ noNaN: true, min: -1e300, max: 1e300 }),
    fc.constantFrom(0, -0, 1),
  );
  const at = fc.oneof(fc.nat(2), fc.integer({ min: 0, max: 2 ** 45 }));
  const standing = (playerId) => fc.record({ playerId: fc.constant(playerId), score, at });
  await fc.assert(
    fc.property(standing("B"), standing("a"), (a, b) => placeOf(a) < placeOf(b) === byRule(a, b) < 0),
    { seed: 1, numRuns: 5000 },
  );
});

test("paging backwards gives the same ranks as paging forwards, however many scores are equal", async () => {
  const entries = crowd("ties", 700, (n) => n % 2);
  await inBatches("set", entries);
  const pages = [await page("ties", { limit: 64 })];
  while (pages.at(-1).next) pages.push(await page("ties", { limit: 64, cursor: pages.at(-1).next }));
  expect(pages.flatMap(brief)).toEqual(ranked(entries));

  const back = [pages.at(-1)];
  while (back[0].previous) back.unshift(await page("ties", { limit: 64, cursor: back[0].previous }));
  expect(back).toEqual(pages);
  expect((await Array.fromAsync(table.stream(store.db, "ties"))).flat()).toEqual(
    pages.flatMap((one) => one.entries),
  );
});

test("the page around a player is full, centres on them where it can, and is empty for one who has no entry", async () => {
  await inBatches(
    "set",
    crowd("around", 300, (n) => -n),
  );
  const ranksAround = async (around) =>
    (await page("around", { around, limit: 5 })).entries.map(({ rank }) => rank);
  expect(await ranksAround("p199")).toEqual([198, 199, 200, 201, 202]);
  expect(await ranksAround("p0")).toEqual([1, 2, 3, 4, 5]);
  expect(await ranksAround("p299")).toEqual([296, 297, 298, 299, 300]);
  expect(await ranksAround("p298")).toEqual([296, 297, 298, 299, 300]);
  expect(await page("around", { around: "nobody" })).toEqual({
    entries: [],
    next: null,
    previous: null,
    total: 300,
  });
});

test("a cursor still works after its own entry has gone", async () => {
  await inBatches(
    "set",
    crowd("moving", 4, (n) => -n),
  );
  const { next } = await page("moving", { limit: 2 });
  await inBatches("remove", [{ board: "moving", playerId: "p1" }]);
  expect(brief(await page("moving", { cursor: next }))).toEqual([
    [2, "p2", -2],
    [3, "p3", -3],
  ]);
});

test("any sequence of writes leaves the ranks that sorting gives", async () => {
  const write = fc.record({
    method: fc.constantFrom("set", "raise", "remove"),
    first: fc.nat(500),
    count: fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 300 })),
    score: fc.integer({ min: -2, max: 2 }),
    spread: fc.constantFrom(1, 3, 1000),
  });
  let boards = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(write, { minLength: 5, maxLength: 20 }), async (writes) => {
      const board = `model-${boards++}`;
      const model = new Map();
      for (const [at, { method, first, count, score, spread }] of writes.entries()) {
        const entries = Array.from({ length: count }, (_, n) => ({
          board,
          playerId: `p${first + n}`,
          score: score + (n % spread),
          at,
        }));
        await inBatches(method, entries);
        for (const entry of entries) {
          const old = model.get(entry.playerId);
          if (method === "remove") model.delete(entry.playerId);
          else if (method === "set" || !old || entry.score > old.score) model.set(entry.playerId, entry);
        }
        await expectRanks(board, [...model.values()], 23);
      }
    }),
    { seed: 2, numRuns: 15 },
  );
});

test("a large board keeps its ranks, and its counts stay few and small, as it grows and shrinks", async () => {
  const entries = crowd("large", 20_000, (n) => (n % 5 === 0 ? n : 7));
  await inBatches("set", entries);
  await expectRanks("large", entries, 211);
  expect((await spansOf("large", 1)).length).toBe(2);
  expect(Math.max(...(await spansOf("large", 0)).map(({ size }) => size))).toBeLessThanOrEqual(128);

  await inBatches(
    "remove",
    entries.filter((_, n) => n % 40 !== 0),
  );
  await expectRanks(
    "large",
    entries.filter((_, n) => n % 40 === 0),
    7,
  );
  expect((await spansOf("large", 1)).length).toBe(1);
  expect((await spansOf("large", 0)).length).toBeLessThan(35);
});

// Only Postgres counts the rows that a transaction reads.
(process.env.TEST_DATABASE_URL ? describe : describe.skip)("on Postgres", () => {
  test("a new day's board is not scanned while the database's statistics know nothing of it", async () => {
    await inBatches(
      "set",
      crowd("yesterday", 5000, (n) => n),
    );
    await sql`alter table board_entries set (autovacuum_enabled = false); analyze`.execute(store.db);
    await inBatches(
      "set",
      crowd("today", 5000, (n) => n),
    );
    const read = await store.transaction(async (tx) => {
      const count = sql<{
        rows: number;
      }>`select seq_tup_read + idx_tup_fetch as rows from pg_stat_xact_user_tables where relname = 'board_entries'`;
      const before = (await count.execute(tx.db)).rows[0].rows;
      await table.page(tx.db, "today", { limit: 20, around: "p2500" });
      await table.entryOf(tx.db, "today", "p2500");
      await table.raise(tx, [{ board: "today", playerId: "p7", score: 4000, at: 0 }]);
      return (await count.execute(tx.db)).rows[0].rows - before;
    });
    expect(read).toBeGreaterThan(20);
    expect(read).toBeLessThan(500);
  });
});
