import { expect, test } from "@jest/globals";
import { MAX_REFUND_MS } from "../../server/play/sessions/game-clock.ts";
import { DAY, GAME, HOUR, idsOf, idsOn, serve, server, TIME_LIMIT } from "../boards/scene.ts";
import { resign, win } from "../harness/play.ts";

const NOON = Date.parse("2030-05-15T12:00Z");
const CLOSE = NOON + HOUR;

const create = (terms = {}) =>
  server.asOperator("POST", "/tournaments", { name: "Cup", game: GAME, rounds: 2, endsAt: CLOSE, ...terms });

async function open(terms = {}) {
  await serve();
  const { id } = (await create(terms)).body;
  return { id, round: { mode: "tournament", tournament: id } as const };
}

const expectRefusal = (call, code) => expect(call).rejects.toMatchObject({ code });

test("the sum of the rounds decides, then the earlier finish, and the standings are live", async () => {
  const { id, round } = await open();
  await server.repeatOneDeal();
  const [winner, early, late, idle] = await server.connectMany(4);
  await idle.tournaments.join(id);
  const first = await server.play(winner, "fast", round);
  for (const client of [late, early, early, late]) {
    await server.play(client, "slow", round);
    server.clock.advance(1);
  }
  expect(idsOn(await idle.tournaments.standings(id))).toEqual(idsOf(early, late, winner));

  const second = await server.play(winner, "fast", round);
  const standings = await idle.tournaments.standings(id);
  const rounds = [first, second].map(({ id: sessionId, score }) => ({ sessionId, score, finished: true }));
  expect(idsOn(standings)).toEqual(idsOf(winner, early, late));
  expect(standings.entries[0]).toMatchObject({ rank: 1, score: first.score + second.score, rounds });
  expect(standings.final).toBe(false);
  expect(await winner.tournaments.get(id)).toMatchObject({
    status: "open",
    entrants: 4,
    entry: { rank: 1, rounds },
  });
  expect((await idle.tournaments.get(id)).entry).toEqual({ rounds: [], score: 0, rank: null });
  await expectRefusal(winner.play(GAME, round), "tournament.no_rounds_left");
  expect((await winner.leaderboard(GAME)).total).toBe(0);
});

test("every round has a deal of its own, in the tournament's preset", async () => {
  const { round } = await open({ preset: "large" });
  const [ann, bob] = await server.connectMany(2);
  await expectRefusal(ann.play("klondike", round), "tournament.wrong_game");
  await expectRefusal(ann.play(GAME, { ...round, preset: "classic" }), "tournament.wrong_game");
  await expectRefusal(ann.play(GAME, { mode: "tournament" }), "request.invalid");
  await expectRefusal(ann.play(GAME, { ...round, tournament: "nothing" }), "tournament.not_found");
  const infos = [];
  for (const client of [ann, ann, bob]) {
    const session = await client.play(GAME, round);
    infos.push(session.info);
    await resign(session);
  }
  expect(infos.map(({ preset }) => preset)).toEqual(["large", "large", "large"]);
  expect(new Set(infos.map(({ commitment }) => commitment)).size).toBe(3);
});

test("a rush of joins and starts never passes the entry limit, and a refusal spends nothing", async () => {
  const { id, round } = await open({ entryLimit: 3 });
  const clients = await server.connectMany(10);
  const tries = await Promise.allSettled(
    clients.map((client, n) => (n < 4 ? client.play(GAME, round) : client.tournaments.join(id))),
  );
  const admitted = clients.filter((_, n) => tries[n].status === "fulfilled");
  expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(7).fill("tournament.full"));
  for (const client of admitted) expect((await client.tournaments.join(id)).entrants).toBe(3);
  const playing = await server.db.selectFrom("sessions").select("player_id").execute();
  expect(idsOf(...admitted)).toEqual(expect.arrayContaining(playing.map(({ player_id }) => player_id)));
});

test("rounds start from the window's first millisecond to its last, and one open at the close is waited for", async () => {
  const { id, round } = await open({ startsAt: "2030-05-15T14:30:00+02:00" });
  const [ann, bob, stranger] = await server.connectMany(3);
  await server.moveTo(NOON + HOUR / 2 - 1);
  expect((await ann.tournaments.join(id)).status).toBe("upcoming");
  await expectRefusal(ann.play(GAME, round), "tournament.not_started");
  server.clock.advance(1);
  await server.play(ann, "resign", round);

  await server.moveTo(CLOSE - 1);
  const lastMinute = await bob.play(GAME, round);
  await server.moveTo(CLOSE);
  await expectRefusal(ann.play(GAME, round), "tournament.closed");
  await expectRefusal(stranger.tournaments.join(id), "tournament.closed");
  expect((await ann.tournaments.get(id)).status).toBe("closing");

  await win(server, lastMinute);
  await server.advance(0);
  const standings = await ann.tournaments.standings(id);
  expect([standings.status, idsOn(standings)]).toEqual(["provisional", idsOf(bob, ann)]);
  expect((await ann.tournaments.list()).tournaments).toEqual([]);
  expect((await ann.tournaments.list({ show: "finished" })).tournaments).toMatchObject([
    { id, status: "provisional" },
  ]);
});

