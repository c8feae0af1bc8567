import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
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
