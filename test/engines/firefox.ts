import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { until } from "../harness/wait.ts";
import type { Enclosure, Engine } from "./engine.ts";

/** Headless Firefox, through WebDriver BiDi, which it speaks without a driver. */
export async function startFirefox({ home, proxyPort, launch }: Enclosure): Promise<Engine> {
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": proxyPort,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": proxyPort,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.forceResolve": "127.0.0.1",
    "network.trr.mode": 5,
    // Its viewer for JSON has no storage.
    "devtools.jsonview.enabled": false,
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});`,
  );
  await writeFile(join(home, "user.js"), lines.join("\n"));
  await launch("firefox-esr", ["--headless", "--profile", home, "--remote-debugging-port", "0"]);
  const { ws_port } = await until(
    () =>
      readFile(join(home, "WebDriverBiDiServer.json"), "utf8")
        .then(JSON.parse)
        .catch(() => null),
    90_000,
  );

  const socket = new WebSocket(`ws://127.0.0.1:${ws_port}/session`);
  await once(socket, "open");
  const waiting = new Map();
  socket.addEventListener("message", ({ data }) => {
    const reply = JSON.parse(data);
    waiting.get(reply.id)?.(reply);
  });
  async function send(method: string, params: object) {
    const id = waiting.size;
    const replied = new Promise((resolve) => waiting.set(id, resolve));
    socket.send(JSON.stringify({ id, method, params }));
    const { error, message, result } = await replied;
    if (error || result.exceptionDetails)
      throw new Error(`${method}: ${message ?? result.exceptionDetails.text}`);
    return result;
  }

  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    evaluate: async (expression) =>
      (await send("script.evaluate", { expression, target: { context }, awaitPromise: false })).result.value,
    perform: (source) => send("input.performActions", { context, actions: [source] }),
    resize: (width, height) => send("browsingContext.setViewport", { context, viewport: { width, height } }),
  };
}
