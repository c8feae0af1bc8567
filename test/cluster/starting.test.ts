import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { pino } from "pino";
import { openStore } from "../../server/platform/database/open.ts";
import { isDead } from "../../server/play/nodes/membership.ts";
import { TestClock } from "../harness/clock.ts";
import { freePort } from "../harness/process.ts";
import { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { startPostgres, startRedis } from "./daemons.ts";
import type { Daemon } from "./daemons.ts";
import { DRAW } from "./drawers.ts";
import { cleanUps, newStorage, playOn, refusalOf, startNode } from "./lone-nodes.ts";

const daemons: Daemon[] = [];
beforeAll(async () => {
  for (const start of [startPostgres, startRedis, startRedis]) daemons.push(await start());
});
afterAll(() => Promise.all(daemons.map((daemon) => daemon.remove())));

test("a node is refused beside one with which it shares no Redis, and that one is not disturbed", async () => {
  const [storage, folder] = [await newStorage(daemons[0].url), await newStorage("")];
  const [first, alone] = await Promise.all([
    startNode(storage, { REDIS_URL: daemons[1].url }),
    startNode(folder),
  ]);
  const sessions = await Promise.all([first, alone].map(async ({ url }) => (await playOn(url)).session));
  await Promise.all([
    expect(startNode(storage)).rejects.toThrow("REDIS_URL: needed, because another server is running"),
    expect(startNode(storage, { REDIS_URL: daemons[2].url })).rejects.toThrow("with another Redis"),
    expect(startNode(folder)).rejects.toThrow("Another server is running on the data folder"),
  ]);
  for (const session of sessions) expect((await session.act(DRAW)).ok).toBe(true);
});

test("without Redis one of two nodes serves, and the other takes over if that one stops soon", async () => {
  const storage = await newStorage(daemons[0].url);
  const starts = [startNode(storage), startNode(storage)];
  const first = await Promise.race(starts);
  const { client, session } = await playOn(first.url);
  await session.act(DRAW);
  expect(await first.kill("SIGTERM")).toBe(0);
  const second = (await Promise.all(starts)).find((node) => node !== first);
  await until(() => second.log().includes("is serving"));
  expect(second.log()).toContain("waiting for the other server");
  expect((await (await playOn(second.url, client.token)).client.resume(session.id)).seq).toBe(1);
});

test("nodes that are addressed directly need no other setting", async () => {
  const storage = { ...(await newStorage(daemons[0].url)), redisUrl: daemons[1].url };
  const [one, other] = await Promise.all([startNode(storage), startNode(storage)]);
  const { client, session } = await playOn(one.url);
  await session.act(DRAW);
  const resumed = await (await playOn(other.url, client.token)).client.resume(session.id);
  expect(resumed.view).toEqual(session.view);
  expect(await session.act(DRAW)).toEqual({ ok: false, code: "session.taken_over" });
});

test("a node whose clock is wrong does not take the others for dead", async () => {
  const storage = { ...(await newStorage(daemons[0].url)), redisUrl: daemons[1].url };
  await startNode(storage);
  const fast = new TestServer(storage, { clock: new TestClock(Date.now() + 60_000) });
  await fast.start();
  cleanUps.push(() => fast.server.close());
  const living = () =>
    fast.db
      .selectFrom("nodes")
      .select("id")
      .where((eb) => eb.not(isDead(fast.services.core)))
      .execute();
  // Polled, since a loaded machine can make a node miss its heartbeats in earnest.
  expect(await until(async () => (await living()).length === 2)).toBe(true);
});

test("a killed node is known to be dead without waiting for its heartbeat", async () => {
  const storage = await newStorage(daemons[0].url);
  const node = await startNode(storage);
  const store = await openStore(storage, pino({ level: "silent" }));
  cleanUps.push(() => store.close());
  const living = store.db
    .selectFrom("nodes")
    .select("id")
    .where((eb) => eb.not(isDead({ store }, 3_600_000)));
  await until(async () => (await living.execute()).length === 1);
  await node.kill();
  expect(await until(async () => (await living.execute()).length === 0)).toBe(true);
});

test("a closed server leaves nothing that keeps its process alive, alone or in a cluster", async () => {
  const script = fileURLToPath(new URL("open-and-close.ts", import.meta.url));
  for (const stores of [{}, { TEST_DATABASE_URL: daemons[0].url, TEST_REDIS_URL: daemons[1].url }]) {
    const command = ["--conditions=fairdeal-source", script];
    const { stdout } = await promisify(execFile)(process.execPath, command, { env: stores });
    expect(JSON.parse(stdout)).toEqual([]);
  }
});

test("a store that cannot be reached is named at start, without its password", async () => {
  const storage = await newStorage(daemons[0].url);
  const address = `127.0.0.1:${await freePort()}`;
  const refusals = await Promise.all(
    [
      { DATABASE_URL: `postgres://me:hunter2@${address}/db` },
      { REDIS_URL: `redis://:hunter2@${address}` },
    ].map((environment) => refusalOf(storage, environment)),
  );
  expect(refusals[0]).toContain(`DATABASE_URL: cannot use the Postgres at ${address}`);
  expect(refusals[1]).toContain(`REDIS_URL: cannot use the Redis at ${address}`);
  expect(refusals.join("")).not.toContain("hunter2");
});
