import { matchMaker } from "@colyseus/core";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { resign } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { COUNTDOWN, duel, GAME, queue } from "../matches/contests.ts";
import { httpPlayer } from "./player.ts";

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

const withoutSockets = () => server.connect({ sockets: null });

/** Polls a match until `holds`, as a client of any engine would. */
async function pollUntil(player, id, holds) {
  for (let cursor; ;) {
    const reply = await player.post(`/v1/matches/${id}/poll`, { cursor });
    if (holds(reply)) return reply;
    ({ cursor } = reply);
  }
}

test("a live duel is found, played, followed and rated with requests alone, and no room", async () => {
  const players = [await httpPlayer(server.url), await httpPlayer(server.url)];
  const [{ matchId }, other] = await Promise.all(
    players.map((player) => player.post("/v1/queue/poll", { game: GAME, holder: "device" })),
  );
  expect(other.matchId).toBe(matchId);
  const starting = players.map((player) =>
    pollUntil(player, matchId, ({ match }) => match.phase === "playing"),
  );
  await pollUntil(
    players[0],
    matchId,
    ({ match }) => match.players.filter((each) => each.connected).length === 2,
  );
  await server.advance(COUNTDOWN);
  const [{ match }] = await Promise.all(starting);
  const games = await Promise.all(
    players.map((player) =>
      player.resume(match.players.find(({ playerId }) => playerId === player.id).sessionId),
    ),
  );
  expect(games[0].state.view).toEqual(games[1].state.view);

  const seen = pollUntil(players[1], matchId, ({ progress }) => progress.some(({ moves }) => moves === 1));
  await games[0].act(1, games[0].state.legalActions[0]);
  expect((await seen).progress).toContainEqual(
    expect.objectContaining({ playerId: players[0].id, moves: 1 }),
  );
  expect(matchMaker.stats.local.roomCount).toBe(0);

  const ended = pollUntil(players[0], matchId, ({ live }) => !live);
  await games[0].act(2, { type: "resign" });
  await games[1].act(1, { type: "resign" });
  expect((await ended).match).toMatchObject({ phase: "finished", ratings: "rated" });
});

test("polling again changes nothing, and a player who stops is away", async () => {
  const [stays, goes] = [await httpPlayer(server.url), await httpPlayer(server.url)];
  const { id, code } = await stays.post("/v1/matches", { game: GAME });
  await goes.post("/v1/matches/join", { code });
  await stays.post(`/v1/matches/${id}/poll`);
  const first = await goes.post(`/v1/matches/${id}/poll`);
  expect(first.match.players).toMatchObject([{ connected: true }, { connected: true }]);
  expect((await goes.post(`/v1/matches/${id}/poll`)).cursor).toBe(first.cursor);
  const { match } = await pollUntil(stays, id, (reply) => !reply.match.players[1].connected);
  expect(match.players[0].connected).toBe(true);
  expect((await (await httpPlayer(server.url)).post(`/v1/matches/${id}/poll`)).error.code).toBe(
    "match.not_found",
  );
});

test("an asynchronous duel is waited for, and shows nothing of the rival until it has finished", async () => {
  const [first, second] = [await httpPlayer(server.url), await httpPlayer(server.url)];
  const opened = await first.start(GAME, { mode: "async-duel" });
  await opened.act(1, opened.state.legalActions[0], { type: "resign" });
  const id = opened.info.contestId;
  const ended = pollUntil(first, id, ({ match, progress }) => {
    expect([progress, match.players.length]).toEqual([[], match.endedAt ? 2 : 1]);
    return match.endedAt;
  });
  const answered = await second.start(GAME, { mode: "async-duel" });
  expect(answered.info.contestId).toBe(id);
  await answered.act(1, answered.state.legalActions[0]);
  await answered.act(2, { type: "resign" });
  expect((await ended).match.phase).toBe("finished");
});

test("the SDK plays a duel without sockets against one who has them", async () => {
  const sessions = await duel(server, await withoutSockets(), await server.connect());
  for (const [index, session] of sessions.entries()) {
    await session.act(session.legalActions()[0]);
    await until(() => sessions[1 - index].rivals[0].moves === 1);
  }
  await Promise.all(sessions.map(resign));
  expect(await sessions[0].match.ended()).toMatchObject({ ratings: "rated" });
});

test("the SDK plays and watches a private match without sockets", async () => {
  const host = await (await withoutSockets()).matches.create(GAME);
  const guest = await (await withoutSockets()).matches.join(host.info.code);
  const watching = await (await withoutSockets()).matches.spectate(host.info.code);
  await Promise.all([host.ready(), guest.ready()]);
  await server.advance(COUNTDOWN);
  const sessions = await Promise.all([host.session(), guest.session()]);
  await sessions[0].act(sessions[0].legalActions()[0]);
  await until(() => watching.standings.some(({ moves }) => moves === 1));
  await Promise.all(sessions.map(resign));
  expect((await watching.ended()).phase).toBe("finished");
});

test("a poll that is hung up cannot be paired", async () => {
  const client = await withoutSockets();
  const waiting = queue(client);
  const ticket = () =>
    server.db
      .selectFrom("queue_tickets")
      .selectAll()
      .where("player_id", "=", client.player.id)
      .executeTakeFirst();
  await waiting.waiting();
  await waiting.cancel();
  expect(await ticket()).toBeUndefined();

  const hangUp = new AbortController();
  const polling = fetch(`${server.url}/v1/queue/poll`, {
    method: "POST",
    headers: { authorization: `Bearer ${client.token}` },
    body: JSON.stringify({ game: GAME, holder: "device" }),
    signal: hangUp.signal,
  }).catch(() => {});
  await until(async () => (await ticket())?.connection);
  hangUp.abort();
  await polling;
  await until(async () => (await ticket()).connection === null);
  expect((await ticket()).present_until).toBeLessThanOrEqual(server.clock.now());
});

test("waiting polls hold up neither their player's actions nor a shutdown", async () => {
  const player = await httpPlayer(server.url);
  const { id } = await player.post("/v1/matches", { game: GAME });
  const { cursor } = await player.post(`/v1/matches/${id}/poll`);
  let answered = 0;
  const polls = [1, 2, 3, 4].map(() =>
    player.send("POST", `/v1/matches/${id}/poll`, { cursor }).finally(() => answered++),
  );
  const { act } = await player.start("klondike");
  expect([(await act(1, { type: "draw" })).seq, answered]).toEqual([1, 0]);
  await server.restart();
  expect((await Promise.all(polls)).map(({ status }) => status)).toEqual([200, 200, 200, 200]);
});
