import { expect, test } from "@jest/globals";
import { PERIODS } from "../../shared/protocol/boards.ts";
import { DAY, GAME, HOUR, idsOf, idsOn, serve, server } from "./scene.ts";

const sessionsOn = async (client, options) =>
  (await client.leaderboard(GAME, options)).entries.map(({ sessionId }) => sessionId);
const inEachPeriod = (client, at?) =>
  Promise.all(PERIODS.map((period) => sessionsOn(client, { period, at })));

test("a board has each player's best score, under their present name, and needs no token", async () => {
  await serve();
  const [ann, bob] = await server.connectMany(2);
  await server.play(ann, "resign");
  const best = await server.play(ann, "fast");
  await server.play(ann, "resign");
  const second = await server.play(bob, "resign");
  await ann.account.rename("Анна");

  const board = await bob.leaderboard(GAME);
  expect(board).toMatchObject({ preset: "classic", period: "all-time", endsAt: null, next: null, total: 2 });
  expect(board.entries).toEqual([
    {
      rank: 1,
      playerId: ann.player.id,
      name: "Анна",
      score: best.score,
      at: best.finishedAt,
      sessionId: best.id,
    },
    {
      rank: 2,
      playerId: bob.player.id,
      name: bob.player.name,
      score: second.score,
      at: second.finishedAt,
      sessionId: second.id,
    },
  ]);
  expect((await server.http("GET", `/v1/leaderboards/${GAME}`)).body).toEqual(board);
  expect((await server.http("GET", `/v1/sessions/${best.id}/replay`)).body.result.score).toBe(best.score);
  expect((await Array.fromAsync(server.services.boards.stream(GAME))).flat()).toEqual(board.entries);
});

test("the earlier result wins a tie, in my rank, around me, among friends and by cursor", async () => {
  await serve();
  await server.repeatOneDeal();
  const [a, b, c, d, e, outsider] = await server.connectMany(6);
  for (const client of [a, b, c, d, e, a]) {
    await server.play(client, "resign");
    server.clock.advance(1);
  }
  const top = await a.leaderboard(GAME, { limit: 2 });
  const middle = await a.leaderboard(GAME, { limit: 2, cursor: top.next });
  expect(new Set([...top.entries, ...middle.entries].map(({ score }) => score)).size).toBe(1);
  expect([idsOn(top), idsOn(middle)]).toEqual([idsOf(a, b), idsOf(c, d)]);
  expect(await a.leaderboard(GAME, { limit: 2, cursor: middle.previous })).toEqual(top);
  expect(idsOn(await d.leaderboard(GAME, { around: d.player.id, limit: 3 }))).toEqual(idsOf(c, d, e));
  const friends = await a.leaderboard(GAME, { players: idsOf(e, outsider, b, b) });
  expect(friends.entries.map(({ rank }) => rank)).toEqual([2, 5]);
  expect(idsOn(await a.leaderboard(GAME, { players: [] }))).toEqual([]);
  expect([(await d.rank(GAME)).rank, await outsider.rank(GAME)]).toEqual([4, null]);
});

test("only ranked results count, each on its own preset's board", async () => {
  await serve();
  const client = await server.connect();
  await server.play(client, "resign", { mode: "practice" });
  await server.play(client, "resign", { mode: "daily" });
  expect((await server.play(client, "resign", { mode: "async-duel" })).status).toBe("accepted");

  const large = await server.play(client, "resign", { mode: "ranked", preset: "large" });
  expect(await inEachPeriod(client)).toEqual([[], [], [], []]);
  expect(await sessionsOn(client, { preset: "large" })).toEqual([large.id]);
});

test("a result on a boundary counts in exactly one period, and past periods stay readable after a restart", async () => {
  const boundary = Date.parse("2030-03-31T22:00Z");
  await serve("2030-03-31T21:59:59.999Z", { timeZone: "Europe/Paris" });
  await server.repeatOneDeal();
  const [early, late] = await server.connectMany(2);
  const before = await server.play(early, "resign");
  // Summer time began that night, so the day is 23 hours long.
  expect(await early.leaderboard(GAME, { period: "daily" })).toMatchObject({
    startsAt: boundary - 23 * HOUR,
    endsAt: boundary,
  });
  await server.restart(1);
  await server.repeatOneDeal();
  const on = await server.play(late, "resign");

  expect([before.finishedAt, on.finishedAt]).toEqual([boundary - 1, boundary]);
  expect(await inEachPeriod(late)).toEqual([[on.id], [on.id], [on.id], [before.id, on.id]]);
  expect(await inEachPeriod(late, boundary - 1)).toEqual([
    [before.id],
    [before.id],
    [before.id],
    [before.id, on.id],
  ]);
  expect((await late.leaderboard(GAME, { period: "weekly" })).endsAt).toBe(boundary + 7 * DAY);
  const byDate = await server.http("GET", `/v1/leaderboards/${GAME}?period=daily&at=2030-03-31T12:00:00Z`);
  expect(idsOn(byDate.body)).toEqual(idsOf(early));
});

