import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { CLI, freePort, spawnServer } from "../harness/process.ts";
import { blocksOf } from "./pages.ts";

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

const aimed = (code) => code.replaceAll("localhost:2567", `127.0.0.1:${port}`);

/** Runs commands in the server's folder, and stops at the first that fails or is refused. */
function shell(commands) {
  const prelude = `set -e
    fairdeal() { "${process.execPath}" "${CLI}" "$@"; }
    npx() { "$@"; }
    curl() { command curl -sS --fail-with-body "$@"; }`;
  const { PATH, NODE_COMPILE_CACHE } = process.env;
  return run("sh", ["-c", aimed([prelude, ...commands].join("\n"))], {
    cwd: folder,
    env: { PATH, NODE_COMPILE_CACHE, PORT: String(port), FAIRDEAL_HOST: "127.0.0.1" },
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
  const printed = await run(process.execPath, [...flags, "--eval", aimed(program)]);
  expect(printed).toMatch(/^moves 0\n.*moves 1\n.*You lost, with \d+ points\.\n1\. \w+/s);
  expect(printed).toContain("moved");
});

test.each([
  ["production", /fairdeal_sessions.*Backed up.*Restored into trial/s],
  ["console", /payouts/],
  ["tournaments", /Spring cup.*Friday night/s],
  ["leaderboards", /"corrected":0/],
  ["level-files", /"verdict":"winnable"/],
  ["operations", /Backed up.*Restored into restored/s],
])("the commands of docs/%s.md work on a running server", async (page, printed) => {
  const commands = blocksOf(page, "sh").filter((block) => !/fairdeal serve|postgres|pg_dump/.test(block));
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

test("the command of docs/your-own-game.md generates levels of Golf", async () => {
  const command = blocksOf("your-own-game", "sh").find((block) => block.startsWith("fairdeal"));
  const printed = await shell([
    `export NODE_OPTIONS=--conditions=fairdeal-source`,
    command.replace("./game.ts", resolve("examples/golf/game.ts")),
  ]);
  expect(printed).toContain("holes");
});

test("the manual's levels and its PGS file pass fairdeal check", async () => {
  const samples = {
    "first.json": blocksOf("level-files", "jsonc")[0],
    "board.txt": blocksOf("level-files", "text")[0],
    "ball-sort.json": blocksOf("games/ball-sort", "json")[0],
    "klondike.json": blocksOf("games/klondike", "json")[0],
    "spider.json": blocksOf("games/spider", "json")[0],
    "rules.pgs.json": blocksOf("pgs", "json")[0],
  };
  for (const [file, text] of Object.entries(samples)) writeFileSync(join(folder, file), text);
  expect(await shell([`fairdeal check --strict ${Object.keys(samples).join(" ")}`])).toContain("6 passed");
});

test("the manual's catalogues pass a dry run, and the commands of docs/catalogue.md publish one", async () => {
  for (const pack of ["world-1", "world-2"]) {
    rmSync(join(folder, pack), { recursive: true, force: true });
    cpSync("examples/catalogue/world-1", join(folder, pack), { recursive: true });
  }
  const others = [
    blocksOf("boosters", "jsonc")[0],
    blocksOf("leagues", "json")[0],
    `{ "games": { "ball-sort": { ${blocksOf("campaigns", "jsonc")[0]} } } }`,
  ];
  for (const text of others) {
    writeFileSync(join(folder, "catalogue.jsonc"), text);
    await shell(["fairdeal catalogue catalogue.jsonc --dry-run"]);
  }
  writeFileSync(join(folder, "catalogue.jsonc"), blocksOf("catalogue", "jsonc")[0]);
  expect(await shell(blocksOf("catalogue", "sh"))).toContain("Published revision 1.");
});
