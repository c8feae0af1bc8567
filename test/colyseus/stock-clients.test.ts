// Colyseus's JavaScript client runs here. The others are stood in for by the URLs and frames that their source makes.
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { Client, Protocol } from "@colyseus/sdk";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { WebSocket } from "ws";
import { seatUrl } from "../../rooms/colyseus/seat-url.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const { JOIN_ROOM, LEAVE_ROOM, PING, ROOM_DATA, ROOM_DATA_BYTES, ROOM_STATE, ROOM_STATE_PATCH } = Protocol;
const DRAW = Buffer.from(JSON.stringify({ seq: 1, action: { type: "draw" } }));
const ACT = [0xa3, ...Buffer.from("act")];

let server, token;
beforeAll(async () => {
  server = await startServer();
  token = (await server.connect()).token;
});
afterAll(() => server.stop());

const reserve = async () =>
  (await server.http("POST", "/v1/sessions", { token, body: { game: "klondike" } })).body.seat;

test.each([
  ["Unity and Haxe", "sessionId=SEAT&_authToken=TOKEN", [], ROOM_DATA_BYTES],
  ["Defold", "_authToken=TOKEN&sessionId=SEAT", [0], ROOM_DATA_BYTES],
  ["older Defold", "sessionId=SEAT", [0], ROOM_DATA],
])("the frames of %s join, act, ping and leave", async (_client, query, padding, bytesCode) => {
  const { processId, roomId, sessionId } = await reserve();
  const parameters = query.replace("TOKEN", token).replace("SEAT", sessionId);
  const socket = new WebSocket(`${server.url}/${processId}/${roomId}?${parameters}`);
  const answerTo = async (frame) => {
    socket.send(Buffer.from(frame));
    return (await once(socket, "message"))[0][0];
  };
  expect((await once(socket, "message"))[0][0]).toBe(JOIN_ROOM);
  expect(await answerTo([JOIN_ROOM, ...padding])).toBe(ROOM_STATE);
  expect(await answerTo([bytesCode, ...ACT, ...DRAW])).toBe(ROOM_STATE_PATCH);
  expect(await answerTo([PING])).toBe(PING);
  socket.send(Buffer.from([LEAVE_ROOM, ...padding]));
  expect((await once(socket, "close"))[0]).toBe(4000);
});

test("the JavaScript client plays with a token set and a query in its endpoint", async () => {
  const client = new Client(`${server.url}/?campaign=spring`);
  client.http.authToken = token;
  const room = await client.consumeSeatReservation(await reserve());
  await until(() => room.state.events);
  room.sendBytes("act", DRAW);
  expect(await until(() => room.state.seq)).toBe(1);
  await room.leave();
});

test("a client that reconnects by itself is told at once that its seat is gone", async () => {
  const seat = await reserve();
  const room = await new Client(server.url).consumeSeatReservation(seat);
  const query = `sessionId=${seat.sessionId}&reconnectionToken=${room.reconnectionToken.split(":")[1]}&skipHandshake=true`;
  const again = new WebSocket(`${server.url}/${seat.processId}/${seat.roomId}?${query}`);
  expect((await once(again, "close"))[0]).toBe(4002);
  await room.leave();
});

test("a socket that asks for no seat is told why it is refused", async () => {
  const [, response] = await once(new WebSocket(`${server.url}/lobby`), "unexpected-response");
  expect([response.statusCode, JSON.parse(await text(response)).error.code]).toEqual([
    404,
    "request.not_found",
  ]);
});

test.each([
  "/chat/lobby?sessionId=a&user=b",
  "/socket.io/?sid=a",
  "/ours/room",
  "http://[/ours/b?sessionId=c",
])("the socket %s is left to the host application", (url) => expect(seatUrl(url, "ours")).toBeNull());
