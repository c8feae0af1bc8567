import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { Operator } from "fairdeal-client/operator";
import { Chance } from "../../bench/players/chance.ts";
import { solver } from "../../shared/games/ball-sort/solver.ts";
import {
  connectMany,
  correct,
  DAY,
  GAME,
  idsOf,
  idsOn,
  MINUTE,
  repeatOneDeal,
  startAt,
} from "../boards/still-server.ts";
import { playLine, resign, win, winningLine } from "../harness/play.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { duel, playAsync, queue } from "../matches/contests.ts";
import { dealOf } from "./games.ts";

let server, operator;
beforeAll(async () => {
  server = await startAt("2030-05-15T01:00Z", { autoHold: true, trustProxy: ["1"] });
  // One deal throughout, so that the same play always weighs the same.
  const { source, par } = await dealOf(GAME);
  server.services.dealer.rankedDeal = async () => ({
    source,
    par,
    proven: true,
    difficulty: "medium",
    level: null,
  });
  await repeatOneDeal(server);
  operator = new Operator(server.url, OPERATOR_KEY);
});
afterAll(() => server.stop());

/** A win at par with no first look. One at 800 ms stands alone, and a few do not. */
async function glibWin(client, meanMs = 800, mode = "ranked") {
  const session = await client.play(GAME, { mode });
  const result = await win(server, session, meanMs);
  await server.advance(0);
  return { ...result, id: session.id };
}

async function heldScript() {
  const client = await server.connect();
  const results = [];
  while (results.at(-1)?.status !== "held" && results.length < 6) results.push(await glibWin(client));
  return { client, ids: results.map(({ id }) => id), first: results[0] };
}

/** Looks first, speeds up towards the end, and ends two moves over par. */
async function humanWin(client, meanMs = 600) {
  const session = await client.play(GAME, { mode: "ranked" });
  const { sessions, core } = server.services;
  const row = await sessions.find(session.id);
  const game = core.games.rulesOf(row);
  const { position } = await sessions.storedState(row);
  const { random } = new Chance("a roundabout line");
  const wins = (line) =>
    game.outcome(line.reduce((at, action) => game.reduce(at, action).position, position))?.outcome === "won";
  const line = Array.from({ length: 100 }, () => solver.simulate(position, random))
    .filter(wins)
    .sort((a, b) => Math.abs(a.length - 23) - Math.abs(b.length - 23))[0];
  for (const [index, action] of line.entries()) {
    server.clock.advance(index === 0 ? 2500 : Math.round(meanMs * (1.7 - (1.4 * index) / line.length)));
    await session.act(action);
  }
  const result = await session.finished;
  await server.advance(0);
  return result;
}

const statusesOf = (ids) =>
  Promise.all(ids.map(async (id) => (await server.services.sessions.find(id)).status));
const noticesOf = async (client) =>
  (await client.account.notices()).notices.map(({ kind }) => kind).reverse();

/** What a back end that follows the feed does about one result. */
async function paymentsFor(sessionId: string) {
  const { results, more } = await operator.results({ limit: 500 });
  expect(more).toBe(false);
  return results
    .filter((result) => result.sessionId === sessionId)
    .flatMap(({ status, previousStatus }) =>
      status === "accepted" ? "pay" : previousStatus === "accepted" ? "take back" : [],
    );
}

test("a win at par at 300 ms a move is held as it settles, and is never signed or paid for", async () => {
  const client = await server.connect();
  const result = await glibWin(client, 280);
  expect(result).toMatchObject({ status: "held", receipt: null });
  expect([await client.rank(GAME), await paymentsFor(result.id)]).toEqual([null, []]);
  expect((await operator.player(client.player.id)).review.held).toMatchObject([
    { kind: "unlikely_play", reason: expect.stringMatching(/^A win with .* ms a decision/) },
  ]);
});

