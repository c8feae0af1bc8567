import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, expect, test } from "@jest/globals";
import { Operator } from "fairdeal-client/operator";
import { sqliteFile } from "../../server/platform/database/sqlite.ts";
import { resign } from "../harness/play.ts";
import { CLI } from "../harness/process.ts";
import { TestServer } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import type { Storage } from "../harness/storage.ts";
import { GAME, guests } from "../matches/contests.ts";

const run = promisify(execFile);
const fairdeal = async ({ data, databaseUrl }: Storage, ...args: string[]) =>
  (
    await run(process.execPath, [CLI, ...args, "--data", data], { env: { DATABASE_URL: databaseUrl } })
  ).stdout.trim();

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
});

async function serverOn(storage: Storage) {
  const server = new TestServer(storage, { operatorKey: undefined });
  await server.start();
  cleanUps.push(() => server.stop());
  return server;
}

/** Makes a backup as the manual says, and gives the function that restores it likewise. */
async function backUp(original: Storage) {
  const file = join(original.data, randomUUID());
  if (original.databaseUrl) await run("pg_dump", ["--format=custom", `--file=${file}`, original.databaseUrl]);
  else await fairdeal(original, "backup", file);
  return async (...flags: string[]) => {
    const storage = await emptyStorage(original.databaseUrl ? undefined : "");
    if (!original.databaseUrl) return { storage, said: await fairdeal(storage, "restore", file, ...flags) };
    await run("pg_restore", [`--dbname=${storage.databaseUrl}`, file]);
    return { storage, said: await fairdeal(storage, "mark-restored", "--replacing", original.databaseUrl) };
  };
}

test("a restore keeps the deletions, bans, revocations and rotations that came after the backup", async () => {
  const server = await serverOn(await emptyStorage());
  const oldMainKey = await fairdeal(server.storage, "operator-key");
  const operator = new Operator(server.url, oldMainKey);
  const [deleted, banned, robbed, untouched] = await guests(server, 4);
  await deleted.account.rename("Forget Me");
  const password = "a long password";
  const { token: stolen, recoveryCode } = await robbed.account.claim({ name: "Robbed", password });
  const [revoked, kept] = await Promise.all(
    ["revoked", "kept"].map((name) => operator.keys.create({ name, roles: ["feed"] })),
  );
  const webhook = await operator.webhooks.create({ url: `${server.url}/nowhere`, results: true });
  const restore = await backUp(server.storage);

  await deleted.account.delete();
  await operator.ban(banned.player.id);
  const newPassword = "another long password";
  const owner = await server.connect({ recover: { name: "Robbed", recoveryCode, newPassword } });
  await operator.keys.revoke("revoked");
  await operator.webhooks.delete(webhook.id);
  await operator.rotateSigningKey();
  const published = (await server.http("GET", "/.well-known/jwks.json")).body;
  await fairdeal(server.storage, "operator-key", "--rotate");
  const mainKey = await fairdeal(server.storage, "operator-key");
  await server.server.close();

  const { storage, said } = await restore();
  expect(said).toMatch(/Carried over from .*: 1 deleted accounts, 2 that were banned.* 3 keys/);
  expect(said).not.toMatch(/are back, with their names/);
  const restored = await serverOn(storage);
  const codeFor = async (path: string, token: string) =>
    (await restored.http("GET", path, { token })).body.error?.code ?? "let in";
  expect(
    await Promise.all(
      [deleted.token, banned.token, stolen, owner.token, untouched.token].map((token) =>
        codeFor("/v1/me", token),
      ),
    ),
  ).toEqual(["auth.revoked", "auth.banned", "auth.revoked", "let in", "let in"]);
  expect(
    await Promise.all(
      [revoked.key, oldMainKey, kept.key, mainKey].map((key) => codeFor("/v1/admin/me", key)),
    ),
  ).toEqual(["operator.refused", "operator.refused", "let in", "let in"]);
  expect(JSON.stringify(await restored.db.selectFrom("players").selectAll().execute())).not.toContain(
    "Forget Me",
  );
  await expect(restored.connect({ signIn: { name: "Robbed", password } })).rejects.toMatchObject({
    code: "auth.wrong_password",
  });
  await restored.connect({ signIn: { name: "Robbed", password: newPassword } });
  expect(await new Operator(restored.url, mainKey).webhooks.list()).toEqual([]);
  expect((await restored.http("GET", "/.well-known/jwks.json")).body).toEqual(published);
  const signing = restored.db
    .selectFrom("signing_keys")
    .select("generation")
    .where("private_key", "is not", null);
  expect(await signing.execute()).toEqual([{ generation: 2 }]);
});

