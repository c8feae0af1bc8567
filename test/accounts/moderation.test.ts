import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, afterEach, beforeAll, expect, jest, test } from "@jest/globals";
import * as fc from "fast-check";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { isProfane } from "../../server/accounts/moderation/profanity.ts";
import { readingsOf } from "../../server/accounts/moderation/spelling.ts";
import { operatorOf } from "../admin/operator.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { OFFENSIVE, ORDINARY } from "./sample-names.ts";

const key = await generateKeyPair("ES256");
const keySet = JSON.stringify({ keys: [{ ...(await exportJWK(key.publicKey)), kid: "one" }] });
const studio = createServer((_request, response) => response.end(keySet));
const allowName = jest.fn();
const password = "correct horse";

let server: TestServer;
beforeAll(async () => {
  await once(studio.listen(0, "127.0.0.1"), "listening");
  server = await startServer({
    jwksUrl: `http://127.0.0.1:${(studio.address() as AddressInfo).port}/keys`,
    jwtIssuer: "studio",
    jwtAudience: "game",
    jwtNameClaim: "handle",
    jwtNameFinal: true,
    allowName,
  });
});
afterEach(() => void allowName.mockReset());
afterAll(async () => {
  await server.stop();
  studio.close().closeAllConnections();
});

async function arrive(sub: string, handle: string) {
  const iat = Math.floor(server.clock.now() / 1000);
  const token = await new SignJWT({ sub, handle, iss: "studio", aud: "game", iat, exp: iat + 120 })
    .setProtectedHeader({ alg: "ES256", kid: "one" })
    .sign(key.privateKey);
  return (await server.http("GET", "/v1/me", { token })).body;
}
const refusalOf = async (name: string) =>
  (await server.http("POST", "/v1/auth/guest", { body: { name } })).body.error?.code;
async function refusedOf(names: string[]) {
  const codes = await Promise.all(names.map(refusalOf));
  return names.filter((_, index) => codes[index] === "account.name_refused");
}
const GENERATED = /^\w+ \w+ \d{4}$/;
const profane = (name: string) => readingsOf(name).some(isProfane);

test("the built-in list refuses offensive names, disguised or not, and no ordinary one", () => {
  expect(ORDINARY.filter(profane)).toEqual([]);
  expect(OFFENSIVE.filter((name) => !profane(name))).toEqual([]);
});

test("an obscenity is refused whatever word stands beside it", () => {
  const neighbours = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom(...ORDINARY));
  fc.assert(
    fc.property(neighbours, neighbours, (before, after) => profane(`${before} shit ${after}`)),
    { seed: 1 },
  );
});

test.each(["Sh1t", "大坏蛋"])("%s is refused on every path, and keeps no studio's user out", async (name) => {
  await operatorOf(server).changeBlockedWords({ add: ["坏蛋"] });
  const refused = { code: "account.name_refused" };
  const { account } = await server.connect();
  expect(await refusalOf(name)).toBe(refused.code);
  await expect(account.rename(name)).rejects.toMatchObject(refused);
  await expect(account.claim({ name, password })).rejects.toMatchObject(refused);
  expect((await arrive(name, name)).name).toMatch(GENERATED);
  expect((await arrive(name, "Ann")).name).toBe("Ann");
  expect((await arrive(name, name)).name).toBe("Ann");
  expect((await arrive(name, "a".repeat(5000))).name).toBe("Ann");
});

test("the operator's word is a whole word, unless it is starred or Chinese, however either is typed", async () => {
  const operator = operatorOf(server);
  await operator.changeBlockedWords({ add: ["\ufeff Admin\r", "", "*casino*", "代练", "mod team", "🖕"] });
  const refused = ["ADMIN", "the_admin", "TheAdmin7", "adm1n", "a d m i n", "Ａｄｍｉｎ", "bestcasinos"];
  refused.push("专业代练", "代 * 练", "ModTeam", "hi🖕🏽");
  expect(await refusedOf([...refused, "Badminton", "Admina", "代表练习", "Team", "100%_"])).toEqual(refused);

  expect(await operator.changeBlockedWords({ add: ["ADMIN"], remove: ["casino", "unknown"] })).toMatchObject({
    added: 0,
    removed: 1,
  });
  expect(await refusalOf("bestcasinos")).toBeUndefined();
  const first = await operator.blockedWords({ limit: 1 });
  const second = await operator.blockedWords({ limit: 1, cursor: first.next! });
  expect([...first.words, ...second.words]).toEqual((await operator.blockedWords({ limit: 2 })).words);
  expect((await operator.blockedWords()).words.sort()).toEqual(["ADMIN", "mod team", "代练", "坏蛋", "🖕"]);
  await expect(operator.changeBlockedWords({ add: ["fine", "**"] })).rejects.toThrow("has no letter");
  expect(await refusalOf("fine")).toBeUndefined();
});

test("a locked name outlasts a rename and a claim, until it is unlocked", async () => {
  const operator = operatorOf(server);
  const { account, player } = await server.connect();
  expect(await operator.rename(player.id, "Polite", { lock: true })).toMatchObject({ nameLocked: true });
  await expect(account.rename("Rude")).rejects.toMatchObject({ code: "account.name_locked" });
  await account.claim({ name: "Rude", password });
  expect(await account.profile()).toMatchObject({ name: "Polite", claimedName: "Rude" });
  expect(await operator.rename(player.id, "Politer")).toMatchObject({ name: "Politer", nameLocked: true });
  expect(await operator.unlockName(player.id)).toMatchObject({ name: "Politer", nameLocked: false });
  expect(await account.rename("Rude")).toMatchObject({ name: "Rude" });
});

test("a locked name outlasts the studio's tokens", async () => {
  const { id } = await arrive("user", "Boor");
  await operatorOf(server).rename(id, "Calm", { lock: true });
  expect((await arrive("user", "Boor")).name).toBe("Calm");
  await operatorOf(server).unlockName(id);
  expect((await arrive("user", "Boor")).name).toBe("Boor");
});

test("an embedding app has the last word, either way", async () => {
  allowName.mockImplementation(async ({ name }) => ({ Bastard: true, Rival: false })[name]);
  expect(await refusedOf(["Bastard", " Rival ", "Shit", "Ann"])).toEqual([" Rival ", "Shit"]);
  expect(allowName).toHaveBeenCalledWith({
    name: "Bastard",
    source: "guest",
    playerId: null,
    offensive: true,
  });

  jest.spyOn(server.services.core.log, "error").mockImplementation(() => {});
  allowName.mockRejectedValue(new Error("The moderation service is away."));
  expect(await refusalOf("Ann")).toBe("server.error");
  expect((await arrive("unlucky", "Ann")).name).toMatch(GENERATED);
});
