import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { resign } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { allow, owner, use } from "./shop.ts";

const ALLOWED = { shuffle: 1, returnTiles: 1, extraSlot: 1, revive: 1, extraTime: 1 };

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
  await allow(server, { "pick-and-match": ALLOWED, "ball-sort": { extraTube: 1 } });
});
afterAll(() => server.stop());

describe.each([
  ["a socket", {}],
  ["plain HTTP", { sockets: null }],
])("over %s, the SDK", (_, options) => {
  test("shows a booster at once, and takes it back if the player has none", async () => {
    const session = await (await owner(server, {}, options)).play("ball-sort");
    const reply = session.act(use("extraTube"));
    expect([session.view.tubes.length, session.boostersUsed, session.legalBoosters()]).toEqual([
      9,
      { extraTube: 1 },
      [],
    ]);
    expect(await reply).toEqual({ ok: false, code: "booster.none_owned" });
    expect([session.view.tubes.length, session.boostersUsed]).toEqual([8, {}]);
    expect(session.legalBoosters()).toEqual([use("extraTube")]);
  });

  test("waits for a shuffle, follows the deadline, and offers a revive on a full tray", async () => {
    const client = await owner(server, ALLOWED, options);
    const session = await client.play("pick-and-match", { mode: "ranked" });
    const events: string[] = [];
    session.on("events", (each) => events.push(...each.map(({ type }) => type)));
    const shuffling = session.act(use("shuffle"));
    expect(session.behind).toBe(true);
    await shuffling;
    const { deadline } = session.info;
    await session.act(use("extraTime"));
    expect([session.info.deadline! - deadline!, events]).toEqual([60_000, ["boosted", "boosted"]]);

    const held = ({ itemId }) => {
      const { color, shape } = session.view.items.find(({ id }) => id === itemId)!;
      return session.view.tray.filter((item) => item.color === color && item.shape === shape).length;
    };
    while (session.deadEnd === null)
      await session.act(session.legalActions().toSorted((a, b) => held(a) - held(b))[0]);
    expect([session.result, session.view.canUndo, session.legalBoosters()]).toEqual([
      null,
      false,
      [use("revive")],
    ]);
    const reviving = session.act(use("revive"));
    const predicted = session.view;
    expect(predicted.tray).toHaveLength(4);
    await reviving;
    expect(session.view).toEqual(predicted);
    expect((await resign(session)).aids.boosters).toEqual(session.boostersUsed);
    expect((await client.resume(session.id)).boostersUsed).toEqual({ shuffle: 1, extraTime: 1, revive: 1 });
  });
});