test("a restore says when it carries nothing over, and takes nothing from another server", async () => {
  const [original, other] = [await emptyStorage(""), await emptyStorage("")];
  for (const storage of [original, other]) await (await serverOn(storage)).server.close();
  const restore = await backUp(original);
  await expect(restore("--replacing", other.data)).rejects.toMatchObject({
    stderr: expect.stringMatching(/Nothing was carried over from .*: it is another server's/),
  });
  const unasked = await restore("--no-replacing");
  rmSync(sqliteFile(original.data));
  const lost = await restore();
  for (const { said, storage } of [unasked, lost]) {
    expect(said).toMatch(/Accounts deleted since then are back.*mark-restored --replacing/s);
    await storage.remove();
  }
});

test("a database that is older than the backup takes nothing back", async () => {
  const server = await serverOn(await emptyStorage(""));
  const operator = new Operator(server.url, await fairdeal(server.storage, "operator-key"));
  const guest = await server.connect();
  const older = await (await backUp(server.storage))("--no-replacing");
  cleanUps.push(older.storage.remove);

  const signIn = { name: "Claimed", password: "a long password" };
  await guest.account.claim(signIn);
  const named = await operator.keys.create({ name: "newer", roles: ["feed"] });
  await operator.webhooks.create({ url: `${server.url}/nowhere`, results: true });
  await fairdeal(server.storage, "operator-key", "--rotate");
  const mainKey = await fairdeal(server.storage, "operator-key");
  const restore = await backUp(server.storage);
  await server.server.close();

  const { storage, said } = await restore("--replacing", older.storage.data);
  expect(said).toMatch(/0 deleted accounts, 0 that were banned.* 0 keys/);
  const restored = await serverOn(storage);
  await restored.connect({ signIn });
  expect((await restored.http("GET", "/v1/admin/me", { token: named.key })).status).toBe(200);
  expect(await new Operator(restored.url, mainKey).webhooks.list()).toHaveLength(1);
});

if (process.env.TEST_DATABASE_URL) {
  test("a reader of the feed misses no entry that was numbered after the backup, behind one that is lost", async () => {
    const server = await serverOn(await emptyStorage());
    const key = await fairdeal(server.storage, "operator-key");
    await server.services.core.jobs.stop();
    const ids = [];
    for (const client of await guests(server, 2)) {
      const session = await client.play(GAME, { mode: "ranked" });
      await resign(session);
      ids.push(session.id);
    }
    // The first result commits only after the backup.
    const pending = server.db.deleteFrom("ledger_pending").where("session_id", "=", ids[0]);
    const late = await pending.returningAll().executeTakeFirstOrThrow();
    const restore = await backUp(server.storage);
    await server.db.insertInto("ledger_pending").values(late).execute();
    const read = async (on: TestServer, query: string) =>
      (await on.http("GET", `/v1/admin/results?${query}`, { token: key })).body;
    const { results, next } = await read(server, "cursor=0&limit=1");
    expect(results).toMatchObject([{ sessionId: ids[0] }]);
    await server.server.close();

    const restored = await serverOn((await restore()).storage);
    expect((await read(restored, `cursor=${next}`)).results).toMatchObject([{ sessionId: ids[1] }]);
  });
}
