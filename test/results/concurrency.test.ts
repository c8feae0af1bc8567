import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, jest, test } from "@jest/globals";
import * as fc from "fast-check";
import { lastEntry } from "../../server/play/results/ledger.ts";
import { lockKeys, playerKey } from "../../server/play/results/locks.ts";
import { Settlement } from "../../server/play/results/settlement.ts";
import { stateOf, termsOf } from "../../server/play/sessions/row.ts";
import { advance } from "../../shared/session/session.ts";
import { asOperator, connectMany, GAME, HOUR, startAt } from "../boards/still-server.ts";
import { resign } from "../harness/play.ts";
import type { TestServer } from "../harness/server.ts";
import { recomputeRatings } from "../ratings/recompute.ts";

/** SQLite has one writer, so there one open transaction holds up every other. */
const onPostgres = process.env.TEST_DATABASE_URL ? describe : describe.skip;

let server: TestServer;
beforeEach(async () => {
  server = await startAt("2030-05-15T12:00Z");
});
afterEach(() => server.stop());

/** Follows the feed as a studio's back end would. */
function feedReader() {
  let cursor = "0";
  const seen = [];
  return async () => {
    for (let more = true; more;) {
      const { body } = await asOperator(server, "GET", `/results?cursor=${cursor}&limit=7`);
      seen.push(...body.results);
      ({ next: cursor, more } = body);
    }
    return seen;
  };
}

/** Settles as another node would: with queues and connections of its own. */
function anotherNode() {
  const { core, ledger, settlement, proof, sessions } = server.services;
  const own = new Settlement(core, ledger, { holdFor: async () => null, sign: proof.sign });
  own.effects.push(...settlement.effects);
  return async (id: string) => {
    const row = await sessions.find(id);
    const game = core.games.game(row.game);
    const entry = { action: { type: "resign" }, at: 0 };
    const { state } = advance(game, termsOf(row), await stateOf(game, row, []), 1, entry);
    return own.settle(row, game, state, [entry]);
  };
}

onPostgres("on Postgres", () => {
  test("a settlement that is held open at its very commit holds up no other preset's, nor the feed", async () => {
    const [slow, quick, first, second] = await connectMany(server, 4);
    // It stores the league's period. The results below are their players' first in it.
    await resign(await (await server.connect()).play(GAME, { mode: "daily" }));
    await server.advance(0);
    const held = await slow.play(GAME, { mode: "ranked" });
    const ranked = await quick.play(GAME, { mode: "ranked", preset: "large" });
    const duel = [];
    for (const client of [first, second])
      duel.push(await client.play(GAME, { mode: "async-duel", preset: "large" }));
    const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
    let isOpen = true;
    server.services.settlement.effects.push(async (tx, [{ row }]) => {
      if (row.id !== held.id) return;
      // After the boards' own last step, so with every lock that a result takes.
      tx.beforeCommit(async () => {
        reached.resolve();
        // Postgres would end a transaction that is idle for long.
        while (isOpen) await Promise.all([lockKeys(tx, [`busy/${performance.now()}`]), sleep(100)]);
        released.resolve();
      });
    });
    const settling = resign(held);
    await reached.promise;

    const read = feedReader();
    try {
      for (const session of [ranked, ...duel]) await resign(session);
      expect(await quick.rank(GAME, { preset: "large" })).toMatchObject({ rank: 1 });
      expect((await quick.leagues.get("weekly")).cohort.entries).toHaveLength(2);
      expect(await first.ratings.mine()).toHaveLength(1);
      await server.advance(0);
      expect((await read()).slice(1).map(({ sessionId }) => sessionId)).toEqual([
        ranked.id,
        duel[0].id,
        duel[1].id,
      ]);
    } finally {
      isOpen = false;
    }
    await Promise.all([released.promise, settling]);
    // It was the first to be entered, and still comes after the cursor.
    expect((await read()).at(-1)).toMatchObject({ sessionId: held.id });
    expect(await slow.rank(GAME)).toMatchObject({ rank: 1 });
  });
});

