import { scryptSync } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { Passwords } from "../../server/accounts/passwords.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

const password = "correct horse";
let server: TestServer;
beforeAll(async () => void (server = await startServer({ addressLimits: true, trustProxy: ["1"] })));
afterAll(() => server.stop());

/** The addresses are only text in a header, from the ranges kept for documentation. */
const post = (path: string, from: string, body: object, token?: string) =>
  server.http("POST", path, { body, token, headers: { "x-forwarded-for": from } });
const signIn = (from: string, name: string, given: string) =>
  post("/v1/auth/sign-in", from, { name, password: given });
const cheapHash = (salt: string) =>
  `scrypt$16$1$1$${salt}$${scryptSync(password, salt, 32, { N: 16, r: 1, p: 1 }).toString("base64url")}`;

/** How many of the requests got each status. */
async function statuses(count: number, send: (index: number) => Promise<{ status: number }>) {
  const counts: Record<number, number> = {};
  for (let start = 0; start < count; start += 20) {
    const replies = await Promise.all(
      Array.from({ length: Math.min(20, count - start) }, (_, index) => send(start + index)),
    );
    for (const { status } of replies) counts[status] = (counts[status] ?? 0) + 1;
  }
  return counts;
}

/** With a cheap hash, so that many tries are quick. */
async function claim(from: string, name: string) {
  const { token, player } = (await post("/v1/auth/guest", from, {})).body;
  const { recoveryCode } = (await post("/v1/me/claim", from, { name, password }, token)).body;
  await server.db
    .updateTable("players")
    .set({ password_hash: cheapHash(name) })
    .where("id", "=", player.id)
    .execute();
  return recoveryCode;
}

async function sourceOf(from: string) {
  const { player } = (await post("/v1/auth/guest", from, {})).body;
  return (
    await server.db
      .selectFrom("players")
      .select("source")
      .where("id", "=", player.id)
      .executeTakeFirstOrThrow()
  ).source;
}

test("a school of 1,000 on one IPv6 network can all be guests, and one more waits", async () => {
  const guest = (from: string) => post("/v1/auth/guest", from, {});
  expect(await statuses(1000, (index) => guest(`2001:db8:0:${index % 99}::${index}`))).toEqual({ 200: 1000 });
  // What a client puts before the proxy's own entry does not count.
  const refused = await guest("198.51.100.9, 2001:DB8:0:ff::1");
  expect(refused.body.error.code).toBe("rate.limited");
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await guest("2001:db8:0:100::1")).status).toBe(200);
});

test("one address can try only so many names", async () => {
  expect(await statuses(1001, (index) => signIn("192.0.2.50", `name ${index}`, password))).toEqual({
    403: 1000,
    429: 1,
  });
});

test("a stranger who guesses at a password locks out only their own address", async () => {
  await claim("192.0.2.1", "Ann");
  expect(await statuses(60, (index) => signIn("203.0.113.1", index % 2 ? "ANN" : "ann", "a guess"))).toEqual({
    403: 10,
    429: 50,
  });
  expect((await signIn("203.0.113.1", "Ann", password)).status).toBe(429);
  expect((await signIn("198.51.100.1", "Ann", password)).status).toBe(200);
});

test("right passwords use up no tries, even side by side, and earn a guesser none", async () => {
  await claim("192.0.2.3", "Cat");
  expect(await statuses(60, () => signIn("203.0.113.2", "Cat", password))).toEqual({ 200: 60 });
  expect(await statuses(60, (index) => signIn(`198.51.100.${index}`, "Cat", password))).toEqual({ 200: 60 });
  expect(await statuses(11, () => signIn("203.0.113.2", "Cat", "a guess"))).toEqual({ 403: 10, 429: 1 });
});

test("guessing from many addresses is bounded, and the owner still gets in from home or by recovery", async () => {
  const recoveryCode = await claim("192.0.2.2", "Bob");
  expect(await statuses(60, (index) => signIn(`203.0.113.${index}`, "Bob", "a guess"))).toEqual({
    403: 50,
    429: 10,
  });
  expect((await signIn("192.0.2.2", "Bob", password)).status).toBe(200);
  expect(
    (await post("/v1/auth/recover", "198.51.100.2", { name: "Bob", recoveryCode, newPassword: password }))
      .status,
  ).toBe(200);
  expect((await signIn("198.51.100.3", "Bob", password)).status).toBe(200);
});

test("past its queue of passwords to hash, the server says to try again", async () => {
  const passwords = new Passwords();
  const tries = await Promise.all(
    Array.from({ length: 50 }, () =>
      passwords.matches(password, cheapHash("salt")).catch((error) => error.status),
    ),
  );
  expect(tries).toEqual([...Array(48).fill(true), 503, 503]);
  expect(await passwords.matches(password, cheapHash("salt"))).toBe(true);
});

test("an account's source tells addresses apart without holding them", async () => {
  const source = await sourceOf("192.0.2.7");
  expect(source).toMatch(/^[\w-]{43}$/);
  expect(await sourceOf("::ffff:192.0.2.7")).toBe(source);
  expect(await sourceOf("192.0.2.8")).not.toBe(source);
});

test("without a trusted proxy, X-Forwarded-For is ignored", async () => {
  await server.stop();
  server = await startServer();
  expect(await sourceOf("192.0.2.7")).toBe(await sourceOf("192.0.2.8"));
});
