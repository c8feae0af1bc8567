import { expect, test } from "@jest/globals";
import { Days } from "../../server/competition/dailies/days.ts";
import { MAX_REFUND_MS } from "../../server/play/sessions/game-clock.ts";
import { commitmentTo } from "../../shared/session/commitment.ts";
import { DAY, GAME, HOUR, idsOf, idsOn, serve, server, TIME_LIMIT } from "../boards/scene.ts";
import { resign } from "../harness/play.ts";

const DAILY = { mode: "daily" } as const;
const MIDNIGHT = Date.parse("2030-05-16T00:00Z");

test("everyone gets one deal per game per day, across a restart, and a new one from the boundary on", async () => {
  await serve();
  const [first, second, third, late] = await server.connectMany(4);
  expect(await first.dailies.get(GAME)).toMatchObject({ commitment: null, attempt: null, endsAt: MIDNIGHT });
  const sessions = await Promise.all([first, second, third].map((client) => client.play(GAME, DAILY)));
  const { commitment } = await first.dailies.get(GAME);
  expect(sessions.map(({ info }) => info.commitment)).toEqual([commitment, commitment, commitment]);
  expect(sessions[1].view).toEqual(sessions[0].view);
  await Promise.all(sessions.map(resign));

  await server.restart(MIDNIGHT - 1 - server.clock.now());
  expect((await late.play(GAME, DAILY)).info.commitment).toBe(commitment);
  expect((await second.play("klondike", DAILY)).info.commitment).not.toBe(commitment);
  server.clock.advance(1);
  expect((await first.play(GAME, DAILY)).info.commitment).not.toBe(commitment);
});

test("nodes that race for a day's deal all get the same one", async () => {
  await serve();
  const { core, boards, dealer } = server.services;
  const nodes = [1, 2, 3].map(() => new Days(core, boards.calendar, dealer));
  const undealt = await nodes[0].at(GAME, server.clock.now());
  const dealt = await Promise.all(nodes.map((days) => days.dealt(undealt)));
  expect(dealt).toEqual([dealt[0], dealt[0], dealt[0]]);
  expect(await server.db.selectFrom("dailies").selectAll().execute()).toEqual([dealt[0]]);
});

