import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, jest, test } from "@jest/globals";
import { operatorOf } from "./admin/operator.ts";
import { OPERATOR_KEY, startServer } from "./harness/server.ts";
import type { TestServer } from "./harness/server.ts";

const password = "correct horse";
const newPassword = "a newer secret";
const cup = { name: "Cup", game: "ball-sort", rounds: 1 };
const endsAt = Date.parse("2099-01-01T00:00Z");

let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterEach(() => void jest.restoreAllMocks());
afterAll(() => server.stop());

const keyed =
  (method: string, path: string, token?: string, body?: object, key: string = randomUUID()) =>
  () =>
    server.http(method, path, { token, body, headers: { "idempotency-key": key } });
const rowsIn = async (table) => (await server.db.selectFrom(table).selectAll().execute()).length;

/** Sends two copies side by side and a third afterwards, and gives the reply that all must get. */
async function thrice(...request: Parameters<typeof keyed>) {
  const send = keyed(...request);
  const replies = [...(await Promise.all([send(), send()])), await send()];
  expect(replies.map(({ status, text }) => [status, text])).toEqual(Array(3).fill([200, replies[0].text]));
  return replies[0].body;
}

/** The server does what the next requests ask, and its replies never arrive. */
function loseReplies(count: number) {
  const realFetch = fetch;
  return jest.spyOn(globalThis, "fetch").mockImplementation(async (url, init) => {
    const reply = await realFetch(url, init);
    if (count-- > 0) throw new TypeError("fetch failed");
    return reply;
  });
}

test("each step of an account's life is done once, and no secret of it is stored in the clear", async () => {
  const before = await rowsIn("players");
  const guest = await thrice("POST", "/v1/auth/guest");
  expect(await rowsIn("players")).toBe(before + 1);
  const claimed = await thrice("POST", "/v1/me/claim", guest.token, { name: "Ann", password });
  const { recoveryCode } = await thrice("POST", "/v1/me/recovery-code", claimed.token, { password });
  const changed = await thrice("POST", "/v1/me/password", claimed.token, { password, newPassword });
  const signedOut = await thrice("POST", "/v1/me/sign-out-everywhere", changed.token);
  expect((await server.http("GET", "/v1/me", signedOut)).status).toBe(200);
  const recovered = await thrice("POST", "/v1/auth/recover", undefined, {
    name: "Ann",
    recoveryCode,
    newPassword,
  });
  await thrice("DELETE", "/v1/me", recovered.token, { password: newPassword });

  const kept = await server.db.selectFrom("kept_replies").selectAll().execute();
  const readable = kept
    .map(({ id, sealed }) => `${id} ${sealed} ${Buffer.from(sealed, "base64").toString()}`)
    .join();
  for (const secret of [password, recoveryCode, recovered.recoveryCode, recovered.token, guest.player.id])
    expect(readable).not.toContain(secret);
});

test.each([
  ["/v1/matches", "matches", { game: "ball-sort" }],
  ["/v1/admin/tournaments", "tournaments", { ...cup, endsAt }],
  ["/v1/admin/tournaments/schedules", "tournament_schedules", { ...cup, pattern: "0 18 * * 5" }],
  ["/v1/admin/keys/rotate", "signing_keys", undefined],
])("a repeat of POST %s adds nothing to %s", async (path, table, body) => {
  const token = path.includes("admin") ? OPERATOR_KEY : (await server.connect()).token;
  const before = await rowsIn(table);
  await thrice("POST", path, token, body);
  expect(await rowsIn(table)).toBe(before + 1);
});

test("a key gives its reply to nobody with another token, nor for another body", async () => {
  const key = randomUUID();
  const [ann, bob] = [await server.connect(), await server.connect()];
  const open = async ({ token }, capacity) =>
    (await keyed("POST", "/v1/matches", token, { game: "ball-sort", capacity }, key)()).body.id;
  expect(new Set([await open(ann, 2), await open(bob, 2), await open(ann, 3)]).size).toBe(3);
});

test("a key too short to be random is refused", async () => {
  expect((await keyed("POST", "/v1/auth/guest", undefined, {}, "1")()).body.error.code).toBe(
    "request.invalid",
  );
});

test("a refusal is not kept, so the same request can succeed later", async () => {
  const owner = await server.connect();
  await owner.account.claim({ name: "Taken", password });
  const claim = keyed("POST", "/v1/me/claim", (await server.connect()).token, { name: "Taken", password });
  expect((await claim()).body.error.code).toBe("account.name_taken");
  await owner.account.delete({ password });
  expect((await claim()).status).toBe(200);
});

test("the SDK rides out a lost reply by itself, and two calls still make two things", async () => {
  const before = await rowsIn("tournaments");
  loseReplies(1);
  const create = () => operatorOf(server).createTournament({ ...cup, endsAt });
  expect((await create()).id).not.toBe((await create()).id);
  expect(await rowsIn("tournaments")).toBe(before + 2);
});

test("a call that is made again after it went unanswered gets the first one's reply", async () => {
  const { recoveryCode } = await (await server.connect()).account.claim({ name: "Cut off", password });
  const options = { recover: { name: "Cut off", recoveryCode, newPassword }, patienceMs: 0 };
  loseReplies(1);
  await expect(server.connect(options)).rejects.toMatchObject({ code: "network.unreachable" });
  expect((await server.connect(options)).account.recoveryCode).toMatch(/^[\w-]{23}$/);
  await expect(server.connect(options)).rejects.toMatchObject({ code: "auth.wrong_recovery_code" });
});

test("a reply is kept over a restart, and forgotten after a day", async () => {
  const guest = keyed("POST", "/v1/auth/guest");
  const { text } = await guest();
  await server.restart(23 * 3_600_000);
  await server.advance(0);
  expect((await guest()).text).toBe(text);
  await server.advance(2 * 3_600_000);
  expect(await rowsIn("kept_replies")).toBe(0);
});