test("transactions that ask for keys in any order all end, and each has its keys to itself", async () => {
  const { ledger } = server.services;
  const wishes = fc.shuffledSubarray(["a", "b", "c", "d"], { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(wishes, { minLength: 6, maxLength: 8 }), async (transactions) => {
      const counts = { a: 0, b: 0, c: 0, d: 0 };
      await Promise.all(
        transactions.map((keys) =>
          ledger.transactionFor(keys.slice(0, 1), async (tx) => {
            const read = {};
            for (const key of keys) {
              await lockKeys(tx, [key]);
              read[key] = counts[key];
              await sleep(1);
            }
            for (const key of keys) counts[key] = read[key] + 1;
          }),
        ),
      );
      for (const [key, count] of Object.entries(counts))
        expect(count).toBe(transactions.filter((keys) => keys.includes(key)).length);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("writers that share boards keep every rank right while spans split and merge, and some roll back", async () => {
  const { ledger, boards } = server.services;
  const names = ["shared/a", "shared/b"];
  const expected = new Map(names.map((board) => [board, new Map<string, number>()]));
  const write = fc.record({
    boards: fc.shuffledSubarray(names, { minLength: 1 }),
    scores: fc.array(fc.option(fc.nat(50), { freq: 4 }), { minLength: 1, maxLength: 90, size: "max" }),
    pauseMs: fc.nat(5),
    fails: fc.nat(5).map((n) => n === 0),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(write, { minLength: 6, maxLength: 6 }), async (writes) => {
      const outcomes = await Promise.allSettled(
        writes.map(async ({ boards: chosen, scores, pauseMs, fails }, writer) => {
          const entries = chosen.flatMap((board) =>
            scores.map((score, n) => ({ board, playerId: `${writer}-${n}`, score, at: 0 })),
          );
          const keys = entries.map(({ playerId }) => playerKey(playerId));
          await ledger.transactionFor(keys, async (tx) => {
            await boards.table.set(
              tx,
              entries.filter(({ score }) => score !== null),
            );
            await sleep(pauseMs);
            await boards.table.remove(
              tx,
              entries.filter(({ score }) => score === null),
            );
            if (fails) tx.beforeCommit(() => Promise.reject(new Error("rolled back")));
          });
          for (const { board, playerId, score } of entries)
            if (score === null) expected.get(board).delete(playerId);
            else expected.get(board).set(playerId, score);
        }),
      );
      expect(outcomes.map(({ reason }) => reason?.message)).toEqual(
        writes.map(({ fails }) => (fails ? "rolled back" : undefined)),
      );
      for (const [board, scores] of expected) {
        const order = [...scores].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1)).map(([id]) => id);
        const page = await boards.table.page(server.db, board, { limit: 1, players: order });
        expect(page.entries.map(({ playerId, rank }) => [playerId, rank])).toEqual(
          order.map((id, index) => [id, index + 1]),
        );
        expect(page.total).toBe(order.length);
      }
    }),
    { seed: 1, numRuns: 8, endOnFailure: true },
  );
  expect(expected.get(names[0]).size).toBeGreaterThan(128);
});

test("three nodes settle while operators correct, recompute and read, and nothing deadlocks, skips or repeats", async () => {
  const { core, ledger, boards, ratings } = server.services;
  const clients = await connectMany(server, 8);
  const nodes = [anotherNode(), anotherNode(), anotherNode()];
  const readers = [feedReader(), feedReader()];
  let commits = 0;
  ledger.effects.unshift(() => sleep((commits++ * 7) % 10));
  // A batch that deadlocks is tried again, which would hide it.
  const failures = [];
  const transaction = core.store.transaction.bind(core.store);
  jest.spyOn(core.store, "transaction").mockImplementation((work) =>
    transaction(work).catch((error) => {
      if (error.code === "40P01") failures.push(error.detail);
      throw error;
    }),
  );

  const finished: string[] = [];
  const histories = new Map<string, number>();
  const game = fc.record({
    mode: fc.constantFrom("ranked", "async-duel", "async-duel"),
    preset: fc.constantFrom("classic", "large"),
    node: fc.nat(2),
  });
  const correction = fc.record({ back: fc.nat(15), verb: fc.constantFrom("void", "release") });
  const round = [
    fc.array(game, { minLength: 8, maxLength: 8 }),
    fc.array(correction, { minLength: 4, maxLength: 6 }),
  ];
  await fc.assert(
    fc.asyncProperty(...round, async (games, corrections) => {
      server.clock.advance(HOUR);
      const ids: string[] = [];
      for (const [n, { mode, preset }] of games.entries()) {
        const start = { token: clients[n].token, body: { game: GAME, mode, preset } };
        ids.push((await server.http("POST", "/v1/sessions", start)).body.session.id);
      }
      await Promise.all([
        ...games.map(async ({ node, mode, preset }, n) => {
          const { status } = await nodes[node](ids[n]);
          histories.set(ids[n], 1);
          expect(status).toBe("accepted");
          if (mode === "ranked") expect(await clients[n].rank(GAME, { preset })).not.toBeNull();
        }),
        ...corrections.map(async ({ back, verb }) => {
          const id = finished.at(-1 - back);
          if (id === undefined) return;
          const { status, body } = await asOperator(server, "POST", `/results/${id}/${verb}`, {});
          expect(status).toBe(200);
          if (body.status !== body.previousStatus) histories.set(id, histories.get(id) + 1);
        }),
        ...readers.map((read) => sleep(10).then(read).then(read)),
        ratings.unlist(clients[0].player.id),
        core.jobs.runAll(),
        boards.recompute().then(({ corrected }) => expect(corrected).toBe(0)),
      ]);
      finished.push(...ids);
    }),
    { seed: 1, numRuns: 5, endOnFailure: true },
  );

  expect(failures).toEqual([]);
  const [feed, again] = [await readers[0](), await readers[1]()];
  expect(again.map(({ entry }) => entry)).toEqual(feed.map(({ entry }) => entry));
  const bySession = Map.groupBy(feed, ({ sessionId }) => sessionId);
  expect(new Map([...bySession].map(([id, { length }]) => [id, length]))).toEqual(histories);
  for (const entries of bySession.values())
    expect(entries.map(({ previousStatus }) => previousStatus)).toEqual([
      null,
      ...entries.slice(0, -1).map(({ status }) => status),
    ]);
  expect(await server.db.selectFrom("ledger").select("entry").execute()).toHaveLength(
    await lastEntry(server.db),
  );
  expect((await boards.recompute()).corrected).toBe(0);
  const stored = await server.db.selectFrom("ratings").selectAll().execute();
  expect(stored.length).toBeGreaterThan(4);
  expect(new Set(await recomputeRatings(server.db))).toEqual(new Set(stored));
}, 120_000);