test("evidence that adds up holds earlier results, and later play lifts the hold, with the feed paying once", async () => {
  const { client, ids, first } = await heldScript();
  expect(first).toMatchObject({ status: "accepted", receipt: expect.any(String) });
  expect(await statusesOf(ids)).toEqual(ids.map(() => "held"));
  expect([await client.rank(GAME), await paymentsFor(first.id)]).toEqual([null, ["pay", "take back"]]);
  expect(await noticesOf(client)).toContain("result_held");

  for (let games = 0; games < 25 && (await client.reports.hold()).held > 0; games++)
    await humanWin(client, 480);
  expect(await statusesOf(ids)).toEqual(ids.map(() => "accepted"));
  expect(await paymentsFor(first.id)).toEqual(["pay", "take back", "pay"]);
  const { results } = await operator.results({ cursor: "0", limit: 500 });
  expect(
    results
      .filter(({ sessionId }) => sessionId === first.id)
      .map((item) => [item.previousStatus, item.status]),
  ).toEqual([
    [null, "accepted"],
    ["accepted", "void"],
    ["void", "accepted"],
  ]);
  expect((await noticesOf(client)).at(-1)).toBe("hold_lifted");
  expect((await server.services.boards.recompute()).corrected).toBe(0);
});

test("an operator's decisions stand, and voiding a held result claws nothing back twice", async () => {
  const { client, ids } = await heldScript();
  await correct(server, ids[0], "void");
  await correct(server, ids[1], "accepted");
  await glibWin(client, 280);
  expect(await statusesOf(ids.slice(0, 2))).toEqual(["void", "accepted"]);
  expect(await paymentsFor(ids[0])).toEqual(["pay", "take back"]);
});

test("a held player can ask for a review, once, which puts them first in the queue", async () => {
  await expect((await server.connect()).reports.requestReview()).rejects.toMatchObject({ code: "hold.none" });
  const { client, ids } = await heldScript();
  expect(await client.reports.hold()).toEqual({ held: ids.length, review: "none" });
  for (const _ of [1, 2]) expect((await client.reports.requestReview()).review).toBe("requested");
  expect((await operator.reviews()).reviews[0]).toMatchObject({
    player: { id: client.player.id },
    findings: expect.arrayContaining([expect.objectContaining({ kind: "appeal" })]),
  });
  const [comparison] = (await operator.evidence(client.player.id)).presets;
  expect(comparison.evidence).toBeGreaterThan(comparison.bar);
  expect(comparison.wins).toMatchObject(ids.map((sessionId) => ({ sessionId, status: "held" })));
  await operator.closeReview(client.player.id);
  expect((await client.reports.requestReview()).review).toBe("answered");
});

test("a later hold takes back a duel's rating and a daily's place", async () => {
  const [client, rival] = await connectMany(server, 2);
  const sessions = await duel(server, client, rival);
  await resign(sessions[1]);
  await win(server, sessions[0], 850);
  const ratings = async () =>
    Promise.all([client, rival].map(async (each) => (await each.ratings.mine())[0].rating));
  expect((await ratings())[0]).toBeGreaterThan(1500);
  await server.advance(DAY);
  const daily = await glibWin(client, 850, "daily");
  const entries = () =>
    server.db.selectFrom("board_entries").select("board").where("session_id", "=", daily.id).execute();
  expect(await entries()).toHaveLength(1);
  await glibWin(client, 280);
  expect([await ratings(), await entries()]).toEqual([[1500, 1500], []]);
});

test("held players are paired with each other, and with nobody else", async () => {
  const [one, other, honest] = await connectMany(server, 3);
  for (const client of [one, other]) await glibWin(client, 280);
  const sessions = [await playAsync(one), await playAsync(honest), await playAsync(other)];
  const [first, second, third] = sessions.map(({ info }) => info.contestId);
  expect([first === third, first === second]).toEqual([true, false]);
  for (const session of sessions) await resign(session);

  const queued = [queue(one), queue(honest)];
  await Promise.all(queued.map(({ waiting }) => waiting()));
  await server.advance(3000);
  const late = queue(other);
  await until(async () => {
    await server.advance(500);
    return late.statuses.at(-1)?.match;
  });
  expect(queued[1].statuses.at(-1).phase).toBe("waiting");
  for (const each of [...queued, late]) await each.cancel();
});

