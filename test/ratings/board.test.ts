import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { TestClock } from "../harness/clock.ts";
import { resign, win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { correct, GAME, guests, playAsync, ratingOf, setRating } from "../matches/contests.ts";

const DAY = 86_400_000;
const SUMMER = Date.parse("2030-04-01T00:00:00+02:00");

let server: TestServer;
beforeEach(async () => {
  server = await startServer({
    clock: new TestClock(Date.parse("2030-01-10T12:00:00Z")),
    timeZone: "Europe/Paris",
  });
});
afterEach(() => server.stop());

async function established(...ratings: number[]) {
  const clients = await guests(server, ratings.length);
  for (const [index, client] of clients.entries()) await setRating(server, client, ratings[index]);
  return clients;
}

async function beat(winner, loser) {
  const session = await playAsync(winner);
  await win(server, session);
  await resign(await playAsync(loser));
  return session;
}

const listed = async (client, options = {}) =>
  (await client.ratings.board(GAME, options)).entries.map(({ playerId }) => playerId);
const ids = (...clients) => clients.map(({ player }) => player.id);

test("the board ranks by rating, and leaves provisional players out", async () => {
  const [strong, weak] = await established(1700, 1600);
  const newcomer = await server.connect();
  await beat(weak, strong);
  await beat(newcomer, weak);
  const board = await newcomer.ratings.board(GAME);
  expect(board.entries).toMatchObject([
    { rank: 1, playerId: strong.player.id, score: await ratingOf(strong) },
    { rank: 2, playerId: weak.player.id, score: await ratingOf(weak) },
  ]);
  expect(board).toMatchObject({ total: 2, endsAt: SUMMER });
  expect(await listed(newcomer, { preset: "large" })).toEqual([]);
});

test("a player leaves it after 30 idle days, and is back with their next duel", async () => {
  const [a, b, c] = await established(1700, 1600, 1500);
  await beat(a, b);
  await server.advance(29 * DAY);
  await beat(b, c);
  expect(await listed(a)).toEqual(ids(a, b, c));
  await server.advance(DAY);
  expect(await listed(a)).toEqual(ids(b, c));
  await beat(a, c);
  expect(await listed(a)).toEqual(ids(a, b, c));
});

test("a season's final standings are kept, and are the same if the server was down at its end", async () => {
  const [idle, a, b] = await established(1800, 1600, 1590);
  await beat(idle, a);
  await server.advance(SUMMER - 2 * DAY - server.clock.now() - 30 * DAY);
  await beat(idle, b);
  await server.advance(20 * DAY);
  const last = await beat(b, a);
  await server.restart(20 * DAY);
  await server.advance(0);
  const final = await a.ratings.board(GAME, { at: SUMMER - 1 });
  expect(final.entries.map(({ playerId }) => playerId)).toEqual(ids(b, a));
  expect(await listed(a, { at: SUMMER })).toEqual([]);

  await correct(server, last.id, "void");
  await beat(a, b);
  expect(await listed(a)).toEqual(ids(a, b));
  expect((await a.ratings.board(GAME, { at: SUMMER - 1 })).entries).toEqual(final.entries);
});

test("a refund shows on the board", async () => {
  const [cheat, victim] = await established(1600, 1601);
  const stolen = await beat(cheat, victim);
  expect(await listed(victim)).toEqual(ids(cheat, victim));
  await correct(server, stolen.id, "void");
  expect((await victim.ratings.board(GAME)).entries.map(({ score }) => score)).toEqual([1601, 1600]);
});

test("a deleted player leaves the board, and a duel of theirs that ends later does not bring them back", async () => {
  const [leaver, stayer] = await established(1700, 1600);
  await beat(leaver, stayer);
  await win(server, await playAsync(leaver));
  const running = await playAsync(stayer);
  await leaver.account.delete();
  expect(await listed(stayer)).toEqual(ids(stayer));
  await resign(running);
  expect(await listed(stayer)).toEqual(ids(stayer));
});
