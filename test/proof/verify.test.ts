import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "@jest/globals";
import canonicalize from "canonicalize";
import { verifyReplay } from "fairdeal-client/replay";
import * as fc from "fast-check";
import { calculateJwkThumbprint, CompactSign, decodeJwt, exportJWK, generateKeyPair } from "jose";
import { versionsOf } from "../../shared/contract/versions.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { canonicalText } from "../../shared/replay/format.ts";
import { CLI } from "../harness/process.ts";

const FIXTURES = fileURLToPath(new URL("../fixtures/replays", import.meta.url));
const textOf = (game: string) => readFileSync(join(FIXTURES, `${game}.json`), "utf8");
const TEXT = textOf("ball-sort");

function edited(edit, text = TEXT) {
  const replay = JSON.parse(text);
  edit(replay);
  return replay;
}

/** The path of every value, containers included. */
function paths(value: unknown, path: string[] = []): string[][] {
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [path, ...members.flatMap(([key, child]) => paths(child, [...path, key]))];
}
const at = (value, path: string[]) => path.reduce((parent, key) => parent[key], value);

test.each(BUILT_IN_GAMES.flatMap(versionsOf))(
  "a stored replay of $name under version $rulesVersion of its rules still holds",
  async ({ name: game, rulesVersion }) => {
    const text = textOf(rulesVersion === 1 ? game : `${game}-${rulesVersion}`);
    expect(text).toMatch(new RegExp(`"rulesVersion": ?${rulesVersion},`));
    expect(await verifyReplay(text)).toMatchObject({ ok: true, claims: { game, outcome: "won" } });
  },
);

test.each(BUILT_IN_GAMES.map(({ name }) => name))(
  "the signed text of a replay of %s is that of RFC 8785",
  (game) => {
    const { receipt: _receipt, key: _key, ...content } = JSON.parse(textOf(game));
    for (const actions of [[], [...content.actions, ...content.actions]]) {
      expect(canonicalText({ ...content, actions })).toBe(canonicalize({ ...content, actions }));
    }
  },
);

