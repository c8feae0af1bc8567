import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { CLI } from "../harness/process.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import { ballSort, level, operatorOf, UNWINNABLE } from "./documents.ts";

const EXAMPLE = "examples/catalogue/catalogue.jsonc";
const folder = mkdtempSync(join(tmpdir(), "fairdeal-catalogue-"));
let server, catalogue;
beforeAll(async () => {
  server = await startServer({ catalogue: EXAMPLE });
  ({ catalogue } = operatorOf(server));
});
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

function write(files: Record<string, unknown>) {
  for (const [name, value] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof value === "string" ? value : JSON.stringify(value));
  }
}

function fairdeal(...args: string[]) {
  const options = { cwd: folder, env: { FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY } };
  return new Promise((resolve) =>
    execFile(process.execPath, [CLI, "catalogue", "--url", server.url, ...args], options, (error, out, err) =>
      resolve({ code: error?.code ?? 0, out, err }),
    ),
  );
}

test("the option publishes the example once, and a restart does not undo a later publication", async () => {
  expect((await catalogue.pack("ball-sort", "world-1")).levels).toHaveLength(3);
  await catalogue.publish({ games: { spider: {} } });
  await server.restart();
  expect(await catalogue.read()).toMatchObject({ revision: 2, games: [{ name: "spider" }] });
  await server.restart(0, { catalogue: ballSort({}) });
  expect(await catalogue.read()).toMatchObject({ revision: 3, games: [{ name: "ball-sort" }] });
});

test("a server does not start on a faulty catalogue", async () => {
  const faulty = ballSort({ packs: { world: { levels: [UNWINNABLE] } } });
  await expect(server.restart(0, { catalogue: faulty })).rejects.toThrow(
    /world.levels\[0\]: cannot be solved/,
  );
  await server.start({ catalogue: undefined });
  expect((await catalogue.read()).revision).toBe(3);
});

test("the command names every fault by file, and publishes a folder in natural order", async () => {
  write({
    "studio/catalogue.jsonc": `{ "games": { "ball-sort": {
      "packs": { "world": { "levels": ".\\\\world",
        "hint": false } } } } }`,
    "studio/world/1.json": "{ tubes: [] }",
    "studio/world/2.json": UNWINNABLE,
    "studio/world/10.json": { ...level(10), title: "Ten" },
    "studio/world/notes.md": "Ours.",
  });
  const refused = await fairdeal("studio/catalogue.jsonc");
  expect([refused.code, ...refused.err.trim().split("\n")]).toEqual([
    1,
    expect.stringMatching(/^studio.world.1.json: line 1, column 3/),
    expect.stringMatching(/^studio.catalogue.jsonc:3: games.ball-sort.packs.world.hint: .*"hints"/),
    expect.stringMatching(/^studio.world.2.json: cannot be solved/),
    "3 faults. Nothing was changed.",
  ]);

  write({
    "studio/catalogue.jsonc": ballSort({ packs: { world: { levels: "world" } } }),
    "studio/world/1.json": { ...level(1), title: "One" },
    "studio/world/2.json": { ...level(2), title: "Two" },
  });
  const dry = await fairdeal("studio/catalogue.jsonc", "--dry-run");
  expect(dry.out).toMatch(/pack world: It has 3 levels.*\nThis was a dry run. Revision 3/);
  expect(dry.err).toContain("notes.md");
  expect((await fairdeal("studio/catalogue.jsonc", "--note", "World 1")).out).toContain(
    "Published revision 4.",
  );
  const { levels } = await catalogue.pack("ball-sort", "world");
  expect(levels.map(({ title }) => title)).toEqual(["One", "Two", "Ten"]);
});

test("the command rolls back, and lists the history", async () => {
  expect((await fairdeal("--rollback", "2")).out).toContain("Published revision 5.");
  expect(JSON.parse((await fairdeal("--show")).out)).toEqual({ games: { spider: {} } });
  expect((await fairdeal("--history")).out).toMatch(/^Revision 5 .* rollback[^]*Revision 4 .* World 1/);
});
