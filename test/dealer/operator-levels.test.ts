import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { pino } from "pino";
import { win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

const level = (capacity: number, tubes: string[]) =>
  JSON.stringify({ capacity, tubes: tubes.map((tube) => [...tube]) });
const SWAP = level(2, ["rb", "br", ""]);
const FILES = {
  "Swap 10.JSON": `\uFEFF${SWAP}\r\n`,
  "swap 2.json": SWAP,
  "swap 2 .json": SWAP,
  "stuck.json": level(3, ["brr", "gr", "gbg", "b"]),
  "short.json": level(2, ["rb", "r"]),
  "broken.json": "{",
  "misspelt.json": JSON.stringify({ ...JSON.parse(SWAP), hiddden: true }),
  "next.json": SWAP,
  "._swap.json": "\0",
  "notes.txt": "not a level",
};

const folder = mkdtempSync(join(tmpdir(), "fairdeal-levels-"));
const logged: { file: string; cause: string }[] = [];
let server: TestServer;
beforeAll(async () => {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  const logger = pino({ level: "error" }, { write: (line) => void logged.push(JSON.parse(line)) });
  server = await startServer({ levels: folder, logger });
});
afterAll(() => server.stop().finally(() => rmSync(folder, { recursive: true })));

test("good files are listed in natural order with their par, and played by name", async () => {
  const client = await server.connect();
  const { levels } = (await client.practice.games()).find(({ name }) => name === "ball-sort")!;
  expect(levels).toEqual(["swap 2", "swap 10"].map((name) => ({ name, par: 3, timeLimitSeconds: null })));
  const session = await client.play("ball-sort", { level: "SWAP 10" });
  expect(session.info).toMatchObject({ level: "swap 10", proven: true, par: 3 });
  expect((await win(server, session)).outcome).toBe("won");
  expect((await client.practice.ladder("ball-sort")).won).toEqual([]);
});

test("a bad or unsolvable file is refused by name and cause", async () => {
  expect(logged.map(({ file, cause }) => `${file}: ${cause}`)).toEqual([
    expect.stringMatching(/^broken.json: line 1, column 2: is not valid JSON/),
    expect.stringMatching(/^misspelt.json: hiddden: .*"hidden"/),
    expect.stringMatching(/^next.json: has the name "next"/),
    expect.stringMatching(/^short.json: .*"b" balls is 1/),
    expect.stringMatching(/^stuck.json: cannot be solved/),
    expect.stringMatching(/^swap 2 ?.json: has the name of another/),
  ]);
  await expect((await server.connect()).play("ball-sort", { level: "stuck" })).rejects.toMatchObject({
    code: "level.invalid",
    message: expect.stringContaining("stuck.json"),
  });
});

test("a level belongs to its own game", async () => {
  await expect((await server.connect()).play("klondike", { level: "swap 2" })).rejects.toMatchObject({
    code: "level.unknown",
  });
});

test("a folder that cannot be read stops the start", async () => {
  await expect(server.restart(0, { levels: join(folder, "missing") })).rejects.toThrow(
    /FAIRDEAL_LEVELS.*missing/,
  );
  await server.start();
});