test("the one attempt is spent when the deal is shown, even if no move is made", async () => {
  await serve();
  const client = await server.connect();
  await expect(client.play(GAME, { ...DAILY, preset: "large" })).rejects.toMatchObject({
    code: "daily.wrong_preset",
  });
  const start = () =>
    server.http("POST", "/v1/sessions", { token: client.token, body: { game: GAME, ...DAILY } });
  const replies = await Promise.all([start(), start(), start()]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  const sessionId = replies.find(({ status }) => status === 200).body.session.id;
  expect((await client.dailies.get(GAME)).attempt).toEqual({ sessionId, result: null });

  await server.restart(HOUR);
  await server.advance(TIME_LIMIT);
  await expect(client.play(GAME, DAILY)).rejects.toMatchObject({ code: "daily.already_played", sessionId });
  await server.correct(sessionId, "void");
  await expect(client.play(GAME, DAILY)).rejects.toMatchObject({ code: "daily.already_played" });
  expect(await server.db.selectFrom("sessions").select("id").execute()).toEqual([{ id: sessionId }]);
});

test("a start that crosses midnight while it waits gets the new day's deal", async () => {
  await serve("2030-05-15T23:59:59.999Z");
  const { dealer } = server.services;
  const { rankedDeal } = dealer;
  dealer.rankedDeal = (variant) => (server.clock.advance(1), rankedDeal.call(dealer, variant));
  const client = await server.connect();
  const { id } = await client.play(GAME, DAILY);
  expect((await client.dailies.get(GAME)).attempt.sessionId).toBe(id);
  expect((await client.dailies.get(GAME, { at: MIDNIGHT - 1 })).attempt).toBeNull();
});

test("the seed and the replays open only once the last attempt, with the longest refund, has run out", async () => {
  await serve();
  const [early, last] = await server.connectMany(2);
  const { id, seed } = await server.play(early, "fast", DAILY);
  const shown = async () => ({
    day: (await early.dailies.get(GAME, { at: MIDNIGHT - 1 })).seed,
    list: (await early.dailies.days(GAME)).days[0].seed,
    session: (await early.sessionInfo(id)).result.seed,
    replay: (await server.http("GET", `/v1/sessions/${id}/replay`, { token: early.token })).status === 200,
  });
  const nothing = { day: null, list: null, session: null, replay: false };
  expect([seed, await shown()]).toEqual([null, nothing]);

  await server.moveTo(MIDNIGHT - 1);
  const session = await last.play(GAME, DAILY);
  await server.restart(MAX_REFUND_MS + 1000);
  const { opensAt, commitment } = await last.dailies.get(GAME, { at: MIDNIGHT - 1 });
  expect((await last.sessionInfo(session.id)).deadline).toBe(opensAt - 1);
  await server.moveTo(opensAt - 2);
  expect([(await last.sessionInfo(session.id)).result, await shown()]).toEqual([null, nothing]);
  await server.moveTo(opensAt - 1);
  expect(await shown()).toEqual(nothing);

  await server.moveTo(opensAt);
  const opened = await shown();
  expect(commitmentTo(opened.day)).toBe(commitment);
  expect(opened).toEqual({ day: opened.day, list: opened.day, session: opened.day, replay: true });
  expect(idsOn(await last.dailies.board(GAME, { at: MIDNIGHT - 1 }))).toEqual(idsOf(early, last));
  expect((await last.dailies.board(GAME)).total).toBe(0);
});

test("the day's board and the streaks follow releases and voids", async () => {
  await serve();
  const [quitter, suspect] = await server.connectMany(2);
  await server.play(quitter, "resign", DAILY);
  const held = await server.play(suspect, "inhuman", DAILY);
  const standing = async () => {
    const { rank, total, streaks } = await suspect.dailies.get(GAME);
    expect((await server.services.boards.recompute()).corrected).toBe(0);
    return [rank, total, streaks.played.current, streaks.won.current];
  };
  expect(await standing()).toEqual([null, 1, 1, 0]);
  await server.correct(held.id, "accepted");
  expect(await standing()).toEqual([1, 2, 1, 1]);
  await server.correct(held.id, "void");
  expect(await standing()).toEqual([null, 1, 0, 0]);
  expect((await server.http("GET", `/v1/dailies/${GAME}`)).body).toMatchObject({
    total: 1,
    attempt: null,
    streaks: null,
  });
});

test("a streak runs through the change to summer time and a restart, and ends with a missed day", async () => {
  await serve("2030-03-30T22:30Z", { timeZone: "Europe/Paris" });
  const client = await server.connect();
  const streaks = async () => (await client.dailies.get(GAME)).streaks;
  await server.play(client, "fast", DAILY);
  await server.moveTo("2030-03-31T21:30Z");
  await server.play(client, "fast", DAILY);
  await server.restart(HOUR);
  expect((await streaks()).won).toEqual({ current: 2, best: 2 });
  await server.play(client, "resign", DAILY);
  expect(await streaks()).toEqual({ played: { current: 3, best: 3 }, won: { current: 0, best: 2 } });
  await server.advance(2 * DAY);
  expect((await streaks()).played).toEqual({ current: 0, best: 3 });

  const recent = await client.dailies.days(GAME, { limit: 2 });
  const older = await client.dailies.days(GAME, { cursor: recent.next });
  const days = [...recent.days, ...older.days].map(({ startsAt, endsAt, attempt }) => [
    (endsAt - startsAt) / HOUR,
    attempt.result.outcome,
  ]);
  expect([days, older.next]).toEqual([
    [
      [24, "lost"],
      [23, "won"],
      [24, "won"],
    ],
    null,
  ]);
});

test("changing the time zone in the middle of a day grants no second attempt and breaks no streak", async () => {
  await serve();
  const client = await server.connect();
  await server.play(client, "resign", DAILY);
  await server.restart(4 * HOUR, { timeZone: "Asia/Tokyo" });
  await expect(client.play(GAME, DAILY)).rejects.toMatchObject({ code: "daily.already_played" });
  await server.moveTo(MIDNIGHT);
  await server.play(client, "resign", DAILY);
  expect(await client.dailies.get(GAME)).toMatchObject({
    startsAt: MIDNIGHT,
    endsAt: MIDNIGHT + 15 * HOUR,
    streaks: { played: { current: 2 } },
  });
});
