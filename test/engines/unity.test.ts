// The C# client of examples/unity, compiled and run by Mono. Unity itself is not run.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { afterAll, expect, test } from "@jest/globals";
import { winningLine } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";

const CLIENT = "examples/unity/Fairdeal";
const GAMES = ["ball-sort", "pick-and-match", "klondike"];

const cleanUps: (() => unknown)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.toReversed()) await cleanUp();
});

/** Loses the first reply on every path, and after that a request, a reply or half of one every so often. */
async function startBadNetwork(server) {
  const seen = new Set();
  let count = 0;
  const network = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await buffer(request);
    const fault = seen.has(url) ? ["request", "reply", "half", "page"][(++count % 28) / 7] : "reply";
    seen.add(url);
    if (fault === "request") return response.destroy();
    // A person's pace, without the wait.
    server.clock.advance(600 + ((count * 7) % 11) * 100);
    const reply = await server.http(method, url, {
      headers,
      body: body.length > 0 ? String(body) : undefined,
    });
    if (fault === "reply") return response.destroy();
    if (fault === "page") return response.writeHead(502).end("<h1>Bad gateway</h1>");
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    if (fault === "half") response.write(reply.text.slice(0, 20), () => response.destroy());
    else response.end(reply.text);
  }).listen(0, "127.0.0.1");
  await once(network, "listening");
  cleanUps.push(() => network.close().closeAllConnections());
  return `http://127.0.0.1:${network.address().port}`;
}

test("the C# client wins ranked games of the three main games through a connection that drops", async () => {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-unity-"));
  cleanUps.push(() => rmSync(folder, { recursive: true }));
  const program = join(folder, "player.exe");
  const sources = [...readdirSync(CLIENT).map((file) => join(CLIENT, file)), "test/engines/UnityPlayer.cs"];
  execFileSync("mcs", ["-warnaserror", "-r:System.Net.Http", `-out:${program}`, ...sources]);

  const server = await startServer();
  cleanUps.push(() => server.stop());
  const player = spawn("mono", [program, await startBadNetwork(server), ...GAMES], {
    env: { PATH: process.env.PATH, LANG: "C.UTF-8" },
    stdio: ["pipe", "pipe", "inherit"],
  });
  cleanUps.push(() => player.kill());
  const lines = createInterface(player.stdout)[Symbol.asyncIterator]();
  const hear = async () => JSON.parse((await lines.next()).value);
  const say = (value) => player.stdin.write(`${JSON.stringify(value)}\n`);

  const awkward = {
    text: 'é "a" \\d / \b\f\n\r\t\u0001 😀',
    numbers: [0.5, -3, 1e21, 1_800_000_000_000],
    nested: [[], {}, [null, true]],
  };
  say(awkward);
  expect(await hear()).toEqual(awkward);

  for (const game of GAMES) {
    const line = await winningLine(server, await hear());
    say(line);
    const { state, retries, ...rest } = await hear();
    expect({ game, ...state }).toMatchObject({
      game,
      seq: line.length,
      result: { outcome: "won", status: "accepted" },
    });
    expect(rest).toMatchObject({
      refusal: "undo.nothing",
      lost: "session.taken_over",
      board: [{ rank: 1, name: "名無し", score: state.score }],
    });
    expect(retries).toBeGreaterThan(0);
  }
  // Every lost reply was made good without a second account or attempt.
  const count = async (table) => (await server.db.selectFrom(table).select("id").execute()).length;
  expect([await count("players"), await count("sessions")]).toEqual([1, GAMES.length]);
});
