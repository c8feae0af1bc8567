import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { sql } from "kysely";
import { StillClock } from "../harness/clock.ts";
import { resign, win } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { correct, guests, playAsync, ratingOf, replayStatus, setRating } from "./contests.ts";

const DAY = 86_400_000;

let server: TestServer;
beforeEach(async () => void (server = await startServer({ clock: new StillClock() })));
afterEach(() => server.stop());

test("the next player gets a deal of their own, and learns nothing of the first until they finish", async () => {
  const first = await server.connect({ name: "Early Bird" });
  const opening = await playAsync(first);
  const result = await win(server, opening);
  expect(result.seed).toBeNull();
  expect(await opening.match!.refresh()).toMatchObject({ phase: "waiting" });

  const proxy = await startProxy(server.url);
  const second = await connect(proxy.url);
  try {
    const answer = await playAsync(second);
    expect(answer.match!.id).toBe(opening.match!.id);
    expect(answer.info.commitment).not.toBe(opening.info.commitment);
    expect(answer.info.difficulty).toBe(opening.info.difficulty);
    expect(await answer.match!.refresh()).toMatchObject({ phase: "playing", players: [{ result: null }] });
    await second.matches.list();
    await second.leaderboard("ball-sort");
    await second.ratings.board("ball-sort");
    const heard = Buffer.concat(proxy.received).toString();
    for (const secret of [first.player.id, "Early Bird", opening.id, `:${result.score},`])
      expect(heard).not.toContain(secret);
    expect(await replayStatus(server, opening)).toBe(409);

    await resign(answer);
    expect([await ratingOf(first), await ratingOf(second)]).toEqual([1662, 1338]);
    expect(await replayStatus(server, opening)).toBe(200);
    await answer.match!.ended();
    expect(answer.rivals).toMatchObject([{ name: "Early Bird", score: result.score, rank: 1 }]);
  } finally {
    await second.close();
    await proxy.close();
  }
});

test("the duel waits for its first player too, if the second finishes sooner", async () => {
  const [a, b] = await guests(server, 2);
  const opening = await playAsync(a);
  const answer = await playAsync(b);
  await win(server, answer);
  expect(await opening.match!.refresh()).toMatchObject({
    phase: "playing",
    players: [{ playerId: a.player.id }],
  });
  expect(await replayStatus(server, answer)).toBe(409);
  await resign(opening);
  expect(await ratingOf(b)).toBe(1662);
});

test("players who start at the same moment are paired off, two to a match", async () => {
  const sessions = await Promise.all((await guests(server, 6)).map(playAsync));
  const matches = Map.groupBy(sessions, ({ info }) => info.contestId);
  expect([...matches.values()].map(({ length }) => length)).toEqual([2, 2, 2]);
});

test("a player meets the nearest rating, at first within 400, and never themselves", async () => {
  const [low, high, seeker, far] = await guests(server, 4);
  await setRating(server, low, 1200);
  await setRating(server, high, 1700);
  await setRating(server, far, 2101);
  const entries = [];
  for (const client of [low, high, high, far]) {
    const session = await playAsync(client);
    await resign(session);
    entries.push(session.match!.id);
  }
  expect(new Set(entries).size).toBe(4);
  const met = [];
  for (let turn = 0; turn < 3; turn++) {
    const session = await playAsync(seeker);
    met.push(session.match!.id);
    await resign(session);
    await server.db
      .updateTable("ratings")
      .set({ rating: 1500 })
      .where("player_id", "=", seeker.player.id)
      .execute();
  }
  expect(met).toEqual([entries[1], entries[2], entries[0]]);
});

test("an entry's gap widens as it waits, until any rating will do, and its player is told", async () => {
  const [strong, weak, weakest] = await guests(server, 3);
  await setRating(server, strong, 1720);
  await setRating(server, weak, 1280);
  await setRating(server, weakest, 100);
  const first = await playAsync(strong);
  await resign(first);
  const second = await playAsync(strong);
  expect(first.match!.info.ratingGap).toBe(400);
  await server.advance(60_000);
  expect((await first.match!.refresh()).ratingGap).toBe(450);
  expect((await playAsync(weak)).match!.id).toBe(first.match!.id);
  await server.advance(15 * 60_000);
  expect(await second.match!.refresh()).toMatchObject({ phase: "waiting", ratingGap: null });
  expect((await playAsync(weakest)).match!.id).toBe(second.match!.id);
});

