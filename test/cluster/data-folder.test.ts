import { chmodSync, chownSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { expectAGameOn, newStorage, refusalOf, startNode } from "./lone-nodes.ts";

/** Root without its power over other users' files. It can still read this checkout, which another user may not. */
const AS_A_STRANGER = ["setpriv", "--inh-caps=-all", "--bounding-set=-fowner,-dac_override"];
const ANOTHER_USER = 4321;

/** Only root can give a folder away, and CI runs as root. */
async function volume(mode: number) {
  const storage = await newStorage("");
  chownSync(storage.data, ANOTHER_USER, process.getgid());
  chmodSync(storage.data, mode);
  return storage;
}

test("a volume that is writable but another user's is used, and the files in it are private", async () => {
  const storage = await volume(0o2775);
  await expectAGameOn(await startNode(storage, {}, AS_A_STRANGER));
  expect(statSync(storage.data).mode & 0o777).toBe(0o775);
  const modes = readdirSync(storage.data).map((name) => statSync(join(storage.data, name)).mode & 0o777);
  expect(new Set(modes)).toEqual(new Set([0o600]));
});

test("a volume that cannot be written to is refused with the remedy", async () => {
  expect(await refusalOf(await volume(0o755), {}, AS_A_STRANGER)).toMatch(/EACCES.*may write to/);
});

test("a start that runs out of space says so, and the next one succeeds", async () => {
  const storage = await newStorage("");
  for (const bytes of [0, 100_000])
    expect(await refusalOf(storage, {}, ["prlimit", `--fsize=${bytes}`])).toMatch(/data folder.*free/);
  await expectAGameOn(await startNode(storage));
});

test("a file that is no database is refused with the remedy", async () => {
  const storage = await newStorage("");
  writeFileSync(join(storage.data, "fairdeal.sqlite"), "Something else. ".repeat(100));
  expect(await refusalOf(storage)).toContain("restore a backup");
});