test("a start that is still waiting for its deal when the tournament closes is refused", async () => {
  const { id, round } = await open();
  const { dealer, tournaments } = server.services;
  const { rankedDeal } = dealer;
  dealer.rankedDeal = (variant) => tournaments.end(id).then(() => rankedDeal.call(dealer, variant));
  const client = await server.connect();
  await expectRefusal(client.play(GAME, round), "tournament.closed");
  expect(await client.tournaments.get(id)).toMatchObject({ status: "provisional", entrants: 0, entry: null });
});

test("standings freeze once, even if the server was down at the close with a round open", async () => {
  const { id, round } = await open();
  const [ann, bob] = await server.connectMany(2);
  await server.play(ann, "fast", round);
  await server.http("POST", "/v1/sessions", { token: bob.token, body: { game: GAME, ...round } });
  await server.restart(DAY + MAX_REFUND_MS);
  await server.advance(0);
  expect((await ann.tournaments.get(id)).reviewEndsAt).toBe(server.clock.now() + DAY);
  await server.advance(DAY);
  const frozenAt = server.clock.now();
  const standings = await ann.tournaments.standings(id);
  expect([standings.final, idsOn(standings)]).toEqual([true, idsOf(ann, bob)]);

  await server.restart(HOUR);
  await server.advance(HOUR);
  expect((await server.asOperator("POST", `/tournaments/${id}/end`)).body).toMatchObject({
    endsAt: CLOSE,
    frozenAt,
  });
  expect(await ann.tournaments.standings(id)).toEqual(standings);
});

test("ending early stops new rounds at once, and lets an open one run out", async () => {
  const { id, round } = await open();
  const [ann, bob] = await server.connectMany(2);
  await ann.play(GAME, round);
  expect((await server.asOperator("POST", `/tournaments/${id}/end`)).body).toMatchObject({
    status: "closing",
    endsAt: NOON,
  });
  await expectRefusal(bob.play(GAME, round), "tournament.closed");
  await server.advance(TIME_LIMIT - 1);
  expect((await bob.tournaments.standings(id)).status).toBe("closing");
  await server.advance(1);
  expect(await bob.tournaments.standings(id)).toMatchObject({ status: "provisional", total: 1 });
});

test("lists are paged without loss when tournaments end together, and can be kept to one game", async () => {
  const { id } = await open({ game: "klondike", endsAt: CLOSE + 1 });
  const together = await Promise.all([1, 2, 3].map(async () => (await create()).body.id));
  const client = await server.connect();
  async function listed(options) {
    const { tournaments, next } = await client.tournaments.list({ ...options, limit: 1 });
    return [...tournaments.map((one) => one.id), ...(next ? await listed({ ...options, cursor: next }) : [])];
  }
  const current = await listed({});
  expect([current.slice(0, 3).sort(), current[3]]).toEqual([together.sort(), id]);
  expect(await listed({ game: "klondike" })).toEqual([id]);
  await server.advance(DAY);
  expect(await listed({ show: "finished" })).toEqual(current.toReversed());
});

test("only the operator manages tournaments, and bad terms get a stable code", async () => {
  const { id } = await open({ name: "  <b>Кубок</b> " });
  const client = await server.connect();
  expect((await client.tournaments.get(id)).name).toBe("<b>Кубок</b>");
  for (const [method, tail] of [
    ["POST", ""],
    ["GET", ""],
    ["POST", `/${id}/end`],
    ["POST", "/schedules"],
    ["GET", "/schedules"],
    ["POST", "/schedules/x/stop"],
  ]) {
    expect((await server.http(method, `/v1/admin/tournaments${tail}`, { token: client.token })).status).toBe(
      401,
    );
  }
  const codeOf = async (terms) => (await create(terms)).body.error?.code;
  expect(await codeOf({ game: "chess" })).toBe("game.unknown");
  expect(await codeOf({ preset: "tiny" })).toBe("preset.unknown");
  for (const terms of [
    { rounds: 0 },
    { rounds: 51 },
    { entryLimit: 0 },
    { name: " " },
    { name: "a\0b" },
    { endsAt: NOON },
    { startsAt: CLOSE },
    { endsAt: NOON / 1000 + 3600 },
    { endsAt: "2030-05-16T12:00:00" },
  ]) {
    expect([terms, await codeOf(terms)]).toEqual([terms, "request.invalid"]);
  }
});
