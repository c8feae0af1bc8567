import { once } from "node:events";
import { connect } from "node:net";
import { afterAll, afterEach, beforeAll, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { WebSocket } from "ws";
import { CLOSE } from "../../shared/protocol/room.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const DRAW = { type: "draw" };
let server, token, bystander;

beforeAll(async () => {
  server = await startServer();
  token = (await server.connect()).token;
  bystander = await (await server.connect()).play("klondike");
  bystander.on("connection", (status) => disturbances.push(status));
});
afterAll(() => server.stop());

const disturbances: string[] = [];
afterEach(async () => {
  const reply = await bystander.act(DRAW);
  if (!reply.ok || disturbances.length > 0) throw new Error("Another player was disturbed.");
});

const start = (body) => server.http("POST", "/v1/sessions", { token, body });
async function seated() {
  const { body } = await start({ game: "klondike" });
  return { ...(await takeSeat(server.url, body.seat)), id: body.session.id, seat: body.seat };
}

test.each([
  [{ type: "__proto__" }, "action.malformed"],
  [{ type: "constructor" }, "action.malformed"],
  [{ type: "move", from: "waste" }, "action.malformed"],
  [{ type: "setScore", score: 99_999 }, "action.malformed"],
  [null, "action.malformed"],
  [{ type: "undo" }, "undo.nothing"],
])("the action %j is refused as %s and costs nothing", async (action, code) => {
  const client = await seated();
  client.act(1, action);
  expect(await client.nextMessage()).toEqual({ type: "refused", seq: 1, code });
  client.act(1, DRAW);
  await until(() => client.room.state.seq === 1);
});

test.each([0, -1, 1.5, "1", null, 1e300])("the number %j is refused", async (seq) => {
  const client = await seated();
  client.act(seq, DRAW);
  expect(await client.nextMessage()).toEqual({ type: "refused", seq: null, code: "message.malformed" });
});

test("a resent action is acknowledged again and applied once; one from the future is refused", async () => {
  const client = await seated();
  for (const seq of [1, 1, 3, 1]) client.act(seq, DRAW);
  await until(() => client.messages.length === 3);
  expect(client.messages).toEqual([
    { type: "acknowledged", seq: 1 },
    { type: "refused", seq: 3, code: "action.out_of_order" },
    { type: "acknowledged", seq: 1 },
  ]);
  expect([client.room.state.seq, client.room.state.stockCount]).toEqual([1, "23"]);
});

test.each(["__proto__", "constructor", "act", 7])(
  "a Colyseus message of type %j is refused",
  async (type) => {
    const client = await seated();
    client.room.send(type, { seq: 1, action: DRAW });
    expect(await client.nextMessage()).toMatchObject({ code: "message.malformed" });
  },
);

test("random bytes are refused, frame by frame", async () => {
  const client = await seated();
  const headers = fc.constantFrom(
    [],
    [13],
    [17],
    [17, 0xdb, 255, 255, 255, 255],
    [17, 0xa3, 97, 99, 116],
    [21],
  );
  const frames = await fc.sample(fc.tuple(headers, fc.uint8Array({ minLength: 2 })), {
    seed: 1,
    numRuns: 60,
  });
  for (const [header, tail] of frames) {
    client.frame([...header, ...tail]);
  }
  await until(() => client.messages.length === 60);
  expect(new Set(client.messages.map(({ code }) => code))).toEqual(new Set(["message.malformed"]));
  expect(client.room.state.seq).toBe(0);
});

test("an oversized frame closes its own socket", async () => {
  const client = await seated();
  client.frame(Buffer.alloc(1_000_000, 17));
  expect([1009, 1006]).toContain(await client.closed);
});

test("a flood is refused with a code, and then sent away", async () => {
  const client = await seated();
  for (let seq = 1; seq <= 5000; seq++) client.act(seq, DRAW);
  expect(await client.closed).toBe(CLOSE.reconnect);
  expect(client.messages).toContainEqual({ type: "refused", seq: null, code: "rate.limited" });
});

test("a seat can be taken once", async () => {
  const { seat } = await seated();
  await expect(takeSeat(server.url, seat)).rejects.toThrow(/expired/);
});

test("someone else's session cannot be resumed or read", async () => {
  for (const [method, suffix] of [
    ["POST", "/resume"],
    ["GET", ""],
  ]) {
    const { status, body } = await server.http(method, `/v1/sessions/${bystander.id}${suffix}`, { token });
    expect([status, body.error.code]).toEqual([404, "session.not_found"]);
  }
});

test.each([
  ["{", 400, "request.invalid"],
  ["[".repeat(100_000) + "]".repeat(100_000), 400, "request.invalid"],
  [{ game: "klondike", score: 5 }, 400, "request.invalid"],
  [{ game: "klondike", mode: "duel" }, 400, "request.invalid"],
  [{ game: "ball-sort", mode: "ranked", level: { tubes: [] } }, 400, "request.invalid"],
  [{ game: "ball-sort", level: { tubes: 3 } }, 400, "level.invalid"],
  [{ game: "constructor" }, 404, "game.unknown"],
  [{ game: "klondike", preset: "constructor" }, 404, "preset.unknown"],
  [{ game: "klondike", level: "x".repeat(300_000) }, 413, "request.too_large"],
])("bad start %# gets a coded error", async (body, status, code) => {
  const reply = await start(body);
  expect([reply.status, reply.body.error]).toEqual([status, { code, message: expect.any(String) }]);
});

test("a start needs a token", async () => {
  const { status, body } = await server.http("POST", "/v1/sessions", { body: { game: "klondike" } });
  expect([status, body.error.code]).toEqual([401, "auth.missing"]);
});

test("Colyseus's own routes do not exist, so no client creates a room", async () => {
  const before = server.services.sessions.hosted;
  for (const path of ["/matchmake/create/klondike", "/matchmake/joinOrCreate/klondike", "/__healthcheck"]) {
    const { status, body } = await server.http("POST", path, {
      body: {},
      headers: { "x-forwarded-proto": "https, http" },
    });
    expect([status, body.error.code]).toEqual([404, "request.not_found"]);
  }
  expect(server.services.sessions.hosted).toBeLessThanOrEqual(before);
});

test.each([
  "GET /healthz HTTP/1.1\r\nHost: not a host\r\nConnection: close",
  "GET /v1/sessions/%E0%A4%A HTTP/1.1\r\nHost: x\r\nConnection: close",
  "GET http://[/a/b?sessionId=c HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket",
])("the request %j ends only its own connection", async (head) => {
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
  socket.resume().write(`${head}\r\n\r\n`);
  await once(socket, "close");
  expect((await server.http("GET", "/healthz")).status).toBe(200);
});

test.each(["/a/constructor?sessionId=__proto__", "/a/b?sessionId=c"])(
  "the socket URL %s gets no seat",
  async (path) => {
    const [code] = await once(new WebSocket(server.url + path), "close");
    expect(code).toBe(4002);
  },
);

test("no origin is given credentials", async () => {
  const { headers } = await server.http("GET", "/v1/me", {
    token,
    headers: { origin: "https://game.example" },
  });
  expect(headers.get("access-control-allow-origin")).toBe("*");
  expect(headers.get("access-control-allow-credentials")).toBeNull();
});
