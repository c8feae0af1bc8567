import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { Redis } from "ioredis";
import pg from "pg";
import { pino } from "pino";
import { MIGRATIONS } from "../../server/platform/database/migrations/list.ts";
import { openStore } from "../../server/platform/database/open.ts";
import { Jobs } from "../../server/platform/time/jobs.ts";
import { http } from "../harness/http.ts";
import { resign } from "../harness/play.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { OPERATOR_KEY, TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { Cluster } from "./cluster.ts";
import { DRAW } from "./drawers.ts";

const cluster = new Cluster({ FAIRDEAL_POOL_SIZE: "4", FAIRDEAL_ADDRESS_LIMITS: "on" });
let redis: Redis;
beforeAll(async () => {
  await cluster.start();
  redis = new Redis(cluster.redis.url);
});
afterAll(async () => {
  redis?.disconnect();
  await cluster.stop();
});

const onEachNode = () => Promise.all(cluster.nodes.map(({ url }) => cluster.connect(url)));

test("nodes that start together on an empty database migrate it once, and agree on their keys", async () => {
  expect(await cluster.db.selectFrom("migrations").selectAll().execute()).toHaveLength(MIGRATIONS.length);
  const [first, ...others] = await Promise.all((await onEachNode()).map((client) => client.proof.keys()));
  expect(first.keys).toHaveLength(1);
  expect(others).toEqual([first, first]);
});

test("a shared job runs once in its interval, however many nodes have it", async () => {
  const log = pino({ level: "silent" });
  const store = await openStore(cluster.storage, log);
  let runs = 0;
  for (const now of [0, 1000, 60_000]) {
    const nodes = [1, 2, 3, 4, 5].map(() => new Jobs(store, { now: () => now, monotonic: () => now }, log));
    for (const jobs of nodes) {
      jobs.add({ name: "counting", everyMs: 60_000, shared: true, run: async () => void runs++ });
      jobs.start();
    }
    await Promise.all(nodes.map((jobs) => jobs.stop()));
  }
  await store.close();
  expect(runs).toBe(2);
});

test("rooms that come and go leave no subscription or key in Redis, and limits only keys that expire", async () => {
  const lasting = async () => {
    const keys = (await redis.keys("*")).filter((key) => !key.includes(":limit:"));
    return {
      keys,
      channels: (await redis.pubsub("CHANNELS")).filter(
        (name) => !/:(node:|batches:|answers:|catalogue:|outage|revocations)/.test(name),
      ),
    };
  };
  expect(await lasting()).toEqual({ keys: [], channels: [] });
  const clients = [...(await onEachNode()), ...(await onEachNode())];
  const sessions = await Promise.all(clients.map((client) => client.play("ball-sort", { mode: "duel" })));
  const { keys, channels } = await lasting();
  expect(keys).toEqual([]);
  expect(channels.length).toBeGreaterThanOrEqual(6);
  for (const key of await redis.keys("*")) expect(await redis.pttl(key)).not.toBe(-1);

  await Promise.all(sessions.map(resign));
  await until(async () => Object.values(await lasting()).flat().length === 0);
  await until(async () => (await redis.pubsub("CHANNELS")).length === 3 * cluster.nodes.length + 4);
});

test("through the one address, each seat's socket reaches the node that reserved it", async () => {
  const { token } = await cluster.connect();
  const addresses = new Set();
  await until(async () => {
    const request = { token, body: { game: "klondike", mode: "practice" } };
    const { seat } = (await http(cluster.url, "POST", "/v1/sessions", request)).body;
    const raw = await takeSeat(cluster.url, seat);
    raw.act(1, { type: "resign" });
    await raw.closed;
    expect(JSON.parse(raw.room.state.result).reason).toBe("resigned");
    return addresses.add(seat.publicAddress).size === cluster.nodes.length;
  });
});

test("a client cannot choose, through the proxy, the address that its limits count by", async () => {
  const headers = { "x-forwarded-for": "203.0.113.9" };
  await http(cluster.url, "POST", "/v1/auth/guest", { headers });
  expect(await redis.keys("*:limit:guest:*")).toEqual([expect.stringMatching(/:127\.0\.0\.1$/)]);
});

