import { join } from "node:path";
import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { pino } from "pino";
import { backUp, restore } from "../../server/operator/backup/backup.ts";
import { Deliveries } from "../../server/operator/webhooks/deliveries.ts";
import { operatorOf } from "../admin/operator.ts";
import { connectMany, MINUTE, play, startAt } from "../boards/still-server.ts";
import { resign } from "../harness/play.ts";
import { TestServer } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";
import { duel } from "../matches/contests.ts";
import { startReceiver } from "./receiver.ts";

let server, operator, receiver, log: string;
beforeEach(async () => {
  log = "";
  const logger = pino({ level: "debug" }, { write: (line) => void (log += line) });
  server = await startAt("2030-05-15T12:00Z", { logger });
  operator = operatorOf(server);
  receiver = await startReceiver();
});
afterEach(async () => {
  jest.restoreAllMocks();
  await server.stop();
  receiver.stop();
});

/** The ids of some new results, in order. */
async function results(count: number) {
  const ids = [];
  for (const client of await connectMany(server, count)) ids.push((await play(server, client, "resign")).id);
  return ids;
}

const sessionsIn = (messages) => messages.map(({ data }) => data.sessionId);

/** The webhook, once no node has it and it is as described. */
function stateOnce(reached) {
  return until(async () => {
    await server.advance(0);
    const { sender } = await server.db.selectFrom("webhooks").select("sender").executeTakeFirst();
    const [webhook] = await operator.webhooks.list();
    return sender === null && reached(webhook) && webhook;
  });
}
const caughtUp = () => stateOnce(({ behind }) => behind === 0);
const failed = (times: number) =>
  stateOnce(({ failures, retryAt }) => failures === times && retryAt !== null);

test("a webhook is sent the feed's items from now on, signed and in the feed's order", async () => {
  await results(1);
  const { cursor } = await receiver.subscribe(operator, { include: ["duel"] });
  const sessions = await duel(server, ...(await connectMany(server, 2)));
  for (const session of sessions) await resign(session);
  await caughtUp();
  await operator.voidResult(sessions[0].id);
  expect(await caughtUp()).toMatchObject({
    state: "working",
    deliveredAt: server.clock.now(),
    problem: null,
  });

  const { messages } = receiver;
  expect(messages.map(({ type }) => type).join(" ")).toBe(
    "result.accepted result.accepted duel.decided duel.decided result.void duel.withdrawn duel.withdrawn",
  );
  const page = await operator.results({ cursor, include: ["duel"] });
  const items = [...page.results, ...page.outcomes].sort((a, b) => a.entry - b.entry);
  // The feed no longer has the receipt of the result that is void.
  expect(messages.map(({ data }) => data)).toEqual(
    items.with(0, { ...items[0], receipt: expect.any(String) }),
  );
  expect(new Set(messages.map(({ id }) => id)).size).toBe(7);
  expect(Date.parse(messages[0].timestamp)).toBe(items[0].recordedAt);
});

test("one that asks only for outcomes gets no result, and a removed one gets nothing", async () => {
  const { id } = await receiver.subscribe(operator, { results: false, include: ["duel"] });
  for (const session of await duel(server, ...(await connectMany(server, 2)))) await resign(session);
  await caughtUp();
  expect(receiver.messages.map(({ type }) => type)).toEqual(["duel.decided", "duel.decided"]);
  await operator.webhooks.delete(id);
  expect(await operator.webhooks.list()).toEqual([]);
  await expect(operator.webhooks.resume(id)).rejects.toMatchObject({ code: "webhook.not_found" });
});

test("a message that fails is tried again under its id, ever less often, across a restart, and none passes it", async () => {
  receiver.answer = (response) => response.writeHead(500).end("a secret of the receiver's");
  const { secret } = await receiver.subscribe(operator, { path: "/?token=hush" });
  const [first, second] = await results(2);
  const waits = [];
  for (let times = 1; times <= 10; times++) {
    const { retryAt } = await failed(times);
    waits.push((retryAt - server.clock.now()) / 1000);
    await server.advance(retryAt - server.clock.now() - 1);
    expect(receiver.messages).toHaveLength(times);
    if (times < 10) server.clock.advance(1);
  }
  expect(waits).toEqual([2, 4, 8, 16, 32, 64, 128, 256, 512, 600]);
  expect(await failed(10)).toMatchObject({
    state: "failing",
    behind: 2,
    problem: "The receiver answered 500.",
  });
  expect((await operator.figures()).warnings).toMatchObject([{ code: "webhook.failing" }]);

  receiver.answer = (response) => response.writeHead(204).end();
  await server.restart(1);
  expect(await caughtUp()).toMatchObject({ state: "working", failures: 0 });
  expect(sessionsIn(receiver.messages)).toEqual([...Array(11).fill(first), second]);
  expect(new Set(receiver.messages.map(({ id }) => id)).size).toBe(2);

  const told = log + JSON.stringify(await operator.audit());
  expect(told).toContain("The receiver answered 500.");
  for (const hidden of [secret.slice("whsec_".length), "hush", "a secret of"])
    expect(told).not.toContain(hidden);
  expect(JSON.stringify(await operator.webhooks.list())).not.toContain(secret);
});

test.each([
  [
    "a redirect",
    (response) => response.writeHead(307, { location: "/elsewhere" }).end(),
    /307.*not followed/,
    2,
  ],
  ["a broken connection", (response) => response.destroy(), /could not be reached/, 2],
  ["a request to wait", (response) => response.writeHead(429, { "retry-after": "90" }).end(), /429/, 90],
])("%s is a failure", async (_name, answer, problem, seconds) => {
  receiver.answer = answer;
  await receiver.subscribe(operator);
  await results(1);
  expect(await failed(1)).toMatchObject({
    problem: expect.stringMatching(problem),
    retryAt: server.clock.now() + seconds * 1000,
  });
  expect(receiver.messages).toMatchObject([{ path: "/" }]);
});

