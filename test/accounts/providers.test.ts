import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { studioNames } from "../../server/platform/database/migrations/015-studio-names.ts";
import { parseSettings } from "../../server/platform/settings.ts";
import { resign } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";

const GENERATED = /^[A-Z][a-z]+ [A-Z][a-z]+ \d{4}$/;

async function newKey(kid: string | undefined) {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

const published = { auth0: [await newKey("a")], google: [await newKey("g")] };
let fetches = 0;
const providers = createServer((request, response) => {
  fetches++;
  response.end(JSON.stringify({ keys: published[request.url.slice(1)].map(({ jwk }) => jwk) }));
});

let server;
/** Each issuer's keys are under its first name. */
const settingsFor = (...issuers: string[]) => ({
  jwksUrl: issuers
    .map((names) => `http://127.0.0.1:${providers.address().port}/${names.split("|")[0]}`)
    .join(", "),
  jwtIssuer: issuers.join(", "),
  jwtAudience: "web, ios",
  jwtNameClaim: undefined,
  jwtNameFinal: false,
});
const restart = (changes = {}) =>
  server.restart(0, { ...settingsFor("auth0", "google|google.com"), ...changes });

beforeAll(async () => {
  await once(providers.listen(0, "127.0.0.1"), "listening");
  server = await startServer(settingsFor("auth0", "google|google.com"));
});
afterAll(async () => {
  await server.stop();
  providers.close().closeAllConnections();
});

function jwt(claims, { kid, privateKey } = published[claims.iss?.split(".")[0] ?? "auth0"][0]) {
  const exp = Math.floor(server.clock.now() / 1000) + 600;
  return new SignJWT({ iss: "auth0", aud: "web", exp, ...claims })
    .setProtectedHeader({ alg: "ES256", kid })
    .sign(privateKey);
}
const me = async (...args) => (await server.http("GET", "/v1/me", { token: await jwt(...args) })).body;

test("no claim becomes a public name by default", async () => {
  const address = "jane.doe1987@example.com";
  const claims = {
    name: address,
    email: address,
    nickname: "jane.doe1987",
    preferred_username: "jane.doe1987",
  };
  const client = await server.connect({ token: await jwt({ sub: "jane", ...claims }) });
  await resign(await client.play("ball-sort", { mode: "ranked" }));
  expect((await client.leaderboard("ball-sort")).entries).toMatchObject([
    { name: expect.stringMatching(GENERATED) },
  ]);
});

test("any of the audiences will do, or the client's id in a token that has no audience", async () => {
  const { id } = await me({ sub: "ann" });
  for (const claims of [{ aud: "ios" }, { aud: ["other", "web"] }, { aud: undefined, client_id: "ios" }])
    expect((await me({ sub: "ann", ...claims })).id).toBe(id);
  for (const claims of [
    { aud: undefined },
    { aud: [] },
    { aud: "other", client_id: "web" },
    { aud: undefined, client_id: "other" },
  ])
    expect((await me({ sub: "ann", ...claims })).error.code).toBe("auth.invalid");
});

test("an issuer cannot sign for another, or name another's user", async () => {
  expect((await me({ sub: "ann" }, published.google[0])).error.code).toBe("auth.invalid");
  expect((await me({ sub: "google#ann" })).error.code).toBe("auth.invalid");
});

test("a new key works at once, with or without an id of its own", async () => {
  for (const kid of ["b", undefined]) {
    await me({ sub: "ann" });
    published.auth0 = [await newKey(kid)];
    expect((await me({ sub: "ann" })).kind).toBe("studio");
  }
});

test("a crowd of tokens with unknown keys shares its fetches", async () => {
  const forged = await newKey("forged");
  const before = fetches;
  const replies = await Promise.all(
    Array.from({ length: 30 }, (_, n) => me({ sub: `${n}`, iss: "google" }, forged)),
  );
  expect(new Set(replies.map(({ error }) => error.code))).toEqual(new Set(["auth.invalid"]));
  expect(fetches - before).toBeLessThan(6);
});

test("each issuer keeps its own users, however the list is changed", async () => {
  const idAt = async (iss: string) => (await me({ sub: "7", iss })).id;
  const [atAuth0, atGoogle] = [await idAt("auth0"), await idAt("google")];
  expect(atGoogle).not.toBe(atAuth0);
  expect(await idAt("google.com")).toBe(atGoogle);
  await restart(settingsFor("google", "auth0|auth0.example"));
  expect([await idAt("auth0"), await idAt("auth0.example"), await idAt("google")]).toEqual([
    atAuth0,
    atAuth0,
    atGoogle,
  ]);
  await restart(settingsFor("google"));
  expect(await idAt("google")).toBe(atGoogle);
});

test("a final name follows the studio's claim, and the player cannot change it", async () => {
  await restart({ jwtNameClaim: "https://studio.example/handle", jwtNameFinal: true });
  const as = (handle) => ({ sub: "final", "https://studio.example/handle": handle });
  const { account } = await server.connect({ token: await jwt(as("First")) });
  await expect(account.rename("Mine")).rejects.toMatchObject({ code: "account.name_final" });
  expect((await me(as("Second"))).name).toBe("Second");
  for (const unusable of ["\u202e", undefined]) expect((await me(as(unusable))).name).toBe("Second");
  expect((await (await server.connect()).account.rename("Guest")).name).toBe("Guest");
});

test("names that the first release took from a claim go, and chosen ones stay", async () => {
  await restart();
  const stored = { dormant: "jo@example.com", legal: "Jane Doe", chosen: "Card Shark", wanted: "Ace" };
  const ids = {};
  for (const [sub, name] of Object.entries(stored))
    ids[sub] = (await (await server.connect({ token: await jwt({ sub }) })).account.rename(name)).id;
  await server.db.schema.alterTable("players").dropColumn("name_unchecked").execute();
  await studioNames(server.db);

  expect((await server.services.accounts.find(ids.dormant)).name).toMatch(/^Player \S{8}$/);
  expect((await me({ sub: "chosen", name: "John Doe" })).name).toBe("Card Shark");
  const { account, player } = await server.connect({ token: await jwt({ sub: "legal", name: "Jane Doe" }) });
  expect(player).toMatchObject({ id: ids.legal, name: expect.stringMatching(GENERATED) });
  await account.rename("Jane Doe");
  expect((await me({ sub: "legal", name: "Jane Doe" })).name).toBe("Jane Doe");
  await restart({ jwtNameClaim: "nickname" });
  expect((await me({ sub: "wanted", nickname: "Ace" })).name).toBe("Ace");
});

test.each([
  [{ jwtIssuer: "a, b, c" }, /FAIRDEAL_JWKS_URL: expected one URL/],
  [{ jwtNameFinal: true }, /FAIRDEAL_JWT_NAME_CLAIM: needed/],
])("the settings %j are refused with the reason", (changes, reason) => {
  expect(() => parseSettings({ ...settingsFor("auth0", "google"), ...changes })).toThrow(reason);
});
