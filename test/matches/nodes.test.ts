import { afterEach, beforeEach, describe, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { resign } from "../harness/play.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";
import { GAME, queue } from "./contests.ts";

let storage;
let nodes;
let clients;
beforeEach(async () => void ([storage, nodes, clients] = [await emptyStorage(), [], []]));
afterEach(async () => {
  await Promise.all(clients.map((client) => client.close()));
  await Promise.all(nodes.map((node) => node.kill()));
  await storage.remove();
});

test("a countdown that a crash interrupts does not start with a player who never came back", async () => {
  const port = await freePort();
  nodes.push(await spawnServer(storage, port));
  clients.push(await connect(nodes[0].url), await connect(nodes[0].url));
  const stays = await clients[0].matches.create(GAME);
  const goes = await clients[1].matches.join(stays.info.code);
  await stays.ready();
  await goes.ready();
  await until(() => stays.info.phase === "countdown");
  await nodes[0].kill();
  await clients[1].close();
  nodes[0] = await spawnServer(storage, port);
  await until(() => stays.info.phase === "lobby" && stays.me.connected);
  expect(stays.info.players[1]).toMatchObject({ connected: false, ready: false, sessionId: null });
});

(process.env.TEST_REDIS_URL ? describe : describe.skip)("two nodes", () => {
  test("pair their players with each other, relay their progress, and rate the duel once", async () => {
    for (let index = 0; index < 2; index++) {
      nodes.push(await spawnServer(storage, await freePort()));
      clients.push(await connect(nodes[index].url));
    }
    const sessions = await Promise.all(clients.map((client) => queue(client).session));
    expect(sessions[0].view).toEqual(sessions[1].view);
    await sessions[0].act(sessions[0].legalActions()[0]);
    await until(() => sessions[1].rivals[0].moves === 1);
    await Promise.all(sessions.map(resign));
    for (const [index, client] of clients.entries()) {
      expect(await sessions[index].match.ended()).toMatchObject({ ratings: "rated" });
      expect((await client.ratings.history(GAME)).changes).toHaveLength(1);
    }
  });
});
