import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "@jest/globals";
import { connect, FairdealError } from "fairdeal-client";
import { TestClock } from "../harness/clock.ts";
import { TINY_BALL_SORT, TINY_BALL_SORT_WIN } from "../harness/levels.ts";
import { freePort } from "../harness/process.ts";
import { startProxy } from "../harness/proxy.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const DRAW = { type: "draw" };
const AN_HOUR = 3_600_000;
let server, proxy, client;

// The server's clock is an hour ahead of this device's.
beforeAll(async () => (server = await startServer({ clock: new TestClock(Date.now() + AN_HOUR) })));
afterAll(() => server.stop());
beforeEach(async () => {
  proxy = await startProxy(server.url);
  client = await connect(proxy.url);
});
afterEach(async () => {
  await client.close();
  await proxy.close();
});

function record(session, name) {
  const seen = [];
  session.on(name, (value) => seen.push(value));
  return seen;
}
const storedSeq = async ({ id }) =>
  (await server.services.sessions.storedState(await server.services.sessions.find(id))).seq;

test("an action shows at once, with a revealed card null until the server names it", async () => {
  const session = await client.play("klondike");
  const events = record(session, "events");
  const reply = session.act(DRAW);
  expect([session.seq, session.view.waste, events.length]).toEqual([0, [null], 1]);
  expect(await reply).toEqual({ ok: true, events: events[0] });
  expect([session.seq, session.view.waste, events.length]).toEqual([
    1,
    [expect.stringMatching(/^.[SHDC]$/)],
    1,
  ]);
});

test("a prediction that the server refuses snaps back", async () => {
  const session = await client.play("ball-sort", { level: TINY_BALL_SORT });
  const refusals = record(session, "refused");
  const reply = session.act({
    type: "move",
    from: 0,
    to: 2,
    toJSON: () => ({ type: "move", from: 0, to: 1 }),
  });
  expect(session.view.tubes[2]).toEqual(["blue"]);
  expect((await reply).ok).toBe(false);
  expect([session.view.tubes, refusals.length]).toEqual([TINY_BALL_SORT.tubes, 1]);
});

test("actions behind a refused one are renumbered and still applied", async () => {
  const session = await client.play("ball-sort", { level: TINY_BALL_SORT });
  const [first, second, third] = TINY_BALL_SORT_WIN;
  const illegal = { type: "move", from: 7, to: 7 };
  const replies = await Promise.all(
    [first, illegal, second, { type: "nonsense" }, third, first].map((action) => session.act(action)),
  );
  expect(replies.map(({ ok }) => ok)).toEqual([true, false, true, false, true, false]);
  expect([session.seq, (await session.finished).outcome]).toEqual([3, "won"]);
});

test.each([undefined, null, "draw", [], { type: "draw", padding: "字".repeat(5000) }, { type: "move" }])(
  "what is no action is refused without ending the session (%#)",
  async (action) => {
    const session = await client.play("klondike");
    expect(await session.act(action)).toEqual({ ok: false, code: "action.malformed" });
    expect((await session.act(DRAW)).ok).toBe(true);
  },
);

test("a thousand actions at once stay under the server's rate limit", async () => {
  const session = await client.play("klondike");
  const connection = record(session, "connection");
  const replies = await Promise.all(Array.from({ length: 1000 }, () => session.act(DRAW)));
  expect([replies.every(({ ok }) => ok), session.seq, connection]).toEqual([true, 1000, []]);
});

test("with every connection cut each 700 ms, each action is applied once and each promise settles", async () => {
  let cuts = 0;
  const cutter = setInterval(() => (cuts++, proxy.cut()), 700);
  try {
    const session = await client.play("klondike");
    const replies = [];
    while (cuts < 6) {
      replies.push(session.act(DRAW));
      await sleep(15);
    }
    expect((await Promise.all(replies)).every(({ ok }) => ok)).toBe(true);
    expect([session.seq, await storedSeq(session)]).toEqual([replies.length, replies.length]);
    expect(session.view.waste).toHaveLength(replies.length % 25);
  } finally {
    clearInterval(cutter);
  }
});

test("an action whose acknowledgement was lost is not applied again", async () => {
  const session = await client.play("klondike");
  proxy.dropDown = true;
  const reply = session.act(DRAW);
  await until(async () => (await storedSeq(session)) === 1);
  proxy.dropDown = false;
  proxy.cut();
  expect(await reply).toEqual({ ok: true, events: [{ type: "drawn", count: 1 }] });
  expect(await storedSeq(session)).toBe(1);
});