test("waiting for the end of a duel outlasts an outage", async () => {
  const proxy = await startProxy(server.url);
  const first = await connect(proxy.url);
  try {
    const session = await playAsync(first);
    await resign(session);
    await proxy.close();
    const outcome = session.match!.ended().catch(({ code }) => code);
    await expect(first.matches.list()).rejects.toMatchObject({ code: "network.unreachable" });
    await expect(first.matches.list()).rejects.toMatchObject({ code: "network.unreachable" });
    await first.close();
    expect(await outcome).toBe("client.closed");
  } finally {
    await first.close();
  }
});

test("an entry that finds no opponent in a day expires unrated, even while the server is down", async () => {
  const [a, b] = await guests(server, 2);
  const session = await playAsync(a);
  await win(server, session);
  await server.restart(DAY);
  expect((await playAsync(b)).match!.id).not.toBe(session.match!.id);
  await server.advance(0);
  expect(await session.match!.ended()).toMatchObject({
    phase: "cancelled",
    cancelled: "expired",
    ratings: null,
  });
  expect(await a.ratings.mine()).toEqual([]);
  expect(await replayStatus(server, session)).toBe(200);
});

test.each([
  ["a voided result", (session) => correct(server, session.id, "void")],
  ["a withdrawn player", (_session, client) => server.services.matches.withdraw(client.player.id)],
  [
    "a player whose ban has only just been stored",
    (_session, { player }) =>
      server.services.core.store.transaction((tx) => server.services.accounts.ban(tx, player.id)),
  ],
])("nobody is matched with the entry of %s", async (_name, remove) => {
  const [a, b] = await guests(server, 2);
  const session = await playAsync(a);
  await win(server, session);
  await remove(session, a);
  expect((await playAsync(b)).match!.info.phase).toBe("waiting");
});

test.each([
  ["is withdrawn", (_session, client) => server.services.matches.withdraw(client.player.id)],
  ["expires", (session) => (server.clock.advance(DAY), session.match.leave())],
])("an entry that %s while its result is being written does not deadlock", async (_name, end) => {
  const { ledger, settlement } = server.services;
  const client = await server.connect();
  const session = await playAsync(client);
  await resign(session);
  // Or withdrawing would stop at the ledger here, before it comes to the entry.
  jest.spyOn(server.services.ratings, "unlist").mockResolvedValue();
  const failures = jest.spyOn(server.services.core.log, "error");
  let ending;
  await ledger.transaction(async (tx) => {
    await tx.db.updateTable("sessions").set({ hosted: 0 }).where("id", "=", session.id).execute();
    ending = end(session, client);
    if (server.storage.databaseUrl) await until(someoneWaitsForALock);
    await settlement.correct(tx, session.id, "void");
  });
  await ending;
  expect(failures).not.toHaveBeenCalled();
  expect(await session.match!.refresh()).toMatchObject({ phase: "cancelled" });
});

async function someoneWaitsForALock() {
  const waiting = sql`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  return (await waiting.execute(server.db)).rows.length > 0;
}

test("leaving does not take back an entry that went badly", async () => {
  const [a, b] = await guests(server, 2);
  const session = await playAsync(a);
  await session.match!.leave();
  await session.finished;
  await win(server, await playAsync(b));
  expect(await ratingOf(a)).toBe(1338);
});

test("a player's matches are listed latest first, a page at a time", async () => {
  const [a] = await guests(server, 1);
  const ids = [];
  for (let turn = 0; turn < 3; turn++) {
    ids.unshift((await a.matches.create("ball-sort")).id);
    server.clock.advance(1);
  }
  const page = await a.matches.list({ limit: 2 });
  const rest = await a.matches.list({ limit: 2, cursor: page.next! });
  expect([...page.matches, ...rest.matches].map(({ id }) => id)).toEqual(ids);
  expect(rest.next).toBeNull();
  await expect(a.matches.list({ cursor: "nonsense" })).rejects.toMatchObject({ code: "request.invalid" });
});
