import { once } from "node:events";
import { connect } from "node:net";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { Throttle } from "../../server/platform/http/throttle.ts";
import { accountShares } from "../../server/platform/pacing/fair-share.ts";
import { Limits } from "../../server/platform/pacing/limits.ts";
import { heavyPile, LID, TINY_BALL_SORT } from "../harness/levels.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

let server;
beforeAll(async () => void (server = await startServer({ addressLimits: true, trustProxy: ["1"] })));
afterAll(() => server.stop());

/** The addresses are only text in a header, from a range kept for documentation. */
const start = (token, body, from = "192.0.2.1") =>
  server.http("POST", "/v1/sessions", { token, body, headers: { "x-forwarded-for": from } });
const TINY = { game: "ball-sort", level: TINY_BALL_SORT };

test("a bystander's action passes one account's backlog on many sockets, none of which is lost", async () => {
  const { token } = await server.connect();
  const bystander = await (await server.connect()).play("ball-sort", { level: TINY_BALL_SORT });
  const seats = [];
  while (seats.length < 8) {
    const { body } = await start(token, { game: "pick-and-match", level: heavyPile() });
    seats.push(await takeSeat(server.url, body.seat));
  }
  for (const seat of seats)
    for (let seq = 1; seq <= 100; seq++)
      seat.act(seq, seq % 2 ? { type: "pickItem", itemId: LID } : { type: "undo" });
  const confirmed = () => seats.reduce((sum, { room }) => sum + room.state.seq, 0);

  expect((await bystander.act({ type: "move", from: 0, to: 2 })).ok).toBe(true);
  expect(confirmed()).toBeLessThan(400);
  await until(() => confirmed() === 800, 30_000);
  expect(seats.flatMap(({ messages }) => messages)).toEqual([]);
});

test("an account's frames are counted over all its sockets", async () => {
  const { token, player } = await server.connect();
  const seat = await takeSeat(server.url, (await start(token, TINY)).body.seat);
  accountShares.of(player.id).frames.borrow(performance.now(), 1_100_000);
  seat.act(1, { type: "move", from: 0, to: 2 });
  expect(await seat.nextMessage()).toEqual({ type: "refused", seq: null, code: "rate.limited" });
});

test("starts without a good token spend nothing of the players on that address", async () => {
  const { token } = await server.connect();
  await server.services.core.limits.spend({ name: "start", points: 600, seconds: 60 }, "192.0.2.9", 599);
  expect((await start(undefined, TINY, "192.0.2.9")).status).toBe(401);
  expect((await start("forged", TINY, "192.0.2.9")).status).toBe(429);
  expect((await start(token, TINY, "192.0.2.9")).status).toBe(200);
});

test("a public read with a token is not refused for the reads without one", async () => {
  const { token } = await server.connect();
  const read = async (bearer?: string) => {
    const options = { token: bearer, headers: { "x-forwarded-for": "192.0.2.10" } };
    return (await server.http("GET", "/v1/leaderboards/klondike", options)).status;
  };
  expect(await read("forged")).toBe(200);
  await server.services.core.limits.spend({ name: "board-read" }, "192.0.2.10", 2999);
  expect([await read(), await read(token)]).toEqual([429, 200]);
});

function throttled() {
  const throttle = new Throttle({ settings: { addressLimits: true }, limits: new Limits(null) });
  const route = { path: "/", addressLimit: { name: "test", points: 10, seconds: 60 } };
  return (playerId: string, serve = async () => {}) => throttle.run(route, { address: "a", playerId }, serve);
}

test("one account can use up only half of its address's limit, and more accounts get no more", async () => {
  const run = throttled();
  async function served(playerId: string) {
    const replies = await Promise.allSettled(Array.from({ length: 30 }, () => run(playerId)));
    return replies.filter(({ status }) => status === "fulfilled").length;
  }
  expect([await served("hog"), await served("neighbour"), await served("third")]).toEqual([10, 10, 0]);
});

test("an account has four requests served at once, and holds up nobody else's", async () => {
  const run = throttled();
  const { promise, resolve } = Promise.withResolvers<void>();
  let begun = 0;
  const slow = Array.from({ length: 5 }, () => run("hog", () => (begun++, promise)));
  await until(() => begun >= 4);
  await run("neighbour");
  expect(begun).toBe(4);
  resolve();
  await Promise.all(slow);
  expect(begun).toBe(5);
});

test("past a day's quota of own levels, only that player's own levels are refused", async () => {
  const [{ token, player }, other] = [await server.connect(), await server.connect()];
  const pile = { game: "pick-and-match", level: heavyPile() };
  expect((await start(token, pile)).status).toBe(200);
  await server.services.core.limits.spend({ name: "own-levels" }, player.id, 8 * 2 ** 20 - 40_000);
  expect((await start(token, pile)).body.error).toMatchObject({
    code: "rate.limited",
    message: expect.stringContaining("8 MiB of your own levels"),
  });
  expect((await start(token, { game: "klondike" })).status).toBe(200);
  expect((await start(other.token, pile)).status).toBe(200);
});

test.each(["level", "preset", "pack", "difficulty"])(
  "a %s of piled accents is refused at once",
  async (field) => {
    const { token } = await server.connect();
    const piled = `a${"\u0301".repeat(60_000)}${"\u0316".repeat(60_000)}`;
    const before = process.threadCpuUsage();
    const { status, text } = await start(token, { game: "klondike", [field]: piled });
    // Normalising it takes tens of seconds.
    expect(process.threadCpuUsage(before).user / 1000).toBeLessThan(2000);
    expect([400, 404]).toContain(status);
    expect(text.length).toBeLessThan(2000);
  },
);

test.each([
  [5000, "there is no field"],
  [25_000, "has more than 20000 values"],
])("%d unknown keys get a short refusal", async (count, cause) => {
  const { token } = await server.connect();
  const keys = Array.from({ length: count }, (_, index) => [index.toString(36), 0]);
  const { status, text } = await start(token, Object.fromEntries(keys));
  expect([status, text]).toEqual([400, expect.stringContaining(cause)]);
  expect(text.length).toBeLessThan(2000);
});

test.each([
  [3, 3],
  [500, 0],
])("of %d requests sent on a connection without waiting, %d are answered", async (count, answered) => {
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
  const request = (connection: string) =>
    `GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: ${connection}\r\n\r\n`;
  let text = "";
  socket.on("data", (chunk) => (text += chunk));
  socket.write(request("keep-alive").repeat(count - 1) + request("close"));
  await once(socket, "close").catch(() => {});
  expect(text.split("200 OK").length - 1).toBe(answered);
});

test("one player cannot take all of their address's share of a node", async () => {
  await server.restart(0, { maxSessions: 100 });
  const [hog, neighbour] = [await server.connect(), await server.connect()];
  const statuses = [];
  while (statuses.length < 11) statuses.push((await start(hog.token, TINY)).status);
  expect(statuses).toEqual([...Array(10).fill(200), 429]);
  expect((await start(neighbour.token, TINY)).status).toBe(200);
});