test("a winning action whose answer was lost still gives its reply and the result", async () => {
  const session = await client.play("ball-sort", { level: TINY_BALL_SORT });
  proxy.dropDown = true;
  const replies = Promise.all(TINY_BALL_SORT_WIN.map((action) => session.act(action)));
  await until(async () => (await server.services.sessions.find(session.id)).finished_at);
  proxy.dropDown = false;
  proxy.cut();
  expect((await replies).map(({ ok }) => ok)).toEqual([true, true, true]);
  expect((await session.finished).outcome).toBe("won");
});

test("a connection that dies silently is replaced, and the new one outlives the old one's close", async () => {
  const session = await client.play("klondike");
  const connection = record(session, "connection");
  proxy.dropUp = true;
  const reply = session.act(DRAW);
  await sleep(100);
  proxy.dropUp = false;
  expect((await reply).ok).toBe(true);
  await sleep(200);
  expect((await session.act(DRAW)).ok).toBe(true);
  expect(connection).toEqual(["reconnecting", "connected"]);
});

test("play goes on through a server restart", async () => {
  const session = await client.play("klondike");
  await session.act(DRAW);
  await server.server.close();
  const reply = session.act(DRAW);
  await server.start();
  expect([(await reply).ok, session.seq]).toEqual([true, 2]);
});

test("a second tab takes the session over, and the first is told", async () => {
  const first = await client.play("klondike");
  const second = await (await server.connect({ token: client.token })).resume(first.id);
  await expect(first.finished).rejects.toMatchObject({ code: "session.taken_over" });
  expect(await first.act(DRAW)).toEqual({ ok: false, code: "session.taken_over" });
  expect((await second.act(DRAW)).ok).toBe(true);
});

test("a tab that was offline during a takeover does not take the session back", async () => {
  const first = await client.play("klondike");
  proxy.dropUp = proxy.dropDown = true;
  const lost = first.act(DRAW);
  const second = await (await server.connect({ token: client.token })).resume(first.id);
  await second.act(DRAW);
  proxy.dropUp = proxy.dropDown = false;
  proxy.cut();
  expect(await lost).toEqual({ ok: false, code: "session.taken_over" });
  expect((await second.act(DRAW)).ok).toBe(true);
});

test("closing settles what is waiting, and resigns nothing", async () => {
  const session = await client.play("klondike", { mode: "ranked" });
  proxy.dropUp = true;
  const reply = session.act(DRAW);
  await client.close();
  expect(await reply).toEqual({ ok: false, code: "client.closed" });
  await expect(session.finished).rejects.toMatchObject({ code: "client.closed" });
  expect((await server.services.sessions.find(session.id)).finished_at).toBeNull();
});

test("a waiting call can be cancelled", async () => {
  proxy.dropUp = true;
  await expect(client.play("klondike", { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    code: "client.cancelled",
  });
});

test("the clock is the server's, whatever the device's says", async () => {
  const session = await client.play("klondike", { mode: "ranked" });
  const ticks = record(session, "clock");
  const { elapsedMs, remainingMs } = await until(() => ticks[1]);
  expect(elapsedMs).toBeGreaterThan(0);
  expect(elapsedMs).toBeLessThan(60_000);
  expect(elapsedMs + remainingMs).toBe(session.info.deadline - session.info.startedAt);
});

test("errors are typed and coded", async () => {
  const unreachable = connect(`http://127.0.0.1:${await freePort()}`);
  await expect(unreachable).rejects.toBeInstanceOf(FairdealError);
  await expect(unreachable).rejects.toMatchObject({ code: "network.unreachable", retryable: true });
  await expect(connect(server.url, { token: "forged" })).rejects.toMatchObject({
    code: "auth.invalid",
    status: 401,
  });
  await expect(client.play("chess")).rejects.toMatchObject({ code: "client.unknown_game" });
  await expect(client.resume("nothing")).rejects.toMatchObject({
    code: "session.not_found",
    retryable: false,
  });
});

test("an action that a resignation from the server's side has overtaken is not acknowledged", async () => {
  const session = await client.play("klondike");
  proxy.dropUp = true;
  const reply = session.act(DRAW);
  await sleep(50);
  proxy.dropUp = false;
  await server.services.sessions.resignAllOf(client.player.id);
  expect(await reply).toEqual({ ok: false, code: "session.finished" });
  expect([session.view.waste, session.result.moves]).toEqual([[], 0]);
});

test("the last action resolves with the result stored, so the next ranked game can start at once", async () => {
  const session = await client.play("ball-sort", { mode: "ranked" });
  await session.act({ type: "resign" });
  expect([session.result.reason, session.legalActions()]).toEqual(["resigned", []]);
  expect((await client.play("ball-sort", { mode: "ranked" })).seq).toBe(0);
});

test("a link with two seconds of round trip connects and plays", async () => {
  proxy.delayMs = 1000;
  const session = await client.play("klondike");
  expect((await session.act(DRAW)).ok).toBe(true);
});
