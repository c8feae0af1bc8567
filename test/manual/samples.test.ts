import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { CLI, freePort, spawnServer } from "../harness/process.ts";

const folder = mkdtempSync(join(tmpdir(), "fairdeal-manual-"));
let server, port;
beforeAll(async () => {
  port = await freePort();
  server = await spawnServer({ data: join(folder, "data") }, port);
});
afterAll(async () => {
  await server.kill();
  rmSync(folder, { recursive: true });
});

const run = async (...args) => (await promisify(execFile)(...args)).stdout;

/** A page's blocks of one language, aimed at the test's server. */
function blocksOf(page, language) {
  const text = readFileSync(`docs/${page}.md`, "utf8").replaceAll("localhost:2567", `127.0.0.1:${port}`);
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => code);
}

/** Runs commands in the server's folder, and stops at the first that fails or is refused. */
function shell(commands) {
  const prelude = `set -e
    fairdeal() { "${process.execPath}" "${CLI}" "$@"; }
    npx() { "$@"; }
    curl() { command curl -sS --fail-with-body "$@"; }`;
  const { PATH, NODE_COMPILE_CACHE } = process.env;
  return run("sh", ["-c", [prelude, ...commands].join("\n")], {
    cwd: folder,
    env: { PATH, NODE_COMPILE_CACHE },
  });
}

test("the samples of Connect a client make one program, which plays a ranked game", async () => {
  const page = `const kept = new Map();
    const localStorage = { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text), removeItem: (key) => kept.delete(key) };
    const draw = ({ moves }) => console.log("moves", moves);
    const animate = ([{ type }]) => console.log(type);
    const show = console.log;`;
  const program = [page, ...blocksOf("connect-a-client", "ts")].join("\n");
  const flags = ["--conditions=fairdeal-source", "--input-type=module-typescript"];
  const printed = await run(process.execPath, [...flags, "--eval", program]);
  expect(printed).toMatch(/^moves 0\n.*moves 1\n.*You lost, with \d+ points\.\n1\. \w+/s);
  expect(printed).toContain("moved");
});

test.each([
  ["production", /fairdeal_sessions.*Backed up.*Restored into trial/s],
  ["console", /payouts/],
  ["tournaments", /Spring cup.*Friday night/s],
  ["leaderboards", /"corrected":0/],
])("the commands of docs/%s.md work on a running server", async (page, printed) => {
  const commands = blocksOf(page, "sh").filter((block) => !block.includes("fairdeal serve"));
  expect(await shell(["KEY=$(fairdeal operator-key)", ...commands])).toMatch(printed);
});

test("the commands of docs/proof.md verify a replay", async () => {
  const client = await connect(server.url);
  const session = await client.play("ball-sort");
  await session.act({ type: "resign" });
  await session.finished;
  const [{ kid }] = (await client.proof.keys()).keys;
  await client.close();
  const commands = blocksOf("proof", "sh").map((block) =>
    block.replace("SESSION_ID", session.id).replace("KEY_ID", kid),
  );
  expect(await shell(commands)).toContain(kid);
});
