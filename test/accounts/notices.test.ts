import { afterAll, beforeAll, expect, test } from "@jest/globals";
import Database from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import { MIGRATIONS } from "../../server/platform/database/migrations/list.ts";
import { operatorOf } from "../admin/operator.ts";
import { GAME, play, startAt } from "../boards/still-server.ts";
import type { TestServer } from "../harness/server.ts";

const password = "correct horse";
const remarks = (reason: string) => ({ reason, note: "Ann is on our watch list" });

let server: TestServer;
let operator;
beforeAll(async () => {
  server = await startAt("2030-01-15T12:00:00Z");
  operator = operatorOf(server);
});
afterAll(() => server.stop());

const told = async ({ account }, options = {}) =>
  (await account.notices(options)).notices.map(({ kind, reason }) => [kind, reason]).reverse();

test("a player is told of each decision with its reason, and never sees the operator's note", async () => {
  const [client, bystander] = [await server.connect(), await server.connect()];
  const { id } = client.player;
  const result = await play(server, client, "fast");
  await play(server, client, "fast");
  await operator.rename(id, null, remarks("Rude name"));
  await operator.voidResult(result.id, remarks("A script"));
  await operator.releaseResult(result.id, remarks(" "));
  await operator.voidAllResults(id, remarks("More scripts"));
  await operator.ban(id, remarks("Cheating"));
  await operator.unban(id, remarks("Appeal upheld"));
  expect(await told(client)).toEqual([
    ["renamed", "Rude name"],
    ["result_voided", "A script"],
    ["result_released", null],
    ["results_voided", "More scripts"],
    ["banned", "Cheating"],
    ["unbanned", "Appeal upheld"],
  ]);
  expect(await told(bystander)).toEqual([]);

  const exported = await client.account.export();
  expect(exported.records.notices).toHaveLength(6);
  expect(JSON.stringify([exported, await client.account.notices(), await operator.results()])).not.toContain(
    "watch list",
  );
  const notes = async () => (await operator.audit({ player: id })).entries.map(({ note }) => note);
  expect(await notes()).toEqual(Array(6).fill("Ann is on our watch list"));

  await client.account.delete();
  expect(await notes()).toEqual(Array(6).fill(null));
  await operator.releaseResult(result.id);
  expect(await server.db.selectFrom("notices").selectAll().where("player_id", "=", id).execute()).toEqual([]);
});

test("a decision that changes nothing sends no notice", async () => {
  const client = await server.connect();
  await operator.unban(client.player.id);
  await operator.voidAllResults(client.player.id);
  expect(await told(client)).toEqual([]);
});

test("a player who loses a name to its claimant is told", async () => {
  const namesake = await server.connect({ name: "Wanted" });
  await (await server.connect()).account.claim({ name: "wanted", password });
  expect(await told(namesake)).toEqual([["name_lost", null]]);
});

test("marking a notice as seen covers the earlier ones, and nobody else's", async () => {
  const [other, client] = [await server.connect(), await server.connect()];
  await operator.rename(other.player.id, null);
  for (const reason of ["1", "2", "3"]) await operator.rename(client.player.id, null, { reason });
  const { next } = await client.account.notices({ limit: 1 });
  const [second] = (await client.account.notices({ cursor: next })).notices;
  await client.account.markNoticesSeen(second.id);
  expect(await told(client, { show: "unseen" })).toEqual([["renamed", "3"]]);
  expect(await told(other, { show: "unseen" })).toHaveLength(1);
});

test("a banned player learns why, and can export and sign out from any device, but do nothing else", async () => {
  const client = await server.connect();
  const signIn = { name: "Banned", password };
  await client.account.claim(signIn);
  await operator.ban(client.player.id, { reason: "Cheating" });
  const refusal = { code: "auth.banned", message: expect.stringContaining("Cheating") };
  for (const options of [{ token: client.token }, { signIn }])
    await expect(server.connect(options)).rejects.toMatchObject(refusal);

  const elsewhere = await server.connect({ signIn, evenIfBanned: true });
  const { account } = elsewhere;
  expect(account.ban).toEqual({ at: server.clock.now(), reason: "Cheating" });
  expect((await account.export()).account).toMatchObject({ id: client.player.id, banReason: "Cheating" });
  for (const call of [
    () => elsewhere.play(GAME),
    () => account.rename("Other"),
    () => account.delete({ password }),
  ])
    await expect(call()).rejects.toMatchObject(refusal);
  await account.signOutEverywhere();
  await expect(client.account.status()).rejects.toMatchObject({ code: "auth.revoked" });
});

test.each([
  "Deleted player",
  " DELETED  PLAYER ",
  "deleted_player",
  "Ｄeleted\u200b player",
  "D\u0435leted pIayer",
  "Délèted player 2",
])("nobody may pass for a deleted account as %j", async (name) => {
  const { account, player } = await server.connect();
  for (const call of [
    () => server.connect({ name }),
    () => account.rename(name),
    () => account.claim({ name, password }),
    () => operator.rename(player.id, name),
  ])
    await expect(call()).rejects.toMatchObject({ code: "account.name_invalid" });
});

test("an upgrade renames a living account that poses as a deleted one, and tells its player", async () => {
  const db = new Kysely({ dialect: new SqliteDialect({ database: new Database(":memory:") }) });
  for (const migration of MIGRATIONS.slice(0, 13)) await migration(db, "sqlite");
  const posing = { id: "living", name: "deleted Player", name_key: "DELETED PLAYER", created_at: 0 };
  const deleted = { id: "gone", name: "Deleted player", name_key: null, created_at: 0 };
  await db.insertInto("players").values([posing, deleted]).execute();
  for (const migration of MIGRATIONS.slice(13)) await migration(db, "sqlite");
  expect(await db.selectFrom("players").selectAll().orderBy("id").execute()).toMatchObject([
    deleted,
    { name: "Player living", name_key: "PLAYER LIVING" },
  ]);
  expect(await db.selectFrom("notices").selectAll().execute()).toMatchObject([
    { player_id: "living", kind: "name_lost" },
  ]);
  await db.destroy();
});
