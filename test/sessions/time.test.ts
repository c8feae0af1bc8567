import { expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { CautiousClock } from "../../server/platform/time/cautious-clock.ts";
import { DAY, GAME, HOUR, serve, server, TIME_LIMIT } from "../boards/scene.ts";
import { flatBoard } from "../harness/levels.ts";
import { playLine, resign, win, winningLine } from "../harness/play.ts";
import { until } from "../harness/wait.ts";

const RANKED = { mode: "ranked" };
const DAILY = { mode: "daily" };

async function expectToVerify(id: string) {
  expect(await verifyReplay(await server.services.proof.replay(id))).toMatchObject({ ok: true });
}

test("an outage moves the deadline, and counts for the score as any other wait does", async () => {
  await serve();
  await server.repeatOneDeal();
  const [waiter, interrupted] = await server.connectMany(2);
  const waited = await waiter.play(GAME, RANKED);
  const line = await winningLine(server, waited);
  await server.advance(25_000);
  await playLine(server, waited, line, 0);

  const { id, info } = await interrupted.play(GAME, RANKED);
  await server.restart(25_000);
  const session = await interrupted.resume(id);
  expect(session.info).toMatchObject({ startedAt: info.startedAt, deadline: info.deadline + 25_000 });
  await playLine(server, session, line, 0);
  expect(await session.finished).toMatchObject({ elapsedMs: 25_000, score: (await waited.finished).score });
  await expectToVerify(id);
});

test("the time that an outage adds can be played in, and runs out", async () => {
  await serve();
  const [player, idler] = await server.connectMany(2);
  const [played, idle] = [await player.play(GAME, RANKED), await idler.play(GAME, RANKED)];
  for (const session of [played, idle]) session.close();
  await server.restart(200_000);
  await server.advance(TIME_LIMIT - 100_000);
  expect((await win(server, await player.resume(played.id))).elapsedMs).toBeGreaterThan(TIME_LIMIT);
  await server.advance(100_000);
  const { result } = await idler.sessionInfo(idle.id);
  expect(result).toMatchObject({ reason: "timeout", elapsedMs: TIME_LIMIT + 200_000 });
  for (const { id } of [played, idle]) await expectToVerify(id);
});

test("an outage does not excuse a burst before it", async () => {
  await serve();
  const client = await server.connect();
  const session = await client.play(GAME, { ...RANKED, preset: "large" });
  await playLine(server, session, (await winningLine(server, session)).slice(0, -1), 5);
  session.close();
  await server.restart(25_000);
  expect((await win(server, await client.resume(session.id))).status).toBe("held");
});

test.each([
  [-HOUR, "ranked"],
  [-HOUR, "practice"],
  [DAY, "ranked"],
])("when the clock steps by %d ms, a %s game keeps its time, through a restart too", async (step, mode) => {
  await serve();
  const client = await server.connect();
  const left = await client.play(GAME, { mode });
  left.close();
  await server.restart();
  server.clock.step(step);
  await server.advance(37_000);
  await server.restart();
  const session = await client.resume(left.id);
  const { elapsedMs, reason } = await resign(session);
  // Postgres's own clock adds the real time that the restarts took.
  expect([elapsedMs >= 37_000, elapsedMs < 100_000, reason]).toEqual([true, true, "resigned"]);
  expect(Math.abs(server.clock.now() - session.info.startedAt - elapsedMs)).toBeLessThanOrEqual(500);
  await expectToVerify(left.id);
});

test("a clock that is set back while the server is down makes no game faster", async () => {
  await serve();
  const client = await server.connect();
  const left = await client.play(GAME, RANKED);
  left.close();
  await server.advance(20_000);
  await server.server.close();
  server.clock.step(-HOUR);
  // Postgres would know by its own clock that no such time has passed.
  const downMs = server.storage.databaseUrl ? 0 : 17_000;
  await server.restart(downMs);
  const { elapsedMs, reason } = await resign(await client.resume(left.id));
  expect([elapsedMs >= 20_000 + downMs, reason]).toEqual([true, "resigned"]);
});

test("after the clock steps back, shared jobs still run and an abandoned game ends on time", async () => {
  await serve();
  const client = await server.connect();
  const left = await client.play(GAME, RANKED);
  left.close();
  await server.restart();
  server.clock.step(-HOUR);
  server.clock.advance(TIME_LIMIT);
  expect((await until(async () => (await client.sessionInfo(left.id)).result)).reason).toBe("timeout");
});

test("a clock that is briefly a day ahead ends no daily, and one that stays ahead publishes none that is being played", async () => {
  await serve();
  const [done, playing, next, late] = await server.connectMany(4);
  const { id } = await server.play(done, "resign", DAILY);
  const at = server.clock.now();
  async function shownADayAhead(meanwhile: () => Promise<unknown>) {
    server.clock.step(DAY);
    await meanwhile();
    await server.advance(0);
    const { seed } = await done.dailies.get(GAME, { at });
    const { status } = await server.http("GET", `/v1/sessions/${id}/replay`);
    const { result } = await done.sessionInfo(id);
    server.clock.step(-DAY);
    return [seed !== null, status === 200, result.seed !== null];
  }
  expect(await shownADayAhead(() => server.advance(0))).toEqual([false, false, false]);
  expect((await server.play(next, "resign", DAILY)).status).toBe("accepted");

  // A server that starts with the wrong time has nothing to doubt it by.
  const session = await playing.play(GAME, DAILY);
  const believe = () => (server.services.core.cautiousClock = new CautiousClock(server.clock));
  expect(await shownADayAhead(async () => believe())).toEqual([false, false, false]);
  expect((await win(server, session)).status).toBe("accepted");
  expect(await shownADayAhead(async () => believe())).toEqual([true, true, true]);
  await expect(late.play(GAME, DAILY)).rejects.toMatchObject({ code: "daily.closed" });
});

test("a practice game can end after more milliseconds than 32 bits hold", async () => {
  await serve(undefined, { practiceDays: 365 });
  const client = await server.connect();
  const session = await client.play(GAME);
  server.clock.advance(60 * DAY);
  expect((await resign(session)).elapsedMs).toBe(60 * DAY);
  await expectToVerify(session.id);
});

test("a start rewrites no abandoned game, and those games still resume and expire", async () => {
  await serve();
  const client = await server.connect();
  const play = (levelTime: number) => client.play("pick-and-match", { level: flatBoard({ levelTime }) });
  const timed = await play(3600);
  timed.close();
  await server.restart();
  const untimed = await play(0);
  await untimed.act(untimed.legalActions()[0]);
  untimed.close();
  const rows = () => server.db.selectFrom("sessions").selectAll().orderBy("id").execute();
  const before = await rows();
  await server.restart(1000);
  expect(await rows()).toEqual(before);

  const resumed = await client.resume(untimed.id);
  expect(resumed.view).toEqual(untimed.view);
  resumed.close();
  await server.restart(31 * DAY);
  // Expiry waits until the games are counted, and comes round once an hour.
  await server.advance(0);
  await server.advance(HOUR);
  expect(await rows()).toEqual([]);
});
