import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import express from "express";
import { connect } from "fairdeal-client";
import { startServer } from "../harness/server.ts";

let server, host, origin;
beforeAll(async () => {
  server = await startServer();
  host = express().use("/games", server.server.app).use(server.server.app).listen(0, "127.0.0.1");
  await once(host, "listening");
  server.server.attach(host);
  origin = `http://127.0.0.1:${host.address().port}`;
});
afterAll(async () => {
  host.close().closeAllConnections();
  await server.stop();
});

test.each([
  "/#/play",
  "#",
  "/?",
  "/?from=mail#/play/a?b",
  "/index.html#/",
  "//",
  "/games#/play",
  "/games/?a=/b/",
])("the URL of a page that ends in %s leads to its server", async (ending) => {
  const client = await connect(origin + ending);
  const session = await client.play("klondike");
  expect((await session.act({ type: "draw" })).ok).toBe(true);
  await client.close();
});
