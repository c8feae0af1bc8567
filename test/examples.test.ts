import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { freePort, spawnServer } from "./harness/process.ts";
import { emptyStorage } from "./harness/storage.ts";

let storage, port, server;
beforeAll(async () => {
  [storage, port] = [await emptyStorage(), await freePort()];
  server = await spawnServer(storage, port, { FAIRDEAL_AUTO_HOLD: "on" });
});
afterAll(async () => {
  await server.kill();
  await storage.remove();
});

async function run(script: string, ...args: string[]) {
  const command = ["--conditions=fairdeal-source", `examples/${script}`, server.url, ...args];
  return (await promisify(execFile)(process.execPath, command)).stdout;
}

test("the example puts an entry on each of the three boards, and they outlive kill -9", async () => {
  const played = await run("three-games.ts");
  expect(played.match(/points, accepted/g)).toHaveLength(3);
  await server.kill();
  server = await spawnServer(storage, port);
  const boards = await run("three-games.ts", "--boards");
  expect(boards.match(/1\. Example script {2}\d+/g)).toHaveLength(3);
  expect(played.endsWith(boards)).toBe(true);
}, 600_000);

test("the quick start runs, and is the one in the README", async () => {
  expect(await run("quick-start.ts")).toMatch(/waste: .[SHDC]\n[^]*lost \d+ accepted[^]*Quick start/);
  const code = readFileSync("examples/quick-start.ts", "utf8");
  expect(readFileSync("README.md", "utf8")).toContain(code);
});
