import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { http } from "../harness/http.ts";
import { resign } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { httpPlayer } from "../http-play/player.ts";
import { Cluster } from "./cluster.ts";
import { DRAW, drawOnEveryNode, playOn, reportWait } from "./drawers.ts";

const UNAVAILABLE = { status: 503, body: { error: { code: "server.unavailable" } } };

let cluster: Cluster;
beforeEach(() => (cluster = new Cluster()).start());
afterEach(() => cluster.stop());

function start(url: string, token: string) {
  return http(url, "POST", "/v1/sessions", { token, body: { game: "ball-sort", mode: "practice" } });
}

test("while Postgres is away nothing is acknowledged, and afterwards play goes on with the time given back", async () => {
  const drawers = await drawOnEveryNode(cluster);
  await cluster.postgres.stop();
  await until(() => drawers.every(({ session }) => session.connection === "reconnecting"));
  const acknowledged = drawers.map((drawer) => drawer.acknowledged);
  for (const { url } of cluster.nodes)
    expect(await start(url, drawers[0].client.token)).toMatchObject(UNAVAILABLE);
  await sleep(1500);
  expect(drawers.map((drawer) => drawer.acknowledged)).toEqual(acknowledged);

  await cluster.postgres.start();
  await playOn(drawers);
  reportWait("Postgres crashed for 1.5 s", drawers);
  for (const drawer of drawers) expect(await drawer.refundedMs()).toBeGreaterThan(1500);
  await Promise.all(drawers.map((drawer) => drawer.finish()));
});

test("a node whose way to Postgres falls silent answers with a retryable error, and recovers by itself", async () => {
  const network = await startProxy(cluster.postgres.url);
  const DATABASE_URL = Object.assign(new URL(cluster.storage.databaseUrl), {
    port: new URL(network.url).port,
  }).href;
  await cluster.nodes[0].kill();
  await cluster.startNode(0, { DATABASE_URL });
  try {
    const client = await cluster.connect(cluster.nodes[0].url);
    const session = await client.play("klondike");
    network.dropUp = network.dropDown = true;
    const reply = session.act(DRAW);
    expect(await start(cluster.nodes[0].url, client.token)).toMatchObject(UNAVAILABLE);
    expect(session.seq).toBe(0);
    network.dropUp = network.dropDown = false;
    expect((await reply).ok).toBe(true);
    expect(await resign(session)).toMatchObject({ moves: 1 });
  } finally {
    await network.close();
  }
});

test.each([
  ["killed", () => cluster.redis.stop(), () => cluster.redis.start()],
  ["frozen", () => cluster.redis.signal("SIGSTOP"), () => cluster.redis.signal("SIGCONT")],
])(
  "while Redis is %s games start, go on and end, and afterwards rivals hear each other again",
  async (_, fail, mend) => {
    const duel = async () => {
      const clients = await Promise.all([0, 1].map((index) => cluster.connect(cluster.nodes[index].url)));
      return Promise.all(clients.map((client) => client.play("klondike", { mode: "duel" })));
    };
    const [one, other] = await duel();
    const overHttp = await (await httpPlayer(...cluster.nodes.map(({ url }) => url))).start("klondike");
    await overHttp.act(1, DRAW);
    await fail();
    // Each request reaches another node, and repeats the action before its own.
    for (let seq = 1; seq <= 4; seq++)
      expect(await overHttp.act(seq, DRAW, DRAW)).toMatchObject({
        seq: seq + 1,
        refused: null,
        view: { stockCount: 23 - seq },
      });
    expect((await overHttp.act(6, { type: "resign" })).result).toMatchObject({ moves: 5 });
    expect((await one.act(DRAW)).ok).toBe(true);
    const meanwhile = await duel();
    await Promise.all(meanwhile.map(resign));
    expect(await meanwhile[0].match.ended()).toMatchObject({ phase: "finished", ratings: "rated" });
    await until(() => cluster.nodes.every(({ log }) => log().includes("Redis is away")));
    for (const { url } of cluster.nodes) expect((await http(url, "GET", "/readyz")).status).toBe(200);
    const asOperator = (path) => http(cluster.nodes[0].url, "GET", path, { token: OPERATOR_KEY });
    await until(async () => (await asOperator("/metrics")).text.includes("fairdeal_redis_up 0\n"));
    await until(async () => (await asOperator("/v1/admin/figures")).body.warnings[0]?.code === "redis.away");

    const { token } = await cluster.connect();
    const statuses = [];
    while (statuses.length < 11)
      statuses.push((await http(cluster.nodes[0].url, "GET", "/v1/me/export", { token })).status);
    expect(statuses).toEqual([...Array(10).fill(200), 429]);

    await mend();
    await until(async () => (await one.act(DRAW)).ok && other.rivals[0].moves > 1);
    expect(cluster.log()).not.toContain("unhandled rejection");
  },
);

test("with no node running, the public address gives the API's own retryable error", async () => {
  await Promise.all(cluster.nodes.map((node) => node.kill()));
  expect(await start(cluster.url, "token")).toMatchObject(UNAVAILABLE);
});
