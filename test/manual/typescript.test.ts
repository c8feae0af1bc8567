import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { transformSync } from "@swc/core";
import { connect } from "fairdeal-client";
import { Operator } from "fairdeal-client/operator";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { resign } from "../harness/play.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import { blocksOf } from "./pages.ts";

/** Their samples are parts of examples or of whole programs, which other tests run, or of the server's own code. */
const TESTED_ELSEWHERE =
  /^(architecture|connect-a-client|engines|results-feed|ship-your-game|your-own-game)$/;
const PAGES = globSync("**/*.md", { cwd: "docs" })
  .map((file) => file.slice(0, -".md".length))
  .filter((page) => !TESTED_ELSEWHERE.test(page) && blocksOf(page, "ts").length > 0);

/** Would start a second server, call another host, or need a duel to report, so they are only compiled. */
const CANNOT_RUN = /createServer\(|example\.com|app\.post\(|reports\.send\(|\.\.\.terms/;

const IMPORT = /^import (?:type )?(\{.*\}) from (".*");$/gm;
const gameOf = (page) => (page.startsWith("games/") ? page.slice("games/".length) : "ball-sort");

/** What the samples take for granted. */
const GIVEN = `
  type SessionOf<Name extends import("fairdeal-client").GameName> =
    import("fairdeal-client").Session<import("fairdeal-client").Games[Name]> & { match: import("fairdeal-client").Match };
  declare const { connect }: typeof import("fairdeal-client");
  declare const { createServer }: typeof import("fairdeal");
  declare const express: typeof import("express"), app: import("express").Express;
  declare const client: import("fairdeal-client").Client, operator: import("fairdeal-client/operator").Operator;
  declare const url: string, token: string, playerId: string, password: string, newPassword: string, secret: string;
  declare const terms: Parameters<typeof operator.createTournament>[0];
  declare const studio: { fetchJwt(): Promise<string> }, moderation: { accepts(name: string): Promise<boolean> };
  declare const show: (...things: unknown[]) => void, draw: typeof show, share: typeof show, settle: typeof show;
  declare const playOnScreen: (session: object) => Promise<void>;`;

test("the manual's samples compile", () => {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-samples-"));
  const write = (file, text) => writeFileSync(join(folder, file), text);
  for (const name of ["fairdeal", "fairdeal-client", "standardwebhooks", "@types"]) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve(name === "fairdeal" ? "." : `node_modules/${name}`), link);
  }
  write("given.d.ts", GIVEN);
  for (const page of PAGES) {
    const session = `declare const session: SessionOf<"${gameOf(page)}">;`;
    for (const [index, code] of blocksOf(page, "ts").entries()) {
      const imports = code.match(IMPORT) ?? [];
      write(
        `${page.replace("/", "-")}-${index + 1}.mts`,
        [...imports, session, "{", code.replace(IMPORT, ""), "}"].join("\n"),
      );
    }
  }
  const compilerOptions = {
    noUnusedLocals: false,
    noUnusedParameters: false,
    noUncheckedIndexedAccess: false,
  };
  write(
    "tsconfig.json",
    JSON.stringify({ extends: resolve("tsconfig.json"), compilerOptions, include: ["*", resolve("server")] }),
  );
  const { status, stdout } = spawnSync("node_modules/.bin/tsc", ["-p", folder], { encoding: "utf8" });
  rmSync(folder, { recursive: true });
  expect([stdout, status]).toEqual(["", 0]);
});

const studioKey = await generateKeyPair("ES256");
const keySet = JSON.stringify({ keys: [await exportJWK(studioKey.publicKey)] });
const studio = createServer((request, response) => response.end(keySet));
const jwt = (sub) =>
  new SignJWT({ sub, iss: "studio", aud: "game" })
    .setProtectedHeader({ alg: "ES256" })
    .setIssuedAt()
    .setExpirationTime("1h")
    .sign(studioKey.privateKey);

let server, operator;
const opened = [];
beforeAll(async () => {
  await once(studio.listen(0, "127.0.0.1"), "listening");
  const jwksUrl = `http://127.0.0.1:${studio.address().port}`;
  server = await startServer({ jwksUrl, jwtIssuer: "studio", jwtAudience: "game" });
  operator = new Operator(server.url, OPERATOR_KEY);
  const presets = {
    classic: {},
    hidden: {},
    tall: { config: { colorCount: 4 } },
    helped: { config: {}, boosters: { extraTube: 1 } },
  };
  const levels = [{ capacity: 3, tubes: [["red", "red", "blue"], ["blue", "blue", "red"], []] }];
  const packs = { "world-1": { levels, offline: true } };
  await operator.catalogue.publish({
    games: { "ball-sort": { presets, packs }, "pick-and-match": {}, klondike: {}, freecell: {}, spider: {} },
  });
  await operator.createTournament({
    name: "Cup",
    game: "klondike",
    rounds: 1,
    endsAt: Date.now() + 3_600_000,
  });
  await server.connect({ token: await jwt("your-own-user-id") });
});
afterAll(async () => {
  await Promise.all(opened.map((client) => client.close()));
  await server.stop();
  studio.close().closeAllConnections();
});

const closedAtTheEnd =
  (open) =>
  async (...args) => {
    const client = await open(...args);
    opened.push(client);
    return client;
  };

async function load(name) {
  const module = await import(name);
  return module.connect ? { ...module, connect: closedAtTheEnd(module.connect) } : module;
}

/** The values of `GIVEN`, for one sample. */
async function givenTo(page, code) {
  // Only a guest can claim a name.
  const client = await server.connect(page === "accounts" ? {} : { token: await jwt(page) });
  const session = await client.play(gameOf(page));
  if (page === "proof") await resign(session);
  const others = [];
  if (code.includes('mode: "duel"'))
    others.push((await server.connect()).play("klondike", { mode: "duel" }).then(resign));
  async function joinAndResign(code) {
    const match = await (await server.connect()).matches.join(code);
    await match.ready();
    await resign(await match.session());
  }
  const kept = new Map();
  const show = (...things) => expect(things).not.toContain(undefined);
  const given = {
    connect: closedAtTheEnd(connect),
    client,
    session,
    operator,
    url: server.url,
    token: (await server.connect()).token,
    playerId: client.player.id,
    password: "a long password",
    newPassword: "another long password",
    studio: { fetchJwt: () => jwt("user-7") },
    process: { env: { FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY } },
    localStorage: {
      getItem: (key) => kept.get(key) ?? null,
      setItem: (key, text) => kept.set(key, text),
      removeItem: (key) => kept.delete(key),
    },
    show,
    draw: show,
    share: (code) => others.push(joinAndResign(code)),
    playOnScreen: resign,
  };
  return { given, others };
}

const runnable = (page) => blocksOf(page, "ts").filter((code) => !CANNOT_RUN.test(code));

test.each(PAGES.filter((page) => runnable(page).length > 0))(
  "the samples of docs/%s.md run",
  async (page) => {
    for (const code of runnable(page)) {
      const { given, others } = await givenTo(page, code);
      const source = `async () => { ${code.replace(IMPORT, "const $1 = await load($2);")} }`;
      const jsc = { parser: { syntax: "typescript" }, target: "es2023" };
      const sample = new Function(
        "load",
        ...Object.keys(given),
        `return ${transformSync(source, { jsc }).code}`,
      );
      await expect(sample(load, ...Object.values(given))()).resolves.toBeUndefined();
      await Promise.all(others);
    }
  },
);
