import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { sql } from "kysely";
import { pino } from "pino";
import { isShared } from "../../server/platform/database/dialect.ts";
import { openStore } from "../../server/platform/database/open.ts";
import { lastEntry } from "../../server/play/results/ledger.ts";
import { MAX_REFUND_MS } from "../../server/play/sessions/game-clock.ts";
import { klondike } from "../../shared/games/klondike/game.ts";
import { CLOSE } from "../../shared/protocol/room.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { startServer } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";

const DRAW = { type: "draw" };
const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
});

async function inProcess(options = {}) {
  const server = await startServer({ logLevel: "silent", ...options });
  cleanUps.push(() => server.stop());
  return server;
}

/** Makes the database itself refuse writes to a table, and gives the function that mends it. */
async function breakWrites({ db, services }, operation: string, table: string) {
  const run = (statement: string) => sql.raw(statement).execute(db);
  if (!isShared(services.core.store.db)) {
    await run(
      `create trigger broken before ${operation} on ${table} begin select raise(abort, 'broken'); end`,
    );
    return () => run("drop trigger broken");
  }
  await run("create function broken() returns trigger as $$ begin raise disk_full; end $$ language plpgsql");
  await run(`create trigger broken before ${operation} on ${table} for each row execute function broken()`);
  return () => run("drop function broken cascade");
}

test.each([
  ["SIGKILL", null],
  ["SIGTERM", 0],
])("after %s in mid-play, every session resumes with every acknowledged action", async (signal, exitCode) => {
  const storage = await emptyStorage();
  const port = await freePort();
  let server = await spawnServer(storage, port);
  cleanUps.push(storage.remove, () => server.kill());

  const players = await Promise.all(
    [1, 2, 3, 4, 5].map(async () => {
      const client = await connect(server.url);
      return { client, session: await client.play("klondike") };
    }),
  );
  const playing = players.map(async ({ session }) => {
    while ((await session.act(DRAW)).ok);
  });
  await until(() => players.every(({ session }) => session.seq > 30));
  expect(await server.kill(signal)).toBe(exitCode);
  await Promise.all(players.map(({ client }) => client.close()));
  await Promise.all(playing);

  server = await spawnServer(storage, port);
  for (const { client, session } of players) {
    const again = await connect(server.url, { token: client.token });
    cleanUps.push(() => again.close());
    const resumed = await again.resume(session.id);
    // One more may have been stored without its acknowledgement getting out.
    expect([session.seq, session.seq + 1]).toContain(resumed.seq);
    if (resumed.seq > session.seq) await resumed.act({ type: "undo" });
    expect(resumed.view).toEqual(session.view);
  }
});

test("if the write fails, nothing is acknowledged or revealed, not even by a refusal", async () => {
  const server = await inProcess();
  const client = await server.connect();
  const { body } = await server.http("POST", "/v1/sessions", {
    token: client.token,
    body: { game: "klondike", mode: "ranked" },
  });
  const raw = await takeSeat(server.url, body.seat);
  const mend = await breakWrites(server, "insert", "journal");

  raw.act(1, DRAW);
  raw.act(2, { type: "move", from: { zone: "waste", col: 0 }, to: { zone: "foundation", col: 0 }, count: 1 });
  raw.act(1, DRAW);
  expect(await raw.closed).toBe(CLOSE.reconnect);
  expect([raw.messages, raw.room.state.seq, raw.room.state.waste]).toEqual([[], 0, "[]"]);

  await mend();
  expect((await client.resume(body.session.id)).seq).toBe(0);
});

test("an action waits out a failing store, and is then applied once", async () => {
  const server = await inProcess();
  const session = await (await server.connect()).play("klondike");
  const mend = await breakWrites(server, "insert", "journal");
  const reply = session.act(DRAW);
  await sleep(600);
  expect([session.seq, session.view.waste]).toEqual([0, [null]]);
  await mend();
  expect((await reply).ok).toBe(true);
  expect([session.seq, session.view.stockCount]).toEqual([1, 23]);
});

test("no deal is shown unless its attempt is stored", async () => {
  const server = await inProcess();
  const { token } = await server.connect();
  await breakWrites(server, "insert", "sessions");
  const { body } = await server.http("POST", "/v1/sessions", {
    token,
    body: { game: "klondike", mode: "ranked" },
  });
  expect(Object.keys(body)).toEqual(["error"]);
  expect(body.error.message).not.toMatch(/broken|disk_full/);
  expect(server.services.sessions.hosted).toBe(0);
});