test.each([
  ["an ordinary win", 3000, "accepted"],
  ["an outlier", 600, "held"],
])(
  "a daily that was scouted with new accounts is held, whatever play follows %s",
  async (_, meanMs, settledAs) => {
    await server.advance(DAY);
    async function newGuest() {
      const headers = { "x-forwarded-for": "203.0.113.1" };
      const { token } = (await server.http("POST", "/v1/auth/guest", { body: {}, headers })).body;
      await server.advance(5000);
      return server.connect({ token });
    }
    for (let scouts = 0; scouts < 3; scouts++)
      await resign(await (await newGuest()).play(GAME, { mode: "daily" }));
    const client = await newGuest();
    const { id, status } = await glibWin(client, meanMs, "daily");
    expect(status).toBe(settledAs);
    for (let games = 0; games < 4; games++) await humanWin(client);
    expect(await statusesOf([id])).toEqual(["held"]);
  },
);

test("an account is established by a day and ten real games, for its board and for contests that ask", async () => {
  const [regular, newcomer] = await connectMany(server, 2);
  async function tryOne(client) {
    const session = await client.play(GAME, { mode: "ranked" });
    await playLine(server, session, (await winningLine(server, session)).slice(0, 10), 3000);
    await resign(session);
    await server.advance(0);
    return session.id;
  }
  const board = async () => idsOn(await regular.leaderboard(GAME, { accounts: "established" }));
  const { id } = await operator.createTournament({
    name: "Regulars",
    game: GAME,
    rounds: 1,
    requireEstablished: true,
    endsAt: server.clock.now() + 2 * DAY,
  });
  const best = await glibWin(regular, 4000);
  for (let games = 0; games < 9; games++) await tryOne(regular);
  expect(await board()).toEqual([]);
  await server.advance(DAY + MINUTE);
  for (const client of [regular, newcomer]) await tryOne(client);
  expect(await board()).toEqual(idsOf(regular));
  await regular.tournaments.join(id);
  for (const enter of [
    () => newcomer.tournaments.join(id),
    () => newcomer.play(GAME, { mode: "tournament", tournament: id }),
  ])
    await expect(enter()).rejects.toMatchObject({ code: "entry.not_established" });
  const { settings } = server.services.core;
  settings.dailyEstablished = true;
  await expect(newcomer.play(GAME, { mode: "daily" })).rejects.toMatchObject({
    code: "entry.not_established",
  });
  await resign(await regular.play(GAME, { mode: "daily" }));
  settings.dailyEstablished = false;
  await correct(server, best.id, "void");
  expect((await regular.rank(GAME, { accounts: "established" })).score).toBeLessThan(best.score);
  expect((await server.services.boards.recompute()).corrected).toBe(0);
});

test("once a server knows its players, a new account's outlier is held, even one from before", async () => {
  const variant = { game: GAME, preset: "classic" };
  const early = await humanWin(await server.connect(), 900);
  const outlier = await glibWin(await server.connect(), 800);
  expect([early.status, outlier.status]).toEqual(["accepted", "accepted"]);
  const players = Array.from({ length: 120 }, (_, index) => ({
    id: `voter-${index}`,
    name: `Voter ${index}`,
    created_at: 0,
  }));
  await server.db.insertInto("players").values(players).execute();
  const votes = players.map(({ id }, index) => ({
    ...variant,
    player_id: id,
    wins: "[]",
    best: early.score - index,
    vote: JSON.stringify({
      paceMs: 900,
      length: 0,
      lengthSpread: 0.1,
      good: early.score - index,
      batches: false,
      best: early.score - index,
      wins: 30,
    }),
  }));
  await server.db.deleteFrom("dossiers").where("vote", "is not", null).execute();
  await server.db.insertInto("dossiers").values(votes).execute();
  await server.advance(11 * MINUTE);
  expect((await glibWin(await server.connect(), 800)).status).toBe("held");
  expect(await statusesOf([outlier.id])).toEqual(["held"]);
});
