// Uses a server, closes it, and prints the timers and listeners that it has left running.
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../harness/server.ts";

const server = await startServer();
const client = await server.connect();
const session = await client.play("klondike");
await session.act({ type: "draw" });
await client.matches.create("klondike");
// A seat that nobody takes.
await server.http("POST", "/v1/sessions", {
  token: client.token,
  body: { game: "klondike", mode: "practice" },
});
await server.stop();
await sleep(100);
const left = process.getActiveResourcesInfo().filter((kind) => /Timeout|Server|MessagePort/.test(kind));
process.stdout.write(JSON.stringify(left));