test("players on different nodes are paired, watch each other, and are rated once", async () => {
  const clients = (await onEachNode()).slice(1);
  const [one, other] = await Promise.all(clients.map((client) => client.play("klondike", { mode: "duel" })));
  expect(one.view).toEqual(other.view);
  await one.act(DRAW);
  await until(() => other.rivals[0].moves === 1);
  await Promise.all([one, other].map(resign));
  expect(await other.match.ended()).toMatchObject({ ratings: "rated" });
  for (const client of clients) expect((await client.ratings.history("klondike")).changes).toHaveLength(1);
});

test("a device's last action, slow to commit, is not taken for the first of the device that takes over", async () => {
  const client = await cluster.connect(cluster.nodes[0].url);
  const other = await cluster.connect(cluster.nodes[0].url, { token: client.token });
  const session = await client.play("klondike");
  const blocker = new pg.Client(cluster.storage.databaseUrl);
  await blocker.connect();
  await blocker.query("begin; lock table journal in share mode");
  void session.act(DRAW);
  await until(async () => (await blocker.query("select from pg_locks where not granted")).rowCount);
  const takenOver = other
    .resume(session.id)
    .then(async (resumed) => (await resumed.act({ type: "resign" }), resumed));
  await sleep(500);
  await blocker.end();
  const resumed = await takenOver;
  expect(await until(() => resumed.result)).toMatchObject({ reason: "resigned" });
});

test("a lobby opened on one node is joined and watched from the others", async () => {
  const [host, guest, spectator] = await onEachNode();
  const opened = await host.matches.create("klondike");
  const matches = [opened, await guest.matches.join(opened.info.code)];
  const watched = await spectator.matches.spectate(opened.info.code);
  await Promise.all(matches.map((match) => match.ready()));
  const sessions = await Promise.all(matches.map((match) => match.session()));
  await sessions[0].act(DRAW);
  await until(() => watched.standings.some(({ moves }) => moves === 1));
  await Promise.all(sessions.map(resign));
  expect((await watched.ended()).phase).toBe("finished");
});

test("no pooled deal is dealt twice, and every node shows the same board", async () => {
  const clients = (await Promise.all([1, 2, 3, 4, 5].map(onEachNode))).flat();
  const sessions = await Promise.all(clients.map((client) => client.play("ball-sort", { mode: "ranked" })));
  expect(new Set(sessions.map(({ info }) => info.commitment)).size).toBe(clients.length);
  await Promise.all(sessions.map(resign));
  const boards = await Promise.all(clients.slice(0, 3).map((client) => client.leaderboard("ball-sort")));
  expect(boards[0].entries.length).toBeGreaterThan(0);
  for (const { entries } of boards) expect(entries).toEqual(boards[0].entries);
});

test("a limit counts a player's requests to all nodes together", async () => {
  const { token } = await cluster.connect();
  const statuses = [];
  for (let request = 0; request < 12; request++)
    statuses.push((await http(cluster.nodes[request % 3].url, "GET", "/v1/me/export", { token })).status);
  expect(statuses).toEqual([...Array(10).fill(200), 429, 429]);
});

test("a key rotated on one node signs on the others at once", async () => {
  const [, client] = await onEachNode();
  await resign(await client.play("ball-sort"));
  const { body } = await http(cluster.nodes[0].url, "POST", "/v1/admin/keys/rotate", { token: OPERATOR_KEY });
  const session = await client.play("ball-sort");
  await resign(session);
  expect(await verifyReplay(await client.proof.replay(session.id))).toMatchObject({
    ok: true,
    keyId: body.kid,
  });
});

test("a ban made on a node that joins later ends the player's game on another, and holds on all", async () => {
  const client = await cluster.connect(cluster.nodes[0].url);
  const session = await client.play("klondike", { mode: "ranked" });
  await session.act(DRAW);
  const fourth = new TestServer(cluster.storage, {});
  await fourth.start();
  try {
    const { core, accounts, sessions } = fourth.services;
    expect(core.realtime.redis).toBe("up");
    await core.store.transaction((tx) => accounts.ban(tx, client.player.id));
    await sessions.resignAllOf(client.player.id);
    expect(await sessions.find(session.id)).toMatchObject({ reason: "resigned", moves: 1 });
  } finally {
    await fourth.server.close();
  }
  expect(await session.act(DRAW)).toEqual({ ok: false, code: "auth.banned" });
  for (const { url } of cluster.nodes)
    expect((await http(url, "GET", "/v1/me", { token: client.token })).body.error.code).toBe("auth.banned");
});
