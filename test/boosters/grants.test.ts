import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import type { Operator } from "fairdeal-client/operator";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { DAY_MS } from "../../server/platform/time/durations.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { allow, operatorOf, owner, use } from "./shop.ts";

const studioKey = await generateKeyPair("ES256");
const keySet = JSON.stringify({ keys: [await exportJWK(studioKey.publicKey)] });
const studio = createServer((_request, response) => response.end(keySet));

let server: TestServer;
let operator: Operator;
beforeAll(async () => {
  await once(studio.listen(0, "127.0.0.1"), "listening");
  const jwksUrl = `http://127.0.0.1:${(studio.address() as AddressInfo).port}/keys`;
  server = await startServer({ jwksUrl, jwtIssuer: "studio", jwtAudience: "game" });
  operator = operatorOf(server);
  await allow(server, { "ball-sort": { extraTube: 9 } });
});
afterAll(async () => {
  await server.stop();
  studio.close().closeAllConnections();
});

async function signIn(sub: string) {
  const iat = Math.floor(server.clock.now() / 1000);
  const claims = new SignJWT({ sub, iss: "studio", aud: "game", iat, exp: iat + 600 });
  return server.connect({
    token: await claims.setProtectedHeader({ alg: "ES256" }).sign(studioKey.privateKey),
  });
}
const ORDER = { key: "GPA.1234/5", booster: "extraTube", count: 3 };

test("a key grants once, however many requests bring it at once, and is audited once", async () => {
  const { player } = await server.connect();
  const grants = await Promise.all(Array.from({ length: 6 }, () => operator.grant(player.id, ORDER)));
  expect(grants.filter(({ repeated }) => !repeated)).toMatchObject([
    { ...ORDER, balance: 3, takenBack: null },
  ]);
  for (const change of [{ count: 4 }, { booster: "shuffle" }])
    await expect(operator.grant(player.id, { ...ORDER, ...change })).rejects.toMatchObject({
      code: "grant.key_reused",
    });
  expect(await operator.boosters(player.id)).toEqual({ extraTube: 3 });
  expect((await operator.audit({ player: player.id })).entries).toMatchObject([{ action: "boosters.grant" }]);
});

test("a grant that is not understood grants nothing, and says why", async () => {
  const { player, token } = await server.connect();
  const post = async (body, id = player.id, key = OPERATOR_KEY) =>
    (await server.http("POST", `/v1/admin/players/${id}/grants`, { token: key, body })).body.error;
  expect(await post({ ...ORDER, booster: "extratube" })).toMatchObject({
    code: "booster.unknown",
    message: expect.stringContaining("extraTube"),
  });
  for (const change of [
    { count: 0 },
    { count: -1 },
    { count: 1.5 },
    { count: 1e9 },
    { key: "" },
    { key: "a\0" },
  ])
    expect(await post({ ...ORDER, ...change })).toMatchObject({ code: "request.invalid" });
  expect(await post(ORDER, "nobody")).toMatchObject({ code: "account.not_found" });
  expect((await post(ORDER, player.id, token)).code).toBe("operator.refused");
  expect(await operator.boosters(player.id)).toEqual({});
});

test("a studio's user finds what was granted before their first visit, and either id reaches the same keys", async () => {
  const user = { userId: "auth0|Zoë/7" };
  await operator.grant(user, ORDER);
  const client = await signIn(user.userId);
  expect(await client.boosters.balances()).toEqual({ extraTube: 3 });
  expect(await operator.grant(client.player.id, ORDER)).toMatchObject({ repeated: true, balance: 3 });
  await (await client.play("ball-sort")).act(use("extraTube"));
  expect(await operator.boosters(user)).toEqual({ extraTube: 2 });
});

test("a chargeback takes back what is left, once, and its key stays used", async () => {
  const client = await server.connect();
  const { id } = client.player;
  await operator.grant(id, ORDER);
  const session = await client.play("ball-sort");
  await session.act(use("extraTube"));
  const replies = await Promise.all([1, 2, 3].map(() => operator.revokeGrant(id, ORDER.key)));
  expect(replies.filter(({ repeated }) => !repeated)).toMatchObject([{ count: 3, takenBack: 2, balance: 0 }]);
  expect(await operator.grant(id, ORDER)).toMatchObject({ repeated: true, takenBack: 2, balance: 0 });
  await expect(operator.revokeGrant(id, "another")).rejects.toMatchObject({ code: "grant.not_found" });

  const first = await client.boosters.history({ limit: 2 });
  const rest = await client.boosters.history({ cursor: first.next! });
  expect([...first.entries, ...rest.entries]).toMatchObject([
    { kind: "revocation", change: -2, key: ORDER.key },
    { kind: "spend", change: -1, sessionId: session.id },
    { kind: "grant", change: 3, key: ORDER.key },
  ]);
});

test.each(["guest", "studio"])(
  "the boosters of a %s account are exported, and erased with it",
  async (kind) => {
    const client = await (kind === "guest" ? server.connect() : signIn("leaver"));
    const key = `order of a ${kind}`;
    await operator.grant(client.player.id, { ...ORDER, key });
    expect((await client.account.export()).records).toMatchObject({
      booster_balances: [{ booster: "extraTube", count: 3 }],
      booster_entries: [{ kind: "grant", key }],
    });
    await client.account.delete();
    for (const table of ["booster_balances", "booster_entries"] as const) {
      const left = JSON.stringify(await server.db.selectFrom(table).selectAll().execute());
      for (const trace of [client.player.id, "leaver", key]) expect(left).not.toContain(trace);
    }
    await expect(operator.grant(client.player.id, ORDER)).rejects.toMatchObject({
      code: "account.not_found",
    });
  },
);

test("an idle guest who has been granted boosters is not expired", async () => {
  const [buyer, idler] = [await owner(server, { shuffle: 1 }), await owner(server, {})];
  await server.advance(800 * DAY_MS);
  await expect(operator.boosters(idler.player.id)).rejects.toMatchObject({ code: "account.not_found" });
  expect(await operator.boosters(buyer.player.id)).toEqual({ shuffle: 1 });
});
