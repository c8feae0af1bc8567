import { afterAll, beforeAll, expect, jest, test } from "@jest/globals";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

const password = "correct horse";
let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

/** Runs `event` between the next request's passing the gate and its being handled. */
function justAfterTheGate(event: () => Promise<unknown>) {
  const { accounts } = server.services;
  const spy = jest.spyOn(accounts, "authenticate").mockImplementation(async (token, address) => {
    spy.mockRestore();
    const player = await accounts.authenticate(token, address);
    await event();
    return player;
  });
}

const rowOf = ({ player }) =>
  server.db.selectFrom("players").selectAll().where("id", "=", player.id).executeTakeFirstOrThrow();

test("a device that a recovery signs out gets no new token from a request under way", async () => {
  const { account, token } = await server.connect();
  const { recoveryCode } = await account.claim({ name: "Owner", password });
  let owner;
  justAfterTheGate(async () => {
    owner = await server.connect({ recover: { name: "Owner", recoveryCode, newPassword: "battery staple" } });
  });
  const { body } = await server.http("POST", "/v1/me/sign-out-everywhere", { token });
  expect(body).toMatchObject({ error: { code: "auth.revoked" } });
  expect(await owner.account.profile()).toMatchObject({ claimedName: "Owner" });
});

test.each([
  ["POST", "/v1/me/claim", null, { name: "Thief", password }],
  ["PATCH", "/v1/me", null, { name: "Vandal" }],
  ["DELETE", "/v1/me", null, {}],
  ["POST", "/v1/me/password", "First", { password, newPassword: "battery staple" }],
  ["POST", "/v1/me/recovery-code", "Second", { password }],
])("%s %s changes nothing once its token has been revoked", async (method, path, name, body) => {
  const client = await server.connect();
  if (name !== null) await client.account.claim({ name, password });
  let before;
  justAfterTheGate(async () => {
    await client.account.signOutEverywhere();
    before = await rowOf(client);
  });
  const reply = await server.http(method, path, { token: client.token, body });
  expect(reply.body).toMatchObject({ error: { code: "auth.revoked" } });
  expect(await rowOf(client)).toEqual(before);
});

test("a deletion under way does not wipe out a ban", async () => {
  const client = await server.connect();
  const { core, accounts } = server.services;
  justAfterTheGate(() => core.store.transaction((tx) => accounts.ban(tx, client.player.id)));
  await expect(client.account.delete()).rejects.toMatchObject({ code: "auth.banned" });
  expect(await rowOf(client)).toMatchObject({ deleted_at: null, name: client.player.name });
});
