import { once } from "node:events";
import { getMessageBytes, Protocol } from "@colyseus/core";
import { expect, test } from "@jest/globals";
import { Sender, WebSocket, WebSocketServer } from "ws";
import { GuardedSocket } from "../../server/platform/realtime/guarded-socket.ts";

const COLYSEUS_PING = Buffer.from([18]);

async function connection() {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, WebSocket: GuardedSocket });
  await once(server, "listening");
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "open")]);
  server.close();
  return { client, socket };
}

test("a socket that has just spoken counts as answering without a ping, and a silent one is pinged", async () => {
  const { client, socket } = await connection();
  const pings: string[] = [];
  client.on("ping", (data) => pings.push(String(data)));
  let pongs = 0;
  socket.on("pong", () => pongs++);

  client.send(COLYSEUS_PING);
  await once(socket, "message");
  socket.ping("first");
  expect(pongs).toBe(1);
  socket.ping("second");
  await once(socket, "pong");
  expect(pings).toEqual(["second"]);

  client.terminate();
});

test("frames that wait for a slow client keep their bytes, although their buffer is used again", async () => {
  const { client, socket } = await connection();
  client.pause();
  const buffer = new Uint8Array(70_000);
  const sent = [];
  // Until the kernel takes no more, and then a few that must wait in the process.
  for (let waiting = 0; waiting < 5; waiting += Math.sign(socket.bufferedAmount)) {
    const frame = buffer.fill(sent.length).subarray(0, [10, 200, 70_000][sent.length % 3]);
    sent.push(Buffer.from(frame));
    socket.send(frame);
  }
  const received = [];
  client.on("message", (data) => received.push(data));
  client.resume();
  socket.close();
  await once(client, "close");
  expect(received.length).toBe(sent.length);
  expect(received.every((frame, index) => frame.equals(sent[index]))).toBe(true);
});

test("a message may come in fragments, a byte at a time, and is never put in a list older than itself", async () => {
  const { client, socket } = await connection();
  const acts: string[] = [];
  socket.onAct = (json) => acts.push(json);
  const message = getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, "act", undefined, Buffer.from("{}"));
  const frames = [
    Sender.frame(Buffer.from(message.slice(0, 3)), { fin: false, opcode: 2, mask: true }),
    Sender.frame(Buffer.from(message.slice(3)), { fin: true, opcode: 0, mask: true }),
  ];
  for (const byte of Buffer.concat(frames.flat())) socket.parse(Buffer.of(byte));
  expect(acts).toEqual(["{}"]);

  const grownOld = socket._receiver._fragments;
  client.send(COLYSEUS_PING);
  await once(socket, "message");
  expect(grownOld).toEqual([]);
  client.terminate();
});

test("a client that has stopped reading is dropped", async () => {
  const { client, socket } = await connection();
  client.pause();
  while (socket.readyState === WebSocket.OPEN) socket.send(new Uint8Array(70_000));
  expect((await once(socket, "close"))[0]).toBe(1006);
  client.terminate();
});
