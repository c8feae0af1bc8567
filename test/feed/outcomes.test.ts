import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { feedPageSchema } from "../../shared/protocol/feed.ts";
import { operatorOf } from "../admin/operator.ts";
import {
  asOperator,
  connectMany,
  DAY,
  GAME,
  HOUR,
  play,
  repeatOneDeal,
  startAt,
} from "../boards/still-server.ts";
import { beat, publish, tiny } from "../campaigns/world.ts";
import { resign, win } from "../harness/play.ts";
import { duel } from "../matches/contests.ts";

let server, operator;
beforeEach(async () => {
  server = await startAt("2030-05-15T12:00Z");
  operator = operatorOf(server);
  await repeatOneDeal(server);
});
afterEach(() => server.stop());

/** A studio's back end, which keeps its cursor and reads in small pages. */
function reader(...include: string[]) {
  let cursor = "0";
  return async function readOn() {
    const page = feedPageSchema.parse(await operator.results({ cursor, include, limit: 2 }));
    cursor = page.next;
    return [...page.outcomes, ...(page.more ? await readOn() : [])];
  };
}

test("a tournament's places come once they are final, once, and an amendment tells only of those that moved", async () => {
  const read = reader("tournament");
  const endsAt = server.clock.now() + HOUR;
  const { id } = await operator.createTournament({ name: "Cup", game: GAME, rounds: 1, endsAt });
  const clients = await connectMany(server, 3);
  const [first, second, third] = clients.map(({ player }) => player.id);
  const rounds = [];
  for (const [index, pace] of ["fast", "steady", "slow"].entries())
    rounds.push(await play(server, clients[index], pace, { mode: "tournament", tournament: id }));
  await server.advance(HOUR);
  expect(await read()).toEqual([]);

  await server.advance(DAY);
  const places = await read();
  expect(places[0]).toEqual({
    entry: 4,
    kind: "tournament",
    subject: id,
    recordedAt: server.clock.now(),
    playerId: first,
    userId: null,
    value: {
      tournamentId: id,
      scheduleId: null,
      game: GAME,
      preset: "classic",
      place: 1,
      score: rounds[0].score,
    },
    previous: null,
  });
  const moves = (items) =>
    items.map(({ playerId, previous, value }) => [playerId, previous?.place, value?.place]);
  expect(moves(places)).toEqual(
    [first, second, third].map((player, index) => [player, undefined, index + 1]),
  );

  await operator.voidResult(rounds[1].id);
  await server.restart();
  await server.advance(DAY);
  expect(await read()).toEqual([]);
  for (const _ of [1, 2]) await operator.amendTournament(id);
  await server.advance(0);
  expect(moves(await read())).toEqual([
    [second, 2, undefined],
    [third, 3, 2],
  ]);
  expect(await operator.figures()).toMatchObject({ resultsLastDay: 0 });
});

test("a duel's winner comes when both have played, is withdrawn with the win, and comes back with it", async () => {
  const read = reader("duel");
  const [ann, bob] = await connectMany(server, 2);
  const verdicts = async () =>
    Object.fromEntries(
      (await read()).map(({ playerId, previous, value }) => [
        playerId === ann.player.id ? "ann" : "bob",
        `${previous?.result ?? "none"} to ${value?.result ?? "none"}`,
      ]),
    );
  const [winning, losing] = await duel(server, ann, bob);
  await win(server, winning);
  expect(await verdicts()).toEqual({});
  await resign(losing);
  expect(await verdicts()).toEqual({ ann: "none to won", bob: "none to lost" });
  expect((await reader("duel")()).find(({ value }) => value.result === "won").value).toMatchObject({
    mode: "duel",
    matchId: (await operator.results()).results[0].contestId,
    opponentId: bob.player.id,
  });
  expect(await operator.figures()).toMatchObject({ resultsLastHour: 2 });

  await operator.voidResult(losing.id);
  expect(await verdicts()).toEqual({});
  await operator.voidResult(winning.id);
  expect(await verdicts()).toEqual({ ann: "won to none", bob: "lost to none" });
  await operator.releaseResult(winning.id);
  expect(await verdicts()).toEqual({ ann: "none to won", bob: "none to lost" });
});

test("a pack's completion comes once, goes with a voided win, and campaign results come only if asked for", async () => {
  const read = reader("pack");
  await publish(server, { world: { levels: [tiny(1), tiny(2)] } });
  const client = await server.connect();
  const first = await beat(server, client, "world", 1, 2);
  expect(await read()).toEqual([]);
  for (const stars of [1, 3]) await beat(server, client, "world", 2, stars);
  const completed = { game: GAME, pack: "world" };
  expect(await read()).toMatchObject([{ playerId: client.player.id, previous: null, value: completed }]);
  await operator.voidResult(first.id);
  expect(await read()).toMatchObject([{ previous: completed, value: null }]);

  expect((await operator.results({ include: ["pack"] })).results).toEqual([]);
  expect(feedPageSchema.parse(await operator.results({ include: ["campaign"] })).results).toMatchObject([
    { pack: "world", level: 1, firstWin: true, starsGained: 2 },
    { level: 2, firstWin: true, starsGained: 1 },
    { level: 2, firstWin: false, starsGained: 2 },
    { level: 1, status: "void", starsGained: -2 },
  ]);
});

test("a place in the default league comes once, when its period is final", async () => {
  const read = reader("league");
  const client = await server.connect();
  await play(server, client, "steady");
  expect(await read()).toEqual([]);
  for (const _ of [1, 2, 3]) await server.advance(7 * DAY);
  expect(await read()).toMatchObject([{ playerId: client.player.id, previous: null, value: { place: 1 } }]);
});

test("a reader is handed no outcome that it did not ask for", async () => {
  const [ann, bob] = await connectMany(server, 2);
  for (const session of await duel(server, ann, bob)) await resign(session);
  const page = async (query: string) => (await asOperator(server, "GET", `/results?${query}`)).body;
  const plain = await page("");
  expect(plain).toEqual({ results: [expect.anything(), expect.anything()], next: "4", more: false });
  expect(await page("include=")).toEqual(plain);
  expect(await page("include=pack,league")).toEqual({ ...plain, outcomes: [] });
  expect((await page("include=Pack,%20duel")).outcomes).toHaveLength(2);
  expect((await page("include=duels")).error).toMatchObject({
    code: "request.invalid",
    message: expect.stringContaining("tournament"),
  });
});
