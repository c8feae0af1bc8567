import { afterEach, beforeEach, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { countSessions } from "../../server/operator/analytics/counting.ts";
import { Days } from "../../server/operator/analytics/days.ts";
import { addTo, durationBucket, medianSeconds } from "../../server/operator/analytics/tallies.ts";
import { operatorOf } from "../admin/operator.ts";
import { DAY, GAME, HOUR, moveTo, play, startAt, TIME_LIMIT } from "../boards/still-server.ts";
import { owner, use } from "../boosters/shop.ts";
import { beat, finish, publish, start, tiny } from "../campaigns/world.ts";
import { resign } from "../harness/play.ts";
import type { TestServer } from "../harness/server.ts";

const ZONE = "Asia/Shanghai";
let server: TestServer;
beforeEach(async () => void (server = await startAt("2030-01-15T12:00:00+08:00", { timeZone: ZONE })));
afterEach(() => server.stop());

const analytics = () => operatorOf(server).analytics;
const practice = { mode: "practice" };

// Reading counts what has happened so far, so the two runs cut the same play into different batches.
test.each([
  ["as it happens", () => analytics().days()],
  ["afterwards", async () => {}],
])("a level's figures follow its players to their first win, counted %s", async (_when, look) => {
  await publish(server, { world: { levels: [1, 2, 3].map(tiny), boosters: { extraTube: 1 } } });
  const [ann, bob, cy] = [
    await owner(server, { extraTube: 1 }),
    await server.connect(),
    await server.connect(),
  ];
  async function attempt(client, level: number, end) {
    server.clock.advance(1000);
    const session = await start(client, "world", level);
    await look();
    await end(session);
    await look();
  }
  const win = (session) => finish(server, session);
  for (const end of [resign, resign, win, win, resign]) await attempt(ann, 1, end);
  await attempt(bob, 1, win);
  await attempt(cy, 1, async () => {});
  await attempt(ann, 2, (session) => session.act(use("extraTube")).then(() => resign(session)));

  const [first, second, third] = (await analytics().pack(GAME, "world")).levels;
  expect(first).toMatchObject({ number: 1, par: 3, simulatedWinRate: 100, players: 3, winners: 2 });
  expect(first).toMatchObject({ starts: 7, wins: 3, quits: 3, losses: 0, unfinished: 1, winRate: 42.86 });
  expect(first.attemptsToWin).toBe((3 + 1) / 2);
  expect(second).toMatchObject({ players: 1, winners: 0, attemptsToWin: null, boosters: { extraTube: 1 } });
  expect(third).toMatchObject({ starts: 0, winRate: null, medianSeconds: null });
  expect((await analytics().presets()).presets).toEqual([]);
  expect((await analytics().days({ days: 1 })).days).toEqual([{ day: "2030-01-15", players: 3, starts: 8 }]);
});

test("a level keeps its figures when it moves, and another pack has its own", async () => {
  await publish(server, { world: { levels: [tiny(1)] } });
  await beat(server, await server.connect(), "world", 1);
  await publish(server, { world: { levels: [tiny(0), tiny(1)] }, other: { levels: [tiny(1)] } });
  const winsIn = async (pack: string) => (await analytics().pack(GAME, pack)).levels.map(({ wins }) => wins);
  expect([await winsIn("world"), await winsIn("other")]).toEqual([[0, 1], [0]]);
});

test("a preset has a win rate and a duration in each mode, which practice on a level leaves alone", async () => {
  const client = await server.connect();
  const won = await play(server, client, "steady");
  await play(server, client, "resign");
  await client.play(GAME, { mode: "ranked" });
  await server.advance(TIME_LIMIT + HOUR);
  await play(server, client, "resign", practice);
  await play(server, client, "resign", { ...practice, level: 1 });
  const [ranked, ...others] = (await analytics().presets()).presets;
  expect(ranked).toMatchObject({ game: GAME, preset: "classic", edition: 1, mode: "ranked" });
  expect(ranked).toMatchObject({ starts: 3, wins: 1, quits: 1, losses: 1, winRate: 33.33 });
  expect(Math.abs((1000 * ranked.medianWinSeconds) / won.elapsedMs - 1)).toBeLessThan(0.055);
  expect(others).toMatchObject([{ mode: "practice", starts: 1 }]);
});

test("a player counts once a day, by the server's midnight, and a game counts on the day that it started", async () => {
  const client = await server.connect();
  await play(server, client, "resign", practice);
  await moveTo(server, "2030-01-15T23:59:59.999+08:00");
  const late = await client.play(GAME);
  await server.advance(1);
  await resign(late);
  await client.play(GAME);
  expect((await analytics().days({ from: "2030-01-14" })).days).toEqual([
    { day: "2030-01-14", players: 0, starts: 0 },
    { day: "2030-01-15", players: 1, starts: 2 },
    { day: "2030-01-16", players: 1, starts: 1 },
  ]);
  expect((await analytics().presets({ to: "2030-01-15" })).presets).toMatchObject([{ starts: 2, quits: 2 }]);
  expect((await analytics().presets({ days: 1 })).presets).toMatchObject([{ starts: 1, quits: 0 }]);
});

test("each game counts once, though several count at a time and the server restarts", async () => {
  for (let player = 0; player < 4; player++) {
    const client = await server.connect();
    for (let game = 0; game < 4; game++) await play(server, client, "resign", practice);
  }
  const count = (ms: number) => countSessions(server.services.core.store, new Days(ZONE, 0), ms);
  await count(0);
  await server.restart();
  await Promise.all([count(5000), count(5000), count(5000)]);
  expect((await analytics().days({ days: 1 })).days).toMatchObject([{ players: 4, starts: 16 }]);
  expect((await analytics().presets()).presets).toMatchObject([{ starts: 16, quits: 16 }]);
});

test("practice expires only once it is counted, and neither that nor deleting an account changes a figure", async () => {
  const client = await server.connect();
  for (let game = 0; game < 2; game++) await play(server, client, "resign", practice);
  await client.account.delete();
  const stored = async () => (await server.db.selectFrom("sessions").select("id").execute()).length;

  // While the tallies cannot be written, a start runs the expiry alone.
  await server.db.schema.alterTable("analytics").renameTo("away").execute();
  await server.db.updateTable("sessions").set({ counted: 0 }).execute();
  await server.db.deleteFrom("away").execute();
  await server.restart(40 * DAY, { logLevel: "silent" });
  await server.restart(0, { logLevel: "silent" });
  expect(await stored()).toBe(2);

  await server.db.schema.alterTable("away").renameTo("analytics").execute();
  await server.advance(2 * HOUR);
  expect(await stored()).toBe(0);
  expect((await analytics().days({ to: "2030-01-15", days: 1 })).days).toMatchObject([
    { players: 1, starts: 2 },
  ]);
});

test("the CSV has the same figures, and a title stays text in a spreadsheet", async () => {
  const titles = ["=1+1", "1-2", 'a;@b,"c"', "第一关"];
  const levels = titles.map((title) => ({ ...tiny(title), title }));
  await publish(server, { world: { levels, boosters: { extraTube: 1 } } });
  const session = await start(await owner(server, { extraTube: 1 }), "world", 1);
  await session.act(use("extraTube"));
  await resign(session);
  async function linesOf(choice, name: string) {
    const response = await analytics().export(choice);
    expect(response.headers.get("content-disposition")).toContain(`${name}.csv`);
    return (await response.text()).trim().split("\r\n");
  }
  const [head, ...lines] = await linesOf(
    { table: "levels", game: GAME, pack: "world" },
    "ball-sort-world-levels",
  );
  expect(head).toMatch(/^level,id,title,par,simulated_win_rate,players,.*,booster_extraTube$/);
  expect(lines[0]).toMatch(/,3,100,1,0,,1,0,0,1,0,0,[\d.]+,,0,1$/);
  expect(lines.map((line) => /^\d,[^,]+,(.*),3,100,/.exec(line)[1])).toEqual([
    "'=1+1",
    "'1-2",
    `"a;'@b,""c"""`,
    "第一关",
  ]);
  expect(await linesOf({ table: "days", days: 1 }, "days-2030-01-15-to-2030-01-15")).toEqual([
    "day,players,starts",
    "2030-01-15,1,1",
  ]);
  await play(server, await server.connect(), "resign");
  const [, preset] = await linesOf({ table: "presets" }, "presets-2029-12-17-to-2030-01-15");
  expect(preset).toMatch(/^ball-sort,classic,1,.*,ranked,1,0,0,1,0,0,/);
});

test("a faulty range or pack is refused", async () => {
  for (const range of [
    { from: "2030-02-30" },
    { from: "2030-01-16" },
    { from: "2020-01-01" },
    { from: "2030-01-01", days: 3 },
    { days: 0 },
    { days: 1.5 },
  ])
    await expect(analytics().days(range)).rejects.toMatchObject({ code: "request.invalid" });
  await expect(analytics().export({ table: "levels" })).rejects.toMatchObject({ code: "request.invalid" });
  await expect(analytics().pack(GAME, "nothing")).rejects.toMatchObject({ code: "pack.unknown" });
});

test("a median of tallied durations is within about 5% of the true one", () => {
  const durations = fc.array(fc.integer({ min: 1, max: 30 * DAY }), { minLength: 1 });
  const property = fc.property(durations, (times) => {
    const tally = times.reduce((sum, ms) => addTo(sum, { winTimes: { [durationBucket(ms)]: 1 } }), {});
    const median = times.toSorted((a, b) => a - b)[(times.length - 1) >> 1];
    expect(Math.abs((1000 * medianSeconds(tally.winTimes)) / median - 1)).toBeLessThan(0.055);
  });
  fc.assert(property, { seed: 1 });
});