test("spacing, key order, escapes and a byte-order mark do not matter", async () => {
  const reversed = (_key: string, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const text = JSON.stringify(JSON.parse(TEXT), reversed, "\t")
    .replaceAll("\n", "\r\n")
    .replace("move", "\\u006dove");
  expect(await verifyReplay(`\uFEFF${text}`)).toMatchObject({ ok: true });
});

test("changing, removing or adding any one value fails", async () => {
  const changed = (value) =>
    typeof value === "number" ? value + 1 : typeof value === "boolean" ? !value : `${value}a`;
  const forgeries = paths(JSON.parse(TEXT)).flatMap((path) => {
    const [parent, key] = [path.slice(0, -1), path.at(-1)!];
    const all = [
      edited((replay) => (at(replay, parent)[key] = changed(at(replay, path)))),
      edited((replay) =>
        Array.isArray(at(replay, parent))
          ? at(replay, parent).splice(key, 1)
          : delete at(replay, parent)[key],
      ),
    ];
    const added = ["note", "__proto__", "toJSON"]
      .filter(() => at(JSON.parse(TEXT), path)?.constructor === Object)
      .map((name) =>
        edited((replay) => Object.defineProperty(at(replay, path), name, { value: {}, enumerable: true })),
      );
    return [...(path.length > 0 ? all : []), ...added].map((replay) => ({
      path,
      text: JSON.stringify(replay),
    }));
  });
  expect(forgeries.length).toBeGreaterThan(300);
  const passed = [];
  for (const { path, text } of forgeries) if ((await verifyReplay(text)).ok) passed.push(path.join("."));
  expect(passed).toEqual([]);
});

test("no character of the receipt or the key can be changed, spare bits included", async () => {
  const { receipt, key } = JSON.parse(TEXT);
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const flips = (text: string) =>
    [...text].map(
      (char, index) =>
        text.slice(0, index) + (DIGITS[DIGITS.indexOf(char) ^ 1] ?? "A") + text.slice(index + 1),
    );
  const forgeries = [receipt, key.x].flatMap((part) =>
    flips(part).map((flipped) => TEXT.replace(part, flipped)),
  );
  const codes = await Promise.all(forgeries.map(async (text) => (await verifyReplay(text)).code));
  expect(new Set(codes)).toEqual(new Set(["receipt.invalid"]));
});

test.each(BUILT_IN_GAMES.map(({ name }) => name))(
  "any value put anywhere in a %s replay gives a verdict",
  async (game) => {
    const text = textOf(game);
    const original = JSON.parse(text);
    const anywhere = fc.constantFrom(
      ...paths(original).filter((path) => path.length > 0 && !(Number(path[1]) > 2)),
    );
    const property = fc.asyncProperty(anywhere, fc.jsonValue({ maxDepth: 2 }), async (path, value) => {
      const replay = edited((copy) => (at(copy, path.slice(0, -1))[path.at(-1)!] = value), text);
      expect((await verifyReplay(replay)).ok).toBe(canonicalize(replay) === canonicalize(original));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  },
);

test.each([
  [
    "a raised score",
    (replay) => (replay.result.score += 1),
    "replay.result_mismatch",
    /result.score is \d+, but/,
  ],
  ["another seed", (replay) => (replay.deal.seed = "0".repeat(64)), "replay.commitment_mismatch", /seed/],
  ["an illegal move", (replay) => (replay.actions[2].to = 99), "replay.action_refused", /^Action 3/],
  [
    "a move after the deadline",
    (replay) => (replay.timeLimitMs = replay.times[4]),
    "replay.action_refused",
    /^Action 5/,
  ],
  ["time that runs backward", (replay) => (replay.times[1] = 0), "replay.action_refused", /earlier/],
  [
    "a lost last move",
    (replay) => replay.actions.pop() && replay.times.pop(),
    "replay.result_mismatch",
    /outcome/,
  ],
  ["another player", (replay) => (replay.playerId = "thief"), "replay.altered", /sub is .*"thief"/],
  ["a shifted time", (replay) => (replay.times[0] += 1), "replay.altered", /hash/],
  ["a lone surrogate", (replay) => (replay.actions[0].note = "\ud800"), "replay.altered", /hash/],
  ["a stripped receipt", (replay) => (replay.receipt = replay.key = null), "receipt.missing", /no receipt/],
  ["an added field", (replay) => (replay.note = 1), "replay.malformed", /"note"/],
  ["a later format", (replay) => (replay.formatVersion = 2), "replay.unsupported", /format version is 2/],
  ["other rules", (replay) => (replay.rulesVersion = 99), "replay.unsupported", /version 99 of the rules/],
  ["a giant deal", (replay) => (replay.deal.config.capacity = 1e9), "replay.malformed", /capacity/],
  ["too many actions", (replay) => (replay.actions = Array(10_001).fill(0)), "replay.too_large", /10000/],
  ["a cycle", (replay) => (replay.deal.config = replay.deal), "replay.too_large", /deep/],
])("%s fails with the reason", async (_name, edit, code, message) => {
  expect(await verifyReplay(edited(edit))).toEqual({
    ok: false,
    code,
    message: expect.stringMatching(message),
  });
});

test.each([
  ["a field given twice", TEXT.replace('"score":', '"score":99999,"score":'), "replay.malformed"],
  ["a cut file", TEXT.slice(0, 500), "replay.malformed"],
  ["another kind of JSON", "null", "replay.malformed"],
  ["a huge file", TEXT + " ".repeat(5 * 2 ** 20), "replay.too_large"],
  [
    "deep nesting",
    TEXT.replace('"par":', `"deep":${"[".repeat(1e5)}${"]".repeat(1e5)},"par":`),
    "replay.too_large",
  ],
])("%s is refused", async (_name, text, code) => {
  expect(await verifyReplay(text)).toMatchObject({ code });
});

test("a replay signed with a stranger's key passes only while no key is pinned", async () => {
  const genuine = JSON.parse(TEXT);
  const { publicKey, privateKey } = await generateKeyPair("EdDSA");
  const { kty, crv, x } = await exportJWK(publicKey);
  const kid = await calculateJwkThumbprint({ kty, crv, x });
  const signedAs = (header: object) =>
    new CompactSign(new TextEncoder().encode(JSON.stringify(decodeJwt(genuine.receipt))))
      .setProtectedHeader({ alg: "EdDSA", typ: "fairdeal-receipt+jwt", kid, ...header })
      .sign(privateKey)
      .then((receipt) => ({ ...genuine, receipt, key: { kty, crv, x } }));
  const genuineId = await calculateJwkThumbprint(genuine.key);
  const keyIds = [genuineId];

  expect(await verifyReplay(await signedAs({}))).toMatchObject({ ok: true, keyId: kid });
  expect(await verifyReplay(await signedAs({}), { keyIds })).toMatchObject({
    code: "receipt.unexpected_key",
  });
  expect(await verifyReplay(await signedAs({ kid: genuineId }), { keyIds })).toMatchObject({
    code: "receipt.invalid",
  });
  expect(await verifyReplay(await signedAs({ typ: "JWT" }))).toMatchObject({ code: "receipt.invalid" });
  expect(await verifyReplay(genuine, { keyIds })).toMatchObject({ ok: true });
  expect(await verifyReplay(genuine, { commitment: "0".repeat(64) })).toMatchObject({
    code: "replay.commitment_mismatch",
  });
});

/** The replay with its receipt's header rewritten to name `x`, which may be no point on the curve. */
async function underKey(x: string) {
  const replay = edited(({ key }) => (key.x = x));
  const header = { alg: "EdDSA", typ: "fairdeal-receipt+jwt", kid: await calculateJwkThumbprint(replay.key) };
  replay.receipt = replay.receipt.replace(
    /^[^.]+/,
    Buffer.from(JSON.stringify(header)).toString("base64url"),
  );
  return replay;
}

test.each(["_", "A", "B", "C"])("a key of nothing but %s is a fault, not a crash", async (char) => {
  expect(await verifyReplay(await underKey(char.repeat(43)))).toMatchObject({ code: "receipt.invalid" });
});

describe("fairdeal verify", () => {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-replays-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const verify = (...args: string[]) =>
    promisify(execFile)(process.execPath, [CLI, "verify", ...args]).then(
      ({ stdout }) => ({ code: 0, lines: stdout.trim().split("\n") }),
      ({ code, stdout }) => ({ code, lines: stdout.trim().split("\n") }),
    );
  const good = join(FIXTURES, "ball-sort.json");

  test("passes a folder of good replays and names their key", async () => {
    const keyId = await calculateJwkThumbprint(JSON.parse(TEXT).key);
    const { code, lines } = await verify(FIXTURES);
    expect([code, lines.length]).toEqual([0, readdirSync(FIXTURES).length]);
    expect(lines).toContainEqual(expect.stringMatching(`^ok .*ball-sort.json: .* signed by key ${keyId} `));
    expect((await verify(good, "--key", "other", "--key", keyId)).code).toBe(0);
  });

  test("exits 1 under another pinned key", async () => {
    const { code, lines } = await verify(good, "--key", "other", "--json");
    expect([code, JSON.parse(lines[0])]).toMatchObject([
      1,
      { file: good, ok: false, code: "receipt.unexpected_key" },
    ]);
  });

  test("gives each bad file one line with its reason, and exits 1", async () => {
    const files = {
      raised: JSON.stringify(edited((replay) => (replay.result.score += 1))),
      forging: JSON.stringify(edited((replay) => (replay["\nok \u001b[2J"] = 1))),
      unsigned: JSON.stringify(await underKey("_".repeat(43))),
      wide: Buffer.from(`\uFEFF${TEXT}`, "utf16le"),
    };
    for (const [name, data] of Object.entries(files)) writeFileSync(join(folder, name), data);
    const paths = [...Object.keys(files), "missing"].map((name) => join(folder, name));
    expect(await verify(...paths, good)).toEqual({
      code: 1,
      lines: [
        /^FAIL .*result.score/,
        /^FAIL \P{Cc}*$/u,
        /^FAIL .*signature does not hold/,
        /^FAIL .*save it as UTF-8/,
        /^FAIL .*cannot be read/,
        /^ok /,
      ].map((line) => expect.stringMatching(line)),
    });
  });
});
