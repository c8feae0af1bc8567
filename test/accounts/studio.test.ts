import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, expect, jest, test } from "@jest/globals";
import { decodeJwt, exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { receiptOf } from "../../server/play/sessions/packed-receipt.ts";
import { resign } from "../harness/play.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

const [studioKey, otherKey] = [await generateKeyPair("ES256"), await generateKeyPair("ES256")];
const keySet = JSON.stringify({ keys: [{ ...(await exportJWK(studioKey.publicKey)), kid: "one" }] });
let outage: "none" | "status" | "page" | "reset" = "none";
const studio = createServer((request, response) => {
  if (outage === "reset") request.socket.destroy();
  else response.writeHead(outage === "status" ? 500 : 200).end(outage === "page" ? "<html>" : keySet);
});

let server: TestServer;
beforeAll(async () => {
  await once(studio.listen(0, "127.0.0.1"), "listening");
  const jwksUrl = `http://127.0.0.1:${(studio.address() as AddressInfo).port}/keys`;
  server = await startServer({ jwksUrl, jwtIssuer: "studio", jwtAudience: "game", jwtNameClaim: "handle" });
});
afterAll(async () => {
  await server.stop();
  studio.close().closeAllConnections();
});

function claimsFor(sub: unknown, changes = {}): object {
  const iat = Math.floor(server.clock.now() / 1000);
  return { sub, iss: "studio", aud: "game", iat, exp: iat + 120, ...changes };
}
const jwt = (sub: unknown, changes = {}, key = studioKey, kid = "one") =>
  new SignJWT({ ...claimsFor(sub, changes) }).setProtectedHeader({ alg: "ES256", kid }).sign(key.privateKey);
const me = async (token: string | Promise<string>) =>
  (await server.http("GET", "/v1/me", { token: await token })).body;

test("a studio's user is one player, whichever token they bring, even several at once", async () => {
  const profiles = await Promise.all(
    [1, 2, 3, 4].map(() => me(jwt("user|1", { name: "Ann Lee", handle: "Ann" }))),
  );
  expect(new Set(profiles.map(({ id }) => id)).size).toBe(1);
  expect(profiles[0]).toMatchObject({ kind: "studio", name: "Ann" });
  expect((await me(jwt("USER|1"))).id).not.toBe(profiles[0].id);
  const row = await server.db
    .selectFrom("players")
    .selectAll()
    .where("id", "=", profiles[0].id)
    .executeTakeFirst();
  expect(row).toMatchObject({ external_id: "user|1", source: expect.any(String) });
});

test("a token that expires plays no further over HTTP, though its session has checked it", async () => {
  const token = await jwt("expiring", { exp: Math.floor(server.clock.now() / 1000) + 10 });
  const post = async (path, body) => (await server.http("POST", path, { token, body })).body;
  const { session, holder } = await post("/v1/sessions", { game: "klondike", transport: "http" });
  const draw = (seq) =>
    post(`/v1/sessions/${session.id}/actions`, { seq, actions: [{ type: "draw" }], holder });
  for (const seq of [1, 2]) expect(await draw(seq)).toMatchObject({ seq });
  server.clock.advance(45_000);
  expect((await draw(3)).error.code).toBe("auth.expired");
});

test("a contest can ask for a claim, which only a token that says `true` has", async () => {
  const terms = { name: "Checked", game: "ball-sort", rounds: 1, endsAt: server.clock.now() + 60_000 };
  const body = { ...terms, requireClaim: "deviceChecked" };
  const { id } = (await server.http("POST", "/v1/admin/tournaments", { token: OPERATOR_KEY, body })).body;
  server.services.core.settings.dailyClaim = "deviceChecked";
  const tokens = [
    (await server.connect()).token,
    ...(await Promise.all(
      [undefined, "false", true].map((deviceChecked) => jwt("entrant", { deviceChecked })),
    )),
  ];
  for (const entry of [{ mode: "tournament", tournament: id }, { mode: "daily" }]) {
    const outcomes = [];
    for (const token of tokens) {
      const playing = (await server.connect({ token })).play("ball-sort", entry);
      outcomes.push(
        await playing.then(resign).then(
          ({ status }) => status,
          ({ code }) => code,
        ),
      );
    }
    expect(outcomes).toEqual([...Array(3).fill("entry.claim_missing"), "accepted"]);
  }
  delete server.services.core.settings.dailyClaim;
});

test("a name that is invalid or claimed is replaced, and a studio's user claims none", async () => {
  await (await server.connect()).account.claim({ name: "Taken", password: "correct horse" });
  for (const name of ["taken", "\u202e", 7])
    expect((await me(jwt(`named ${typeof name} ${encodeURI(`${name}`)}`, { handle: name }))).name).toMatch(
      / \d{4}$/,
    );
  const { account } = await server.connect({ token: await jwt("claimant") });
  await expect(account.claim({ name: "Free", password: "correct horse" })).rejects.toMatchObject({
    code: "account.not_guest",
  });
});

test("a token must have the studio's signature, issuer and audience, a subject and an expiry", async () => {
  const tokens = [
    jwt("a", {}, otherKey),
    jwt("a", {}, otherKey, "two"),
    jwt("a", { iss: "other" }),
    jwt("a", { aud: "other" }),
    jwt("a", { exp: undefined }),
    jwt("a", { nbf: 2 ** 33 }),
    ...[undefined, "", 7, "a\0", "a".repeat(256)].map((sub) => jwt(sub)),
    new UnsecuredJWT({ ...claimsFor("a") }).encode(),
    new SignJWT({ ...claimsFor("a") })
      .setProtectedHeader({ alg: "HS256", kid: "one" })
      .sign(Buffer.from(keySet)),
    "not-a-token",
  ];
  for (const token of tokens) expect((await me(token)).error?.code).toBe("auth.invalid");
});

test("a token that was verified before still expires, and can be replaced by hand", async () => {
  const { account, player } = await server.connect({ token: await jwt("by hand") });
  server.clock.advance(151_000);
  await expect(account.profile()).rejects.toMatchObject({ code: "auth.expired" });
  account.useToken(await jwt("by hand"));
  expect(await account.profile()).toEqual(player);
});

test("the SDK gets one new token when calls find theirs expired", async () => {
  let issued = 0;
  const client = await server.connect({ getToken: () => ((issued += 1), jwt("renewed")) });
  server.clock.advance(151_000);
  const [session] = await Promise.all([
    client.play("ball-sort"),
    client.account.statistics(),
    client.account.history(),
  ]);
  expect((await resign(session)).reason).toBe("resigned");
  expect(issued).toBe(2);
});

test("signing out everywhere refuses the tokens issued before it", async () => {
  const { account, token, player } = await server.connect({ token: await jwt("leaver") });
  await account.signOutEverywhere();
  server.clock.advance(1000);
  expect((await me(token)).error.code).toBe("auth.revoked");
  expect((await me(jwt("leaver", { iat: undefined }))).error.code).toBe("auth.revoked");
  expect((await me(jwt("leaver"))).id).toBe(player.id);
});

test("after a deletion nothing stored names the studio's user, and only a newer token starts afresh", async () => {
  const client = await server.connect({ token: await jwt("user-to-forget", { exp: 2 ** 33 }) });
  const session = await client.play("ball-sort", { mode: "ranked" });
  const claims = (receipt: string | null) => JSON.stringify(decodeJwt(receipt!));
  expect(claims((await resign(session)).receipt)).toContain("user-to-forget");
  await client.account.delete();

  expect(claims(receiptOf((await server.services.sessions.find(session.id))!))).not.toContain(
    "user-to-forget",
  );
  for (const { name } of await server.db.introspection.getTables())
    expect(
      JSON.stringify(
        await server.db
          .selectFrom(name as "players")
          .selectAll()
          .execute(),
      ),
    ).not.toContain("user-to-forget");
  expect((await me(client.token)).error.code).toBe("auth.revoked");
  server.clock.advance(3_600_000);
  expect(await me(jwt("user-to-forget"))).toMatchObject({
    id: expect.not.stringContaining(client.player.id),
  });
  expect((await me(client.token)).error.code).toBe("auth.revoked");

  await server.advance(31 * 86_400_000);
  expect(await server.db.selectFrom("departures").selectAll().execute()).toEqual([]);
});

async function enterTournament(client) {
  const endsAt = server.clock.now() + 40 * 86_400_000;
  const body = { name: "Cup", game: "ball-sort", rounds: 1, endsAt };
  const { id } = (await server.http("POST", "/v1/admin/tournaments", { token: OPERATOR_KEY, body })).body;
  await client.play("ball-sort", { mode: "tournament", tournament: id });
  return endsAt;
}

async function enterDaily(client) {
  await client.play("ball-sort", { mode: "daily" });
  return (await client.dailies.get("ball-sort")).endsAt;
}

/** The deletion resigns the game, which is a walkout. */
async function lookAtDeal(client) {
  await client.play("ball-sort", { mode: "ranked" });
  return server.clock.now() + 20 * 60_000;
}

test.each([
  ["the daily that they played has ended", enterDaily],
  ["the tournament that they entered has ended", enterTournament],
  ["their walkouts are forgiven", lookAtDeal],
])("a user who deletes their account cannot come back until %s", async (sub, enter) => {
  // To noon, so that the day does not end by itself.
  await server.advance(86_400_000 * 1.5 - (server.clock.now() % 86_400_000));
  const client = await server.connect({ token: await jwt(sub) });
  const until = await enter(client);
  await client.account.delete();
  await server.advance(until - server.clock.now() - 60_000);
  const { error } = await me(jwt(sub));
  expect(error).toMatchObject({ code: "account.rejoin_later" });
  expect(Math.abs(error.retryAfterMs - 60_000)).toBeLessThan(30_000);
  await server.advance(error.retryAfterMs);
  expect(await me(jwt(sub))).toMatchObject({ kind: "studio" });
});

test("a user with nothing at stake can come back as soon as their deletion is complete", async () => {
  const client = await server.connect({ token: await jwt("interrupted") });
  const { core, sessions } = server.services;
  jest.spyOn(core.log, "error").mockImplementationOnce(() => {});
  jest.spyOn(sessions, "resignAllOf").mockRejectedValueOnce(new Error("interrupted"));
  await client.account.delete();
  server.clock.advance(1000);
  expect(await me(jwt("interrupted"))).toMatchObject({ error: { code: "account.rejoin_later" } });
  await server.advance(60_000);
  expect(await me(jwt("interrupted"))).toMatchObject({ kind: "studio" });
});

test("a JWKS that is out of reach is a reason to try again, never a bad token", async () => {
  await server.restart();
  await server.connect();
  const token = await jwt("patient");
  for (outage of ["status", "page", "reset"] as const) {
    await expect(server.connect({ token, patienceMs: 0 })).rejects.toMatchObject({
      code: "auth.keys_unavailable",
      retryable: true,
    });
    server.clock.advance(1000);
  }
  outage = "none";
  expect((await me(token)).kind).toBe("studio");
});

test("with guests off, only the studio's users get in", async () => {
  const { token } = await server.connect();
  await server.restart(0, { guests: false });
  const credentials = { name: "Taken", password: "correct horse" };
  for (const options of [
    {},
    { token },
    { signIn: credentials },
    { recover: { name: "Taken", recoveryCode: "", newPassword: "" } },
  ])
    await expect(server.connect(options)).rejects.toMatchObject({ code: "auth.guests_off" });
  expect((await me(jwt("user|1"))).name).toBe("Ann");
});
