import { describe, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { freePort, spawnServer } from "../harness/process.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { operatorOf } from "./operator.ts";

(process.env.TEST_REDIS_URL ? describe : describe.skip)("two nodes", () => {
  test("count each other's games, and a ban on one ends a game on the other", async () => {
    const storage = await emptyStorage();
    const start = async () => spawnServer(storage, await freePort(), { FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY });
    const nodes = [await start(), await start()];
    const client = await connect(nodes[0].url);
    try {
      const session = await client.play("ball-sort", { mode: "ranked" });
      const operator = operatorOf(nodes[1]);
      expect(await operator.figures()).toMatchObject({ nodes: 2, competing: 1 });
      await operator.ban(client.player.id);
      expect(await operator.figures()).toMatchObject({ competing: 0 });
      await expect(session.finished).rejects.toMatchObject({ code: "auth.banned" });
    } finally {
      await client.close();
      await Promise.all(nodes.map((node) => node.kill()));
      await storage.remove();
    }
  });
});
