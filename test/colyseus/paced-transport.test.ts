import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "@jest/globals";
import { WebSocket } from "ws";
import { PacedTransport } from "../../rooms/colyseus/paced-transport.ts";
import { paced } from "../../server/platform/pacing/pace.ts";

/** It gives sockets no room, and counts their pings as Colyseus does. */
class Roomless extends PacedTransport {
  override async onConnection(socket: WebSocket) {
    Object.assign(socket, { pingCount: 0 });
  }
}

test("a socket is dropped after two pings that it has not answered", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const transport = new Roomless(paced, { noServer: true, pingInterval: 20 }).attachToServer(server);
  const client = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`, {
    autoPong: false,
  });
  let pings = 0;
  client.on("ping", () => pings++);
  await once(client, "close");
  transport.shutdown();
  server.close();
  expect(pings).toBe(2);
});
