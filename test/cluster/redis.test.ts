import { cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { Redis } from "ioredis";
import { http } from "../harness/http.ts";
import { startProxy } from "../harness/proxy.ts";
import { until } from "../harness/wait.ts";
import { startPostgres, startRedis, startTlsRedis } from "./daemons.ts";
import type { Daemon } from "./daemons.ts";
import { DRAW } from "./drawers.ts";
import { cleanUps, expectAGameOn, newStorage, refusalOf, startNode, through } from "./lone-nodes.ts";

let postgres: Daemon;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.remove());

async function newRedis() {
  const daemon = await startRedis();
  const admin = new Redis(daemon.url);
  cleanUps.push(
    () => daemon.remove(),
    () => admin.disconnect(),
  );
  const userWith = async (rules: string) => {
    await admin.call("acl", "setuser", "game", "on", ">hunter2", ...rules.split(" "));
    return daemon.url.replace("//", "//game:hunter2@");
  };
  return { url: daemon.url, admin, userWith };
}

/** The commands that docs/cluster.md names, without PUBSUB. */
const LEAST_RIGHTS =
  "~fairdeal:* &fairdeal:* +@read +@write +@scripting +@connection +info +publish +subscribe +unsubscribe";

test("nodes whose Redis user has only the documented rights make one cluster", async () => {
  const { admin, userWith } = await newRedis();
  const storage = { ...(await newStorage(postgres.url)), redisUrl: await userWith(LEAST_RIGHTS) };
  const nodes = await Promise.all([0, 1].map(() => startNode(storage, { FAIRDEAL_ADDRESS_LIMITS: "on" })));
  const clients = await Promise.all(nodes.map(({ url }) => connect(url)));
  cleanUps.push(() => Promise.all(clients.map((client) => client.close())));
  const [one, other] = await Promise.all(clients.map((client) => client.play("klondike", { mode: "duel" })));
  await one.act(DRAW);
  await until(() => other.rivals[0].moves === 1);
  expect(await admin.call("acl", "log")).toEqual([]);
});

test("a user who may not use the channels is refused, and one who may not run scripts is warned", async () => {
  const { userWith } = await newRedis();
  const storage = await newStorage(postgres.url);
  const refusal = await refusalOf(storage, { REDIS_URL: await userWith("~* resetchannels +@all") });
  expect(refusal).toMatch(/NOPERM.*let this user PUBLISH and SUBSCRIBE/);
  expect(refusal).not.toContain("hunter2");
  const node = await startNode(storage, { REDIS_URL: await userWith("&* -@scripting") });
  await expectAGameOn(node);
  expect(node.log()).toContain("let the Redis user run scripts");
});

test("a wrong password, a replica and a self-signed certificate are each refused with the remedy", async () => {
  const [locked, replica, secure] = [await newRedis(), await newRedis(), await startTlsRedis()];
  cleanUps.push(() => secure.remove());
  await replica.admin.replicaof("127.0.0.1", new URL(locked.url).port);
  const wrongPassword = (await locked.userWith(LEAST_RIGHTS)).replace("hunter2", "hunter3");
  const storage = await newStorage(postgres.url);
  const refusals = await Promise.all(
    [wrongPassword, replica.url, secure.url].map((REDIS_URL) => refusalOf(storage, { REDIS_URL })),
  );
  expect(refusals).toEqual([
    expect.stringContaining("check the user and the password"),
    expect.stringContaining("use the primary"),
    expect.stringMatching(/self-signed.*NODE_EXTRA_CA_CERTS/),
  ]);
  expect(refusals.join()).not.toContain("hunter");
  const NODE_EXTRA_CA_CERTS = join(secure.folder, "server.crt");
  await expectAGameOn(await startNode(storage, { REDIS_URL: secure.url, NODE_EXTRA_CA_CERTS }));
});

test("after a failover a node leaves the Redis that has become a replica", async () => {
  const [old, promoted] = [await newRedis(), await newRedis()];
  const address = await startProxy(old.url);
  cleanUps.push(address.close);
  const environment = { REDIS_URL: through(address, old.url), FAIRDEAL_ADDRESS_LIMITS: "on" };
  const { url } = await startNode(await newStorage(postgres.url), environment);
  address.targetUrl = promoted.url;
  await old.admin.replicaof("127.0.0.1", new URL(promoted.url).port);
  await until(async () => {
    expect((await http(url, "POST", "/v1/auth/guest")).status).toBe(200);
    return (await promoted.admin.keys("*:limit:*")).length > 0;
  });
});

test("when Colyseus has its own copy of ioredis, every connection still goes to REDIS_URL", async () => {
  const [redis, decoy] = [await newRedis(), await newRedis()];
  const storage = { ...(await newStorage(postgres.url)), redisUrl: redis.url };
  const IOREDIS_COPY = join(storage.data, "ioredis");
  cpSync("node_modules/ioredis", IOREDIS_COPY, { recursive: true });
  symlinkSync(resolve("node_modules"), join(storage.data, "node_modules"));
  const node = await startNode(storage, {
    NODE_OPTIONS: `--import ${new URL("second-ioredis.ts", import.meta.url)}`,
    IOREDIS_COPY,
    DECOY_PORT: new URL(decoy.url).port,
  });
  await expectAGameOn(node);
  // One of each count is this test's own.
  expect(await redis.admin.info("clients")).toMatch(/connected_clients:3\r/);
  expect(await decoy.admin.info("clients")).toMatch(/connected_clients:1\r/);
});
