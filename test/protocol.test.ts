// Follows docs/sockets.md with `fetch` and Colyseus's own client, and nothing of the SDK or the rules.
import { createHash } from "node:crypto";
import { Client } from "@colyseus/sdk";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { startServer } from "./harness/server.ts";
import { until } from "./harness/wait.ts";

let server, token;
beforeAll(async () => {
  server = await startServer();
  ({ token } = await post("/v1/auth/guest", { name: "名無し" }));
});
afterAll(() => server.stop());

async function post(path: string, body: object) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  return (await fetch(server.url + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

async function join(seat) {
  const room = await new Client(server.url).consumeSeatReservation(seat);
  room.reconnection.enabled = false;
  const refusals = [];
  room.onMessage("refused", (refusal) => refusals.push(refusal));
  const closed = new Promise((resolve) => room.onLeave(resolve));
  await until(() => room.state.events);
  const act = (seq, action) =>
    room.sendBytes("act", new TextEncoder().encode(JSON.stringify({ seq, action })));
  return { room, state: room.state, refusals, closed, act };
}

test("a ranked game is started, played, resumed, finished and ranked", async () => {
  const { session, seat } = await post("/v1/sessions", {
    game: "klondike",
    mode: "ranked",
    holder: "device-1",
  });
  const first = await join(seat);
  expect(JSON.parse(first.state.tableau)[1]).toEqual([null, expect.any(String)]);
  first.act(1, { type: "draw" });
  first.act(2, { type: "undo" });
  expect(await until(() => first.refusals[0])).toEqual({ seq: 2, code: "undo.revealed" });
  expect([first.state.seq, JSON.parse(first.state.events)]).toEqual([1, [[{ type: "drawn", count: 1 }]]]);
  await first.room.leave();

  const resumed = await post(`/v1/sessions/${session.id}/resume`, { holder: "device-1", takeOver: false });
  const second = await join(resumed.seat);
  expect([second.state.seq, second.state.deadline]).toEqual([1, session.deadline]);
  second.act(2, { type: "resign" });
  expect(await second.closed).toBe(4100);
  const result = JSON.parse(second.state.result);
  expect(createHash("sha256").update(result.seed, "hex").digest("hex")).toBe(session.commitment);

  const over = await post(`/v1/sessions/${session.id}/resume`, {});
  expect(over).toMatchObject({ seat: null, final: { seq: 2 }, session: { result } });
  const { entries } = await (await fetch(`${server.url}/v1/leaderboards/klondike`)).json();
  expect(entries).toMatchObject([{ rank: 1, name: "名無し", score: result.score }]);
});

test("a list that travels by id is a map of JSON strings", async () => {
  const { state, act } = await join((await post("/v1/sessions", { game: "pick-and-match" })).seat);
  const free = [...state.items.values()].map((json) => JSON.parse(json)).find(({ blocked }) => !blocked);
  act(1, { type: "pickItem", itemId: free.id });
  await until(() => state.seq === 1);
  expect(state.items.has(free.id)).toBe(false);
  expect(JSON.parse(state.tray)).toMatchObject([{ id: free.id }]);
});
