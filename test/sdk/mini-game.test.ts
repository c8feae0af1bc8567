// The SDK in a bare JavaScript context, with only timers, a console and a simulated `wx` that keeps to WeChat's typings.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { createContext, runInContext } from "node:vm";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { resign, win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { duel } from "../matches/contests.ts";

const METHODS = ["OPTIONS", "GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "CONNECT"];
const MISSING =
  "fetch URL URLSearchParams Headers WebSocket AbortController TextEncoder TextDecoder crypto performance queueMicrotask structuredClone location window self process";

let server, scripts;
beforeAll(async () => {
  // In a process of its own, because Vite's native bundler does not run inside Jest's sandbox.
  const script = `import { bundleOf } from "./bench/bundle.ts";
    const example = process.cwd() + "/examples/wechat/";
    const thin = await bundleOf({ [example + "game.ts"]: "signIn", "fairdeal-client/thin": "Account" });
    const whole = await bundleOf({ [example + "host.ts"]: "transport", "fairdeal-client": "connect" });
    console.log(JSON.stringify({ thin: thin.code, whole: whole.code }));`;
  scripts = JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }),
  );
  server = await startServer();
});
afterAll(() => server.stop());

function launch(script: string, disk = new Map(), network = { up: true }) {
  const wx = {
    request({ url, method, header, data, dataType = "json", success, fail }) {
      const request = new AbortController();
      if (!network.up || !METHODS.includes(method)) setTimeout(fail, 0, { errMsg: "request:fail" });
      else
        fetch(url, { method, headers: header, body: data, signal: request.signal })
          .then(async (reply) => ({
            statusCode: reply.status,
            data: await reply[dataType === "json" ? "json" : "text"](),
          }))
          .then(success, () => fail({ errMsg: "request:fail" }));
      return { abort: () => request.abort() };
    },
    getUserCryptoManager: () => ({
      getRandomValues: ({ length, success }) =>
        setTimeout(success, 0, { randomValues: new Uint8Array(randomBytes(length)).buffer }),
    }),
    getStorageSync: (key) => disk.get(key) ?? "",
    setStorageSync: (key, value) => void disk.set(key, value),
    removeStorageSync: (key) => void disk.delete(key),
  };
  const context = createContext({ wx, console, setTimeout, clearTimeout, setInterval, clearInterval });
  expect(MISSING.split(" ").filter((name) => runInContext(`"${name}" in globalThis`, context))).toEqual([]);
  runInContext(script, context);
  return context.used;
}

test("the adapter fits WeChat's published typings", () => {
  const { status, stdout } = spawnSync("node_modules/.bin/tsc", ["-p", "examples/wechat"], {
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["", 0]);
});

test("a thin client wins a ranked game, checks its seed and finds its player on the board", async () => {
  const { signIn, Account } = launch(scripts.thin);
  const client = await signIn(`${server.url}/`);
  await client.use(Account).rename("名無し");
  const result = await win(server, await client.play("klondike", { mode: "ranked" }));
  expect(result).toMatchObject({ outcome: "won", status: "accepted", seed: expect.any(String) });
  expect(await client.rank("klondike")).toMatchObject({ name: "名無し", score: result.score });
  await client.close();
});

test("actions made with no network are kept, and the next launch sends them", async () => {
  const [disk, network] = [new Map(), { up: true }];
  const before = await launch(scripts.thin, disk, network).signIn(server.url);
  const session = await before.play("klondike");
  network.up = false;
  for (let draws = 0; draws < 3; draws++) void session.act({ type: "draw" });
  await until(() => session.connection === "reconnecting");
  await before.close();

  const after = await launch(scripts.thin, disk).signIn(server.url);
  expect(await resign(await after.resume(session.id))).toMatchObject({ moves: 3 });
  await after.close();
});

test("the whole SDK loads there too, finds that it has no sockets, and plays a duel over HTTP", async () => {
  const { connect, transport } = launch(scripts.whole);
  const client = await connect(server.url, { transport });
  const sessions = await duel(server, client, await server.connect());
  await Promise.all(sessions.map(resign));
  expect((await sessions[0].match.ended()).ratings).toBe("rated");
  await client.close();
});
