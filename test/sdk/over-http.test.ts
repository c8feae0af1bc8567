import { once } from "node:events";
import { createServer, request } from "node:http";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { klondikeRules } from "fairdeal-client/games";
import { connect, Dailies } from "fairdeal-client/thin";
import { resign, win } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const DRAW = { type: "draw" } as const;

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

const thin = (url = server.url, options = {}) => connect(url, { games: [klondikeRules], ...options });

test("a thin client has the games and the features that it is given", async () => {
  const client = await thin();
  await expect(client.play("spider")).rejects.toMatchObject({ code: "client.unknown_game" });
  await expect(client.play("klondike", { mode: "duel" })).rejects.toMatchObject({
    code: "client.missing_feature",
  });
  const session = await client.play("klondike", { mode: "daily" });
  const { score } = await win(server, session);
  expect((await client.use(Dailies).board("klondike")).entries).toMatchObject([{ score }]);
  expect(client.use(Dailies)).toBe(client.use(Dailies));
});

test("actions behind a refused one are renumbered, and each gets its own answer", async () => {
  const session = await (await thin()).play("klondike", { mode: "ranked" });
  const actions = [DRAW, DRAW, { type: "undo" }, ...Array(40).fill(DRAW), { type: "fly" }, DRAW];
  const replies = await Promise.all(actions.map((action) => session.act(action)));
  expect(replies.flatMap((reply, index) => (reply.ok ? [] : [[index, reply.code]]))).toEqual([
    [2, "undo.revealed"],
    [43, "action.malformed"],
  ]);
  expect(await resign(session)).toMatchObject({ moves: 43 });
});

test("an action whose reply is lost is applied once, and resolves with the server's events", async () => {
  const proxy = await startProxy(server.url);
  const session = await (await thin(proxy.url)).play("klondike");
  const statuses = [];
  session.on("connection", (status) => statuses.push(status));
  proxy.dropDown = true;
  const heard = proxy.received.length;
  const replies = [session.act(DRAW), session.act(DRAW)];
  await until(() => proxy.received.length > heard);
  proxy.cut();
  proxy.dropDown = false;
  for (const reply of await Promise.all(replies))
    expect(reply).toEqual({ ok: true, events: [{ type: "drawn", count: 1 }] });
  expect([session.seq, session.view.waste.length, statuses]).toEqual([2, 2, ["reconnecting", "connected"]]);
  session.close();
  await proxy.close();
});

test("a session that was taken over says so at its next action", async () => {
  const client = await thin();
  const first = await client.play("klondike");
  const second = await client.resume(first.id);
  expect(await first.act(DRAW)).toEqual({ ok: false, code: "session.taken_over" });
  expect(await resign(second)).toMatchObject({ moves: 0 });
  expect((await client.resume(first.id)).result).toEqual(second.result);
});

test("a session that runs out of time gets its result without an action", async () => {
  const session = await (await thin()).play("klondike", { mode: "ranked" });
  server.clock.advance(session.clock.remainingMs - 1500);
  await session.act(DRAW);
  expect(await session.finished).toMatchObject({ reason: "timeout" });
});

test("behind a proxy that refuses sockets, the whole client falls back on HTTP and stops trying them", async () => {
  let upgrades = 0;
  const office = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    incoming.pipe(
      request(server.url + incoming.url, { method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      ).on("error", () => outgoing.destroy()),
    );
  })
    .on("upgrade", (_, socket) => (upgrades++, socket.end("HTTP/1.1 403 Forbidden\r\n\r\n")))
    .listen(0, "127.0.0.1");
  await once(office, "listening");
  const whole = await import("fairdeal-client");
  const client = await whole.connect(`http://127.0.0.1:${office.address().port}`);
  expect(await win(server, await client.play("ball-sort", { mode: "ranked" }))).toMatchObject({
    outcome: "won",
  });
  expect((await client.matches.create("ball-sort")).me.connected).toBe(true);
  expect(upgrades).toBe(2);
  await client.close();
  office.close().closeAllConnections();
});
