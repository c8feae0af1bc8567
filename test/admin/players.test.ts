import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { connectMany, GAME, HOUR, MINUTE, play, startAt } from "../boards/still-server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { queue, unpairedTickets } from "../matches/contests.ts";
import { operatorOf } from "./operator.ts";

let server: TestServer;
let operator;
beforeEach(async () => {
  server = await startAt("2030-01-15T12:00:00Z");
  operator = operatorOf(server);
});
afterEach(() => server.stop());

const openSessions = async ({ player }) => (await operator.sessions(player.id, { state: "open" })).sessions;

test("a ban ends the player's live sessions at once and shuts them out, until it is lifted", async () => {
  const [client, bystander] = await connectMany(server, 2);
  const sessions = [await client.play(GAME), await client.play(GAME, { mode: "ranked" })];
  await bystander.play(GAME);
  expect(await operator.ban(client.player.id)).toMatchObject({ bannedAt: server.clock.now() });
  expect(await openSessions(client)).toEqual([]);
  expect(await openSessions(bystander)).toHaveLength(1);
  for (const session of sessions)
    await expect(session.finished).rejects.toMatchObject({ code: "auth.banned" });
  await expect(client.play(GAME)).rejects.toMatchObject({ code: "auth.banned" });

  await operator.unban(client.player.id);
  await client.play(GAME);
  await server.advance(5000);
  expect(await openSessions(client)).toHaveLength(1);
});

test("a ban takes the player out of the queue and out of a lobby", async () => {
  const [queuer, host, guest] = await connectMany(server, 3);
  const queued = queue(queuer);
  await queued.waiting();
  const lobby = await host.matches.create(GAME);
  await guest.matches.join(lobby.info.code);
  await until(() => lobby.info.players.length === 2);
  await operator.ban(queuer.player.id);
  await operator.ban(guest.player.id);
  expect(await unpairedTickets(server)).toBe(0);
  await expect(queued.session).rejects.toBeInstanceOf(Error);
  await until(() => lobby.info.players.length === 1);
});

test("a session that was starting as the ban came is ended too", async () => {
  const client = await server.connect();
  await operator.ban(client.player.id);
  await server.services.sessions.start(client.player, { game: GAME, mode: "practice" }, "");
  await server.advance(3000);
  expect(await openSessions(client)).toEqual([]);
  await server.advance(MINUTE);
  expect(await server.db.selectFrom("ejections").selectAll().execute()).toEqual([]);
});

test("a ban that is interrupted is finished after a restart", async () => {
  const client = await server.connect();
  await client.play(GAME);
  jest.spyOn(server.services.core.log, "error").mockImplementation(() => {});
  jest.spyOn(server.services.sessions, "resignAllOf").mockRejectedValue(new Error("interrupted"));
  await operator.ban(client.player.id);
  await server.advance(MINUTE);
  expect(await openSessions(client)).toHaveLength(1);
  await server.restart(HOUR);
  await server.advance(0);
  expect(await openSessions(client)).toEqual([]);
});

test("a player is found by id or by the start of a name however it is typed, and a rename reaches the boards", async () => {
  const client = await server.connect({ name: "Zoë Rude" });
  await server.connect({ name: "Somebody else" });
  const { id } = client.player;
  for (const text of ["zoë", " ZOË r", ` ${id}\n`])
    expect(await operator.findPlayers(text)).toMatchObject([{ id }]);
  for (const text of ["%", "_", "\0", "__proto__"]) expect(await operator.findPlayers(text)).toEqual([]);
  await play(server, client, "fast");
  const { name } = await operator.rename(id, null);
  expect(name).not.toBe("Zoë Rude");
  expect((await client.leaderboard(GAME)).entries).toMatchObject([{ name }]);
});

test("a player is found by any part of a display name or a sign-in name, the closest match first", async () => {
  for (const name of ["Bob Builder", "Builders", "王小明", "100%_sure!"]) await server.connect({ name });
  const { account } = await server.connect();
  await account.claim({ name: "mr.sign-in", password: "correct horse" });
  await account.rename("Renamed");
  const names = async (text, limit?) => (await operator.findPlayers(text, { limit })).map(({ name }) => name);
  expect(await names("builder")).toEqual(["Builders", "Bob Builder"]);
  expect(await names("builder", 1)).toEqual(["Builders"]);
  expect(await names("ｂ buil")).toEqual(["Bob Builder"]);
  expect(await names("小明")).toEqual(["王小明"]);
  expect(await names("SIGN")).toEqual(["Renamed"]);
  for (const text of ["%", "_", "!"]) expect(await names(text)).toEqual(["100%_sure!"]);
});

test("the figures count what is going on now, in the last hour and in the last day", async () => {
  expect(await operator.figures()).toMatchObject({
    nodes: 1,
    players: 0,
    resultsLastHour: 0,
    resultsLastDay: 0,
  });
  const [ann, bob, cat] = await connectMany(server, 3);
  await play(server, ann, "fast");
  await ann.play(GAME);
  await server.advance(23 * HOUR);
  await play(server, ann, "fast");
  await server.advance(2 * HOUR);
  await play(server, ann, "fast");
  await play(server, ann, "inhuman");
  await ann.play(GAME);
  await bob.play(GAME, { mode: "ranked" });
  await queue(cat).waiting();
  expect(await operator.figures()).toMatchObject({
    players: 3,
    competing: 1,
    queued: 1,
    practiceLastHour: 1,
    resultsLastHour: 2,
    resultsLastDay: 3,
    reviews: 1,
    pools: expect.arrayContaining([expect.objectContaining({ game: GAME, band: "ranked" })]),
  });
});