test("a game abandoned before a reset counts in the day that it ended in, however late it is settled", async () => {
  await serve("2030-05-15T23:50Z");
  const client = await server.connect();
  const { id } = await client.play(GAME, { mode: "ranked" });
  await server.moveTo("2030-05-16T03:00Z");
  expect(await sessionsOn(client, { period: "daily" })).toEqual([]);
  expect(await sessionsOn(client, { period: "daily", at: server.clock.now() - DAY })).toEqual([id]);
});

test("voiding restores the next-best score in every period, and restoring puts it back", async () => {
  await serve("2030-03-20T12:00Z");
  await server.repeatOneDeal();
  const client = await server.connect();
  const lastSeason = await server.play(client, "steady");
  await server.moveTo("2030-04-02T12:00Z");
  const lastWeek = await server.play(client, "slow");
  await server.moveTo("2030-04-09T12:00Z");
  const yesterday = await server.play(client, "resign");
  await server.moveTo("2030-04-10T12:00Z");
  const best = await server.play(client, "fast");
  const everywhere = PERIODS.map(() => [best.id]);
  expect(await inEachPeriod(client)).toEqual(everywhere);

  await server.correct(best.id, "void");
  expect(await inEachPeriod(client)).toEqual([[], [yesterday.id], [lastWeek.id], [lastSeason.id]]);
  expect((await server.services.boards.recompute()).corrected).toBe(0);
  await server.correct(best.id, "accepted");
  await server.correct(lastWeek.id, "void");
  expect(await inEachPeriod(client)).toEqual(everywhere);
  expect((await server.services.boards.recompute()).corrected).toBe(0);
});

test("a held result reaches no board, and once released counts in the period in which it was played", async () => {
  await serve();
  const client = await server.connect();
  const held = await server.play(client, "inhuman");
  expect(held.status).toBe("held");
  expect(await inEachPeriod(client)).toEqual([[], [], [], []]);
  await server.advance(8 * DAY);
  await server.correct(held.id, "accepted");
  expect(await inEachPeriod(client)).toEqual([[], [], [held.id], [held.id]]);
  expect(await inEachPeriod(client, held.finishedAt)).toEqual(PERIODS.map(() => [held.id]));
});

test("recomputing repairs wrong entries and counts, and leaves other features' boards alone", async () => {
  await serve();
  const [ann, bob] = await server.connectMany(2);
  await server.play(ann, "fast");
  await server.play(bob, "resign");
  await server.play(bob, "resign", { mode: "daily" });
  const read = () =>
    Promise.all([bob.dailies.board(GAME), ...PERIODS.map((period) => bob.leaderboard(GAME, { period }))]);
  const right = await read();
  const recompute = async () => (await server.asOperator("POST", "/boards/recompute")).body;
  expect(await recompute()).toEqual({ players: 2, corrected: 0 });

  const { ledger, boards } = server.services;
  await server.db.deleteFrom("board_entries").where("player_id", "=", bob.player.id).execute();
  const invented = [`score/${GAME}/classic/all-time`, `score/${GAME}/large/all-time`, "other/board"];
  await ledger.transaction((tx) =>
    boards.table.set(
      tx,
      invented.map((board) => ({ board, playerId: ann.player.id, score: 1, at: 1 })),
    ),
  );
  expect(await read()).not.toEqual(right);

  expect((await recompute()).corrected).toBeGreaterThan(0);
  expect(await read()).toEqual(right);
  expect((await bob.leaderboard(GAME, { preset: "large" })).total).toBe(0);
  expect(await boards.table.size(server.db, "other/board")).toBe(1);
  expect((await recompute()).corrected).toBe(0);
  expect((await server.http("POST", "/v1/admin/boards/recompute", { token: ann.token })).status).toBe(401);
});

test("a changed schedule takes in earlier results once the boards are recomputed", async () => {
  await serve();
  const client = await server.connect();
  const { id } = await server.play(client, "resign");
  await server.restart(0, { dailySchedule: "0 6 * * *" });
  await server.services.boards.recompute();
  expect(await sessionsOn(client, { period: "daily" })).toEqual([id]);
  expect((await client.leaderboard(GAME, { period: "daily" })).endsAt).toBe(Date.parse("2030-05-16T06:00Z"));
});

test("a bad request for a board gets a stable code", async () => {
  await serve();
  const codeOf = async (tail) => (await server.http("GET", `/v1/leaderboards/${tail}`)).body.error?.code;
  expect(await codeOf("constructor")).toBe("game.unknown");
  expect(await codeOf(`${GAME}?preset=constructor`)).toBe("preset.unknown");
  const tooMany = Array.from({ length: 101 }, (_, n) => n).join();
  for (const query of [
    "limit=0",
    "limit=101",
    "limit=1.5",
    "period=hourly",
    "at=soon",
    "at=-1",
    "at=99999999999999",
    "cursor=x",
    "cursor=%00",
    "around=a&players=b",
    `players=${tooMany}`,
    "perod=daily",
  ]) {
    expect([query, await codeOf(`${GAME}?${query}`)]).toEqual([query, "request.invalid"]);
  }
  for (const query of [
    "period=daily&at=0",
    "period=seasonal&at=0",
    "period=weekly&at=32503679999999",
    "players=__proto__,%20b",
  ]) {
    expect([undefined, "board.no_period"]).toContain(await codeOf(`${GAME}?${query}`));
  }
});
