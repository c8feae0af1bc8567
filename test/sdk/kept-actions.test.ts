import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import * as fc from "fast-check";
import { startProxy } from "../harness/proxy.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const DRAW = { type: "draw" };
const UNDO = { type: "undo" };
let server, proxy, client, items, storage;

beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());
beforeEach(async () => {
  items = new Map();
  storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  proxy = await startProxy(server.url);
  client = await connect(proxy.url, { storage });
});
afterEach(async () => {
  await client.close();
  await proxy.close();
});

const stored = async ({ id }) =>
  server.services.sessions.storedState(await server.services.sessions.find(id));

/** Opens the session as a reloaded page would, and gives its `seq` once nothing is kept. */
async function reload({ id }) {
  const session = await (await server.connect({ token: client.token, storage })).resume(id);
  await until(() => items.size === 0);
  return session.seq;
}

function drawUnheard(session, count) {
  proxy.dropUp = true;
  for (let each = 0; each < count; each++) void session.act(DRAW);
}

test("actions that never arrived are sent after a reload, to their own session alone, and once", async () => {
  const [session, other] = [await client.play("klondike"), await client.play("klondike")];
  drawUnheard(session, 3);
  await client.close();
  const elsewhere = await (await server.connect({ token: client.token, storage })).resume(other.id);
  await elsewhere.act(DRAW);
  expect([elsewhere.seq, await reload(session), await reload(session)]).toEqual([1, 3, 3]);
});

test("a kept action whose acknowledgement was lost is not applied again, and those behind it are", async () => {
  const session = await client.play("klondike");
  proxy.dropDown = true;
  void session.act(DRAW);
  await until(async () => (await stored(session)).seq === 1);
  drawUnheard(session, 2);
  await client.close();
  expect(await reload(session)).toBe(3);
});

test.each([
  ["dropped if another device has played on", 1, 1],
  ["sent if another device has only looked", 0, 3],
])("kept actions are %s", async (_, played, seq) => {
  const session = await client.play("klondike");
  drawUnheard(session, 3);
  await client.close();
  const device = await (await server.connect({ token: client.token })).resume(session.id);
  if (played) await device.act(DRAW);
  expect(await reload(session)).toBe(seq);
});

test("a second tab sends the first one's actions, which the first cannot send again", async () => {
  const session = await client.play("klondike");
  drawUnheard(session, 2);
  expect(await reload(session)).toBe(2);
  void session.act(DRAW);
  proxy.dropUp = false;
  proxy.cut();
  await until(() => session.error?.code === "session.taken_over");
  expect((await stored(session)).seq).toBe(2);
});

test("nothing stays kept for a game that has ended meanwhile", async () => {
  const session = await client.play("klondike");
  drawUnheard(session, 2);
  await client.close();
  await server.services.sessions.resignAllOf(client.player.id);
  expect(await reload(session)).toBe(1);
});

test("a storage that is full or garbled does not stop play", async () => {
  const { id } = await client.play("klondike");
  storage.getItem = () => '{"seq":';
  storage.setItem = () => {
    throw new DOMException("Full", "QuotaExceededError");
  };
  expect((await (await client.resume(id)).act(DRAW)).ok).toBe(true);
});

test.each(["practice", "ranked"])(
  "in %s, an undo that is offered shows at once, as the server has it",
  async (mode) => {
    const session = await client.play("ball-sort", { mode });
    const turns = await fc.sample(fc.tuple(fc.boolean(), fc.nat(), fc.nat(4)), { seed: 15, numRuns: 60 });
    for (const [undo, pick, wait] of turns) {
      const legal = session.legalActions();
      const reply = session.act(undo && session.view.canUndo ? UNDO : (legal[pick % legal.length] ?? UNDO));
      const { tubes } = session.view;
      expect(session.behind).toBe(false);
      if (wait > 0) continue;
      expect([(await reply).ok, (await stored(session)).position.tubes]).toEqual([true, tubes]);
    }
  },
);

test("a ranked move that reveals a card closes undo before the server has answered", async () => {
  const session = await client.play("klondike", { mode: "ranked" });
  void session.act(DRAW);
  expect(session.view.canUndo).toBe(false);
});

test("an undo that only the server can work out is closed while it is out of reach", async () => {
  const first = await client.play("klondike");
  await first.act(DRAW);
  const session = await client.resume(first.id);
  expect(session.view.canUndo).toBe(true);
  proxy.dropUp = true;
  proxy.cut();
  await until(() => session.connection === "reconnecting");
  expect(session.view.canUndo).toBe(false);
});
