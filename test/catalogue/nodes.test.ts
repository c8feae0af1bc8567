import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { start } from "../campaigns/world.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";
import { ballSort, operatorOf, TINY } from "./documents.ts";

(process.env.TEST_REDIS_URL ? describe : describe.skip)("two nodes", () => {
  let storage, nodes, catalogues;
  beforeAll(async () => {
    storage = await emptyStorage();
    const env = {
      FAIRDEAL_CATALOGUE: "examples/catalogue/catalogue.jsonc",
      FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY,
    };
    nodes = await Promise.all([0, 1].map(async () => spawnServer(storage, await freePort(), env)));
    catalogues = nodes.map((node) => operatorOf(node).catalogue);
  });
  afterAll(async () => {
    await Promise.all(nodes.map((node) => node.kill()));
    await storage.remove();
  });

  test("that start together on one catalogue publish it once", async () => {
    expect((await catalogues[0].history()).revisions).toHaveLength(1);
    for (const catalogue of catalogues) expect((await catalogue.read()).revision).toBe(1);
  });

  test("share a player's campaign: its one open game, its progress and its boards", async () => {
    const first = await connect(nodes[0].url);
    const clients = [first, await connect(nodes[1].url, { token: first.token })];
    const starts = await Promise.allSettled(clients.map((client) => start(client, "world-1")));
    expect(starts.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["session.already_open"]);
    const other = clients[starts.findIndex(({ reason }) => reason)];
    const session = await other.resume(
      (await other.campaigns.progress("ball-sort", "world-1")).openSessionId,
    );
    // At a person's pace, by the real clock.
    while (!session.result) await session.act((await Promise.all([session.hint(), sleep(250)]))[0].action);
    for (const client of clients) {
      expect((await client.campaigns.progress("ball-sort", "world-1")).next).toBe(2);
      expect(await client.rank("ball-sort", { pack: "world-1" })).toMatchObject({
        score: session.result.stars,
      });
    }
    await Promise.all(clients.map((client) => client.close()));
  });

  test("that publish at the same time make two revisions, and both follow the later one", async () => {
    const published = await Promise.all(
      catalogues.map((catalogue, index) =>
        catalogue.publish(ballSort({ presets: { tiny: { ...TINY, rankedSeconds: 100 + index } } })),
      ),
    );
    const numbers = published.map(({ revision }) => revision);
    expect(numbers.toSorted()).toEqual([2, 3]);
    const earlier = numbers.indexOf(2);
    await until(async () => (await catalogues[earlier].read()).revision === 3);
    const client = await connect(nodes[earlier].url);
    const { info } = await client.play("ball-sort", { mode: "ranked", preset: "tiny" });
    await client.close();
    expect([info.edition, info.deadline - info.startedAt]).toEqual([2, (101 - earlier) * 1000]);
  });
});
