import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { pairs } from "../../examples/pairs/game.ts";
import { win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import { operatorOf } from "./documents.ts";

let server;
beforeAll(async () => {
  const solver = new URL("../../examples/pairs/solver.ts", import.meta.url);
  server = await startServer({ games: [{ game: pairs, solver }] });
});
afterAll(() => server.stop());

const publish = (entry) => operatorOf(server).catalogue.publish({ games: { pairs: entry } });

test("a studio's own game takes a new ranked preset and a pack", async () => {
  await publish({
    presets: { eight: { config: { pairs: 8 } } },
    packs: { first: { levels: [{ pairCards: [..."ABCABC"] }] } },
  });
  const client = await server.connect({ games: [pairs] });
  expect((await client.catalogue.pack("pairs", "first")).levels).toHaveLength(1);
  const session = await client.play("pairs", { mode: "ranked" });
  expect([session.info.preset, session.info.proven, session.view.faces.length]).toEqual(["eight", true, 16]);
  await win(server, session);
  expect((await verifyReplay(await client.proof.replay(session.id), { games: [pairs] })).ok).toBe(true);
});

test("a key that the game's own schema would drop in silence is named", async () => {
  await expect(publish({ presets: { eight: { config: { pair: 8 } } } })).rejects.toMatchObject({
    faults: [{ place: "games.pairs.presets.eight.config.pair", cause: expect.stringContaining('"pairs"') }],
  });
});