test("a receiver that never answers holds up no other, and times out", async () => {
  const timeout = new AbortController();
  const timeouts = jest.spyOn(AbortSignal, "timeout").mockReturnValueOnce(timeout.signal);
  receiver.answer = () => {};
  await receiver.subscribe(operator);
  await results(1);
  await server.advance(1);
  await receiver.got(1);
  expect(timeouts.mock.calls).toEqual([[15_000]]);

  const other = await startReceiver();
  await other.subscribe(operator, { cursor: "0" });
  await other.got(1).finally(other.stop);
  timeout.abort();
  await until(async () => (await operator.webhooks.list())[0].problem === "No answer came in 15 seconds.");
});

test("410 pauses it until it is resumed, and a cursor skips a message or repeats some", async () => {
  receiver.answer = (response) => response.writeHead(410).end();
  const { id } = await receiver.subscribe(operator);
  const [first, second] = await results(2);
  await stateOnce(({ state }) => state === "paused");
  await server.advance(60 * MINUTE);
  receiver.answer = (response) => response.end();
  await operator.webhooks.resume(id, { cursor: String(receiver.messages[0].data.entry) });
  await caughtUp();
  await operator.webhooks.resume(id, { cursor: "0" });
  await caughtUp();
  expect(sessionsIn(receiver.messages)).toEqual([first, second, first, second]);
});

test("of several nodes one sends at a time, and another goes on where it stopped or died", async () => {
  const ids = await results(3);
  const waiting = [];
  receiver.answer = (response) => waiting.push(response);
  const looks = [];
  const jobs = { add: ({ run }) => looks.push(run) };
  const nodes = [1, 2, 3].map(() => new Deliveries({ ...server.services.core, jobs }));
  const allLook = () => Promise.all(looks.map((look) => look()));
  await receiver.subscribe(operator, { cursor: "0" });
  await allLook();
  await receiver.got(1);
  await server.advance(44_000);
  await allLook();
  waiting[0].end();
  expect(sessionsIn(await receiver.got(2))).toEqual(ids.slice(0, 2));

  // Its sender is as good as dead, and must not go on when it wakes.
  await server.advance(45_000);
  await allLook();
  await receiver.got(3);
  receiver.answer = (response) => response.end();
  for (const response of waiting.slice(1)) response.end();
  await caughtUp();
  await Promise.all(nodes.map((node) => node.close()));
  expect(sessionsIn(receiver.messages)).toEqual([ids[0], ids[1], ids[1], ids[2]]);
});

test("a shutdown does not wait for a receiver, and the message is sent again", async () => {
  receiver.answer = () => {};
  await receiver.subscribe(operator);
  const [id] = await results(1);
  await receiver.got(1);
  receiver.answer = (response) => response.end();
  await server.restart();
  await caughtUp();
  expect(sessionsIn(receiver.messages)).toEqual([id, id]);
});

test("a faulty webhook is refused with its cause", async () => {
  const url = receiver.url;
  for (const [body, cause] of [
    [{ url: "127.0.0.1/hook" }, "url: expected an address"],
    [{ url: url.replace("http", "ftp") }, "url: expected an address"],
    [{ url: url.replace("//", "//ann:pw@") }, "leave out the name and password"],
    [{ url, include: ["duels"] }, "include"],
    [{ url, results: false }, "at least one kind"],
    [{ url, cursor: "7" }, "the feed ends at 0"],
  ])
    await expect(operator.webhooks.create(body)).rejects.toThrow(cause);
  for (let count = 0; count < 10; count++) await operator.webhooks.create({ url: ` ${url}/${count} ` });
  await expect(operator.webhooks.create({ url })).rejects.toMatchObject({ code: "operator.too_many" });
});

test("however often a backup is restored, no id or number is used again and no cursor skips a result", async () => {
  const { clock } = server;
  async function moveTo(storage) {
    await server.stop();
    clock.advance(MINUTE);
    server = new TestServer(storage, { clock });
    await server.start();
    operator = operatorOf(server);
  }
  await moveTo(await emptyStorage(""));
  const { id } = await receiver.subscribe(operator);
  await results(1);
  await caughtUp();
  const folder = await emptyStorage("");
  const file = join(folder.data, "backup");
  backUp(server.storage.data, file);
  await results(2);
  await caughtUp();
  let cursor = (await operator.results()).next;

  for (const _ of [1, 2]) {
    const storage = await emptyStorage("");
    restore(file, storage.data);
    await moveTo(storage);
    const fresh = await results(3);
    const page = await operator.results({ cursor });
    expect(page.results.map(({ sessionId }) => sessionId)).toEqual(fresh);
    cursor = page.next;
    expect((await operator.results({ cursor })).results).toEqual([]);
    expect((await operator.results()).results.map(({ entry }) => entry)).toEqual([
      1,
      ...page.results.map(({ entry }) => entry),
    ]);

    expect(await stateOnce(() => true)).toMatchObject({ state: "paused", behind: 3 });
    await operator.webhooks.resume(id);
    await caughtUp();
  }
  const entries = receiver.messages.map(({ data }) => data.entry);
  expect(entries).toEqual([...new Set(entries)].sort((a, b) => a - b));
  expect(new Set(receiver.messages.map((message) => message.id)).size).toBe(9);
  await operator.webhooks.resume(id, { cursor: "0" });
  expect((await receiver.got(10))[9].id).toBe(receiver.messages[0].id);
  await folder.remove();
});