test("a result that could not be stored is not announced, and is settled once when it can be", async () => {
  const server = await inProcess();
  const client = await server.connect();
  const { body } = await server.http("POST", "/v1/sessions", {
    token: client.token,
    body: { game: "klondike", mode: "ranked" },
  });
  const raw = await takeSeat(server.url, body.seat);
  const mend = await breakWrites(server, "insert", "board_entries");
  raw.act(1, { type: "resign" });
  expect(await raw.closed).toBe(CLOSE.reconnect);
  expect(raw.room.state.result).toBe("");

  await mend();
  const resumed = await Promise.all([1, 2, 3].map(() => client.resume(body.session.id)));
  expect(resumed.map(({ result }) => result.reason)).toEqual(["resigned", "resigned", "resigned"]);
  expect(await lastEntry(server.db)).toBe(1);
});

test("a log is whole whether its actions are in the journal, in chunks or in both", async () => {
  const server = await inProcess();
  const client = await server.connect();
  const session = await client.play("klondike");
  for (let round = 0; round < 3; round++) {
    await server.advance(0);
    await Promise.all([1, 2, 3].map(() => session.act(DRAW)));
  }
  const journalled = await server.db.selectFrom("journal").select("lines").execute();
  expect(
    journalled
      .map(({ lines }) => lines)
      .join("")
      .split("\n"),
  ).toHaveLength(4);
  session.close();
  await server.restart();
  expect((await client.resume(session.id)).view).toEqual(session.view);
});

test("an outage is not charged to a player's clock, up to the cap", async () => {
  const server = await inProcess();
  const client = await server.connect();
  const { id, info } = await client.play("klondike", { mode: "ranked" });
  const refund = async () => (await client.sessionInfo(id)).deadline - info.deadline;
  await server.restart(120_000);
  await server.advance(0);
  expect(await refund()).toBeGreaterThanOrEqual(120_000);
  expect(await refund()).toBeLessThan(MAX_REFUND_MS);
  await server.restart(400_000);
  await server.advance(0);
  expect(await refund()).toBe(MAX_REFUND_MS);
});

test("a disconnect does not stop the clock", async () => {
  const server = await inProcess();
  const client = await server.connect();
  const session = await client.play("klondike", { mode: "ranked" });
  session.close();
  await server.advance(60_000);
  const resumed = await client.resume(session.id);
  expect(resumed.info.deadline).toBe(session.info.deadline);
  expect(resumed.clock.elapsedMs).toBeGreaterThan(55_000);
});

test("a fault in a game's rules ends that room only, and the client gets a code", async () => {
  const faulty = {
    ...klondike,
    name: "faulty",
    presets: { "draw-1": { ...klondike.presets["draw-1"], rankedSeconds: null } },
    reduce() {
      throw new Error("secret detail");
    },
  };
  const server = await inProcess({
    games: [{ game: faulty, solver: new URL("../../shared/games/klondike/solver.ts", import.meta.url) }],
  });
  const client = await server.connect({ games: [faulty] });
  const healthy = await client.play("klondike");
  const { position } = await server.services.sessions.storedState(
    await server.services.sessions.find(healthy.id),
  );
  const tableau = position.tableau.map((column, index) => [
    ...position.secret.tableau[index].slice(0, index),
    column.at(-1),
  ]);
  const session = await client.play("faulty", { level: { tableau, stock: position.secret.stock } });
  expect(await session.act(DRAW)).toEqual({ ok: false, code: "server.error" });
  expect((await healthy.act(DRAW)).ok).toBe(true);
});

test("a database from a newer version is refused untouched", async () => {
  const storage = await emptyStorage();
  cleanUps.push(storage.remove);
  const log = pino({ level: "silent" });
  const { db } = await openStore(storage, log);
  cleanUps.push(() => db.destroy());
  await db.insertInto("migrations").values({ version: 1000 }).execute();
  const before = await db.selectFrom("migrations").selectAll().execute();
  await expect(openStore(storage, log)).rejects.toThrow(/newer Fairdeal/);
  expect(await db.selectFrom("migrations").selectAll().execute()).toEqual(before);
});
