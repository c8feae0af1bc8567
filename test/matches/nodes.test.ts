import { expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { resign } from "../harness/play.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { emptyStorage } from "../harness/storage.ts";
import { queue } from "./contests.ts";

const onPostgres = process.env.TEST_DATABASE_URL ? test : test.skip;

onPostgres(
  "players on two nodes that share only a database duel each other, and are rated once",
  async () => {
    const storage = await emptyStorage();
    const nodes = [
      await spawnServer(storage, await freePort()),
      await spawnServer(storage, await freePort()),
    ];
    const clients = await Promise.all([0, 1].map((index) => connect(nodes[index].url)));
    try {
      const sessions = await Promise.all(clients.map((client) => queue(client).session));
      expect(sessions[0].view).toEqual(sessions[1].view);
      await Promise.all(sessions.map(resign));
      for (const [index, client] of clients.entries()) {
        expect(await sessions[index].match!.ended()).toMatchObject({ ratings: "rated" });
        expect((await client.ratings.history("ball-sort")).changes).toMatchObject([{ cause: "drew" }]);
      }
    } finally {
      await Promise.all(clients.map((client) => client.close()));
      await Promise.all(nodes.map((node) => node.kill()));
      await storage.remove();
    }
  },
);
