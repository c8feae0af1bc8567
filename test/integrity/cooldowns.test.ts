import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { isWalkout } from "../../server/fair-play/effort.ts";
import { START_LIMIT } from "../../server/play/sessions/routes.ts";
import { StillClock } from "../harness/clock.ts";
import { playLine, resign, winningLine } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { GAME, guests, queue } from "../matches/contests.ts";

const MINUTE = 60_000;

let server: TestServer;
beforeAll(
  async () =>
    void (server = await startServer({ clock: new StillClock(), addressLimits: true, trustProxy: ["1"] })),
);
afterAll(() => server.stop());

const ranked = (client) => client.play(GAME, { mode: "ranked" });
const refusal = (client, mode = "ranked") =>
  client.play(GAME, { mode }).then(
    () => null,
    (error) => error,
  );

async function resignEarly(client, count: number) {
  for (let games = 0; games < count; games++) await resign(await ranked(client));
}

/** As after far more walkouts than are free, with the last cooldown served. */
async function onLastWarning(client) {
  const row = { player_id: client.player.id, clear_at: server.clock.now() + 600 * MINUTE, barred_until: 0 };
  await server.db.insertInto("walkouts").values(row).execute();
}

test("the thirteenth early resignation earns a cooldown, which grows, outlasts a restart and is forgiven in time", async () => {
  const client = await server.connect();
  await resignEarly(client, 13);
  const first = await refusal(client);
  expect(first).toMatchObject({ code: "play.cooldown", status: 403 });
  expect(first.retryAfterMs).toBeLessThanOrEqual(30_000);

  await server.advance(first.retryAfterMs);
  await resignEarly(client, 1);
  await server.restart();
  expect((await refusal(client)).retryAfterMs).toBeGreaterThan(30_000);

  await server.advance(120 * MINUTE);
  await resignEarly(client, 2);
});

test("abandoning counts, and bars ranked games and duels but not practice, the daily or friends", async () => {
  const client = await server.connect();
  await onLastWarning(client);
  const session = await ranked(client);
  await playLine(server, session, (await winningLine(server, session)).slice(0, 12));
  await server.advance(5 * MINUTE);
  expect(await session.finished).toMatchObject({ reason: "timeout" });
  for (const mode of ["ranked", "duel", "async-duel"])
    expect(await refusal(client, mode)).toMatchObject({ code: "play.cooldown" });
  await (await client.matches.create(GAME)).leave();
  for (const mode of ["practice", "daily"]) expect(await refusal(client, mode)).toBeNull();
});

test("a game that runs out of time after an outage does not count", async () => {
  const client = await server.connect();
  await onLastWarning(client);
  const session = await ranked(client);
  await server.restart(20 * MINUTE);
  await server.advance(0);
  expect(await session.finished).toMatchObject({ reason: "timeout" });
  expect(await refusal(client)).toBeNull();
});

test("resigning after a real try does not count, nor does leaving practice", async () => {
  const client = await server.connect();
  await onLastWarning(client);
  const session = await ranked(client);
  await playLine(server, session, (await winningLine(server, session)).slice(0, 12), 3000);
  await resign(session);
  await resign(await client.play(GAME));
  expect(await refusal(client)).toBeNull();
});

test("losing on the table with too few moves to be a try counts, however slowly", async () => {
  const client = await server.connect();
  await onLastWarning(client);
  const session = await client.play("pick-and-match", { mode: "ranked" });
  const inTray = ({ itemId }) => {
    const { color, shape } = session.view.items.find(({ id }) => id === itemId);
    return session.view.tray.filter((item) => item.color === color && item.shape === shape).length;
  };
  while (session.legalActions().length > 0) {
    server.clock.advance(4000);
    await session.act(session.legalActions().toSorted((a, b) => inTray(a) - inTray(b))[0]);
  }
  expect(await session.finished).toMatchObject({ reason: "tray_full", moves: 7 });
  expect(await refusal(client)).toMatchObject({ code: "play.cooldown" });
});

test.each([
  ["lost", "deadlock", 9, 60_000, true],
  ["lost", "tray_full", 10, 3000, true],
  ["lost", "tray_full", 10, 15_000, false],
  ["won", "board_cleared", 9, 3000, false],
] as const)(
  "%s by %s in %d moves and %d ms is a walkout: %s",
  (outcome, reason, moves, elapsed_ms, counts) => {
    expect(isWalkout({ outcome, reason, moves, elapsed_ms })).toBe(counts);
  },
);

test("a no-show counts against the one who stayed away", async () => {
  const [present, absent] = await guests(server, 2);
  for (const client of [present, absent]) await onLastWarning(client);
  const queued = [queue(present), queue(absent)];
  const [match] = await Promise.all(queued.map(({ paired }) => paired()));
  await absent.close();
  await until(async () => {
    await server.advance(1000);
    return (await match.refresh()).phase === "cancelled";
  });
  const { sessions } = server.services;
  await expect(sessions.assertMayCompete(absent.player.id, "duel")).rejects.toMatchObject({
    code: "play.cooldown",
  });
  await expect(sessions.assertMayCompete(present.player.id, "duel")).resolves.toBeUndefined();
  await queued[0].cancel();
});

test("session starts are limited per IPv6 network, behind a proxy, with room for a school", async () => {
  const { token } = await server.connect();
  const start = (from: string) =>
    server.http("POST", "/v1/sessions", {
      token,
      body: { game: "none" },
      headers: { "x-forwarded-for": from },
    });
  const statuses = new Set();
  for (let sent = 0; sent < START_LIMIT.points; sent += 50) {
    const replies = await Promise.all(
      Array.from({ length: 50 }, (_, pupil) => start(`2001:db8::${pupil + 1}`)),
    );
    for (const { status } of replies) statuses.add(status);
  }
  expect([...statuses]).toEqual([404]);
  expect((await start("2001:db8::ffff")).body.error.code).toBe("rate.limited");
  expect((await start("2001:db8:1::1")).status).toBe(404);
});
