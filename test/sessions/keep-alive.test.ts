import { once } from "node:events";
import { expect, test } from "@jest/globals";
import { WebSocket, WebSocketServer } from "ws";
import { GuardedSocket } from "../../server/realtime/guarded-socket.ts";

const COLYSEUS_PING = Buffer.from([18]);

test("a socket that has just spoken counts as answering without a ping, and a silent one is pinged", async () => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, WebSocket: GuardedSocket });
  await once(server, "listening");
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "open")]);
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
  server.close();
});
