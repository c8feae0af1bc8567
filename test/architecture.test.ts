import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { BUILT_IN_GAMES } from "../shared/games/registry.ts";
import { MODE_NAMES } from "../shared/protocol/modes.ts";

/** From the top. Each may import only from those after it. */
const DISTRICTS = ["cli", "app", "operator", "fair-play", "competition", "play", "accounts", "platform"];

/** The files that the project's linter refuses for a rule, in a tree that holds only the given ones. */
function refused(rule: string, files: Record<string, string>): string[] {
  const root = mkdtempSync(join(tmpdir(), "fairdeal-lint-"));
  try {
    copyFileSync(".oxlintrc.json", join(root, ".oxlintrc.json"));
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const linter = resolve("node_modules/oxlint/bin/oxlint");
    const { stdout } = spawnSync(process.execPath, [linter, "--format=json"], {
      cwd: root,
      encoding: "utf8",
    });
    const faults = JSON.parse(stdout).diagnostics.filter(({ code }) => code.includes(rule));
    return faults.map(({ filename }) => filename).sort();
  } finally {
    rmSync(root, { recursive: true });
  }
}

const importing = (path: string) => `import type { A } from "${path}";\nexport type B = A;\n`;

test("the server is made of its districts", () => {
  expect(readdirSync("server").sort()).toEqual([...DISTRICTS, "index.ts"].sort());
});

test("the linter lets a district import downwards only, from any depth", () => {
  const files = {};
  const upward: string[] = [];
  for (const [place, from] of DISTRICTS.entries()) {
    for (const [other, to] of DISTRICTS.entries()) {
      const [top, deep] = [`server/${from}/${to}.ts`, `server/${from}/feature/${to}.ts`];
      files[top] = importing(`../${to}/a.ts`);
      files[deep] = importing(`../../${to}/feature/a.ts`);
      if (other < place) upward.push(top, deep);
    }
  }
  expect(refused("no-restricted-imports", files)).toEqual(upward.sort());
});

test.each(["shared", "rooms", "server/play", "client-sdk/src", "web/src"])(
  "the linter refuses a cycle of types in %s",
  (folder) => {
    const [a, b, c] = ["a", "b", "c"].map((name) => `${folder}/${name}.ts`);
    const files = { [a]: importing("./b.ts"), [b]: importing("./a.ts"), [c]: importing("./a.ts") };
    expect(refused("no-cycle", files)).toEqual([a, b]);
  },
);

const WRITE =
  /(?:(?:insertInto|updateTable|deleteFrom)\("|insert into |delete from |update (?=\w+ set))(\w+)/g;

/** A district of one feature, or else a folder in a district. */
const featureOf = (file: string) => /^server\/(?:accounts|fair-play|[^/]+\/[^/]+)/.exec(file)?.[0] ?? file;

test("each table is written by one feature", () => {
  const writers: Record<string, Set<string>> = {};
  for (const file of globSync("server/**/*.ts").filter((each) => !each.includes("/migrations/"))) {
    for (const [, table] of readFileSync(file, "utf8").matchAll(WRITE))
      (writers[table] ??= new Set()).add(featureOf(file));
  }
  expect(writers.sessions).toEqual(new Set(["server/play/sessions"]));
  expect(Object.entries(writers).filter(([, features]) => features.size > 1)).toEqual([]);
});

test.each([
  ["yields to the event loop", /setImmediate as /, "server/platform/pacing/"],
  ["knows which database it is on", /pg_\w*advisory|=== "(postgres|sqlite)"/, "server/platform/database/"],
  [
    "reaches into Colyseus or ws",
    /from "(ws|@colyseus\/[\w-]+\/\w+)"|\["_\w+"\]|setSerializer/,
    "rooms/colyseus/",
  ],
])("only one folder %s", (_rule, sign, folder) => {
  const files = globSync("{server,rooms}/**/*.ts").filter((file) => sign.test(readFileSync(file, "utf8")));
  expect(files).not.toEqual([]);
  expect(files.filter((file) => !file.startsWith(folder))).toEqual([]);
});

const SOURCE = globSync("{server,rooms,shared,client-sdk/src,web/src}/**/*.{ts,tsx}").filter(
  (file) => !file.includes("/migrations/"),
);
const filesWith = (sign: RegExp) => SOURCE.filter((file) => sign.test(readFileSync(file, "utf8")));

test("no code compares a mode with a name", () => {
  const comparison = new RegExp(
    `[mM]ode(?:",)? "?(?:[!=]==?|<>|in)(?:",)? [[(]?["'](?:${MODE_NAMES.join("|")})["']`,
  );
  for (const sample of [`row.mode !== "duel"`, `.where("s.mode", "in", ["daily"])`, `mode <> 'private'`])
    expect(sample).toMatch(comparison);
  expect(filesWith(comparison)).toEqual([]);
});

test.each(BUILT_IN_GAMES)("only the registries import $name from outside its folders", ({ name }) => {
  const importers = filesWith(new RegExp(`/${name}/[\\w/-]+\\.tsx?"`));
  expect(importers.filter((file) => !file.includes(`/games/${name}/`)).sort()).toEqual([
    "client-sdk/src/games.ts",
    "shared/games/registry.ts",
    "shared/solvers.ts",
    "web/src/games/registry.ts",
  ]);
});
