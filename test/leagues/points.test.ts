import { expect, test } from "@jest/globals";
import { operatorOf } from "../admin/operator.ts";
import { GAME, idsOf, serve, server } from "../boards/scene.ts";
import { closeWeek, cohortOf, cup, GAMES, MONDAY, publish, score, serveLeague, WEEK } from "./scene.ts";

const pointsOf = async (client) =>
  (await cup(client)).cohort.entries.find(({ playerId }) => playerId === client.player.id)?.points;

test("a server with nothing published has a weekly league, which a first ranked game joins", async () => {
  await serve();
  const ann = await server.connect({ name: "Ann" });
  const period = { startsAt: MONDAY, endsAt: MONDAY + WEEK, status: "open" };
  expect(await ann.leagues.list()).toMatchObject([
    { name: "weekly", cohortSize: 30, promote: 7, demote: 5, ...period },
  ]);
  await server.play(ann, "fast", { mode: "practice" });
  expect(await ann.leagues.get("weekly")).toMatchObject({ tier: "bronze", cohort: null, last: null });

  const won = await server.play(ann, "fast");
  expect(await ann.leagues.get("weekly")).toMatchObject({
    results: [{ sessionId: won.id, points: won.score }],
    cohort: { tier: "bronze", entries: [{ place: 1, name: "Ann", points: won.score, movement: "up" }] },
  });
  expect((await ann.account.export()).records.league_members).toMatchObject([{ points: won.score }]);
  await expect(ann.leagues.get("monthly")).rejects.toMatchObject({ code: "league.not_found" });
  await expect(ann.leagues.get("weekly", { at: MONDAY - 1 })).rejects.toMatchObject({
    code: "league.not_found",
  });
});

test("only the best results count, so a few good games beat many poor ones, and the earlier wins a tie", async () => {
  await serveLeague({ bestResults: 3 });
  const [grinder, expert, late] = await server.connectMany(3);
  for (let game = 0; game < 12; game++) await score(grinder, 100 + game);
  for (const client of [expert, late]) for (const points of [200, 300]) await score(client, points);
  expect(await cohortOf(grinder)).toEqual(idsOf(expert, late, grinder));
  expect(await pointsOf(grinder)).toBe(111 + 110 + 109);
});

test("a league counts only its own modes, games and presets, of any edition", async () => {
  await serveLeague({ modes: ["ranked"], games: ["Ball Sort", "klondike/draw-3"] });
  const ann = await server.connect();
  await score(ann, 1, { game: "klondike", preset: "draw-1" });
  await score(ann, 2, { mode: "daily", contest_id: "day" });
  expect((await cup(ann)).cohort).toBeNull();
  await score(ann, 40, { game: "klondike", preset: "draw-3@2" });
  await score(ann, 800);
  expect(await pointsOf(ann)).toBe(840);
});

test("a held result counts once it is released, and a void one gives way to the next best", async () => {
  await serveLeague({ bestResults: 1 });
  const ann = await server.connect();
  const held = await score(ann, 900, { status: "held" });
  expect((await cup(ann)).cohort.entries).toEqual([]);
  const modest = await score(ann, 100);
  await server.correct(held, "accepted");
  expect(await pointsOf(ann)).toBe(900);
  await server.correct(held, "held");
  expect(await pointsOf(ann)).toBe(100);
  await server.correct(modest, "void");
  expect((await cup(ann)).cohort.entries).toEqual([]);
});

test("results of different presets that commit at once fill cohorts exactly, and none is lost", async () => {
  await serveLeague({ cohortSize: 10 });
  const players = await server.connectMany(23);
  await Promise.all(
    players.flatMap((client) => [
      score(client, 1),
      score(client, 20, { game: "klondike", preset: "draw-1" }),
    ]),
  );
  const cohorts = new Map(
    (await Promise.all(players.map((each) => cup(each)))).map(({ cohort }) => [cohort.number, cohort]),
  );
  expect([...cohorts.values()].map(({ entries }) => entries.length).sort((a, b) => a - b)).toEqual([
    3, 10, 10,
  ]);
  expect(
    new Set([...cohorts.values()].flatMap(({ entries }) => entries.map(({ points }) => points))),
  ).toEqual(new Set([21]));
});

test("a period that has been joined keeps its terms through a new revision, and tiers are carried by name", async () => {
  await serveLeague({ tiers: [{ name: "low" }, { name: "top" }], bestResults: 2 });
  const ann = await server.connect();
  await score(ann, 10);
  const tiers = [{ name: "new" }, { name: "low" }, { name: "top" }];
  const { changes } = await publish({ tiers, bestResults: 1, schedule: "0 0 1 * *" });
  expect(changes).toMatchObject([
    { kind: "league", name: "cup", detail: expect.stringContaining("keeps its terms") },
  ]);
  await score(ann, 20);
  expect(await cup(ann)).toMatchObject({ bestResults: 2, endsAt: MONDAY + WEEK });
  expect(await pointsOf(ann)).toBe(30);

  await closeWeek();
  await score(ann, 5);
  expect(await cup(ann)).toMatchObject({
    bestResults: 1,
    tier: "top",
    startsAt: MONDAY + WEEK,
    endsAt: Date.parse("2030-06-01T00:00Z"),
  });
});

test("a retired league is played to the end of its period", async () => {
  await serveLeague({});
  const [ann, bob] = await server.connectMany(2);
  await score(ann, 10);
  await publish(null);
  await score(bob, 20);
  expect(await cohortOf(ann)).toEqual(idsOf(bob, ann));
  await closeWeek();
  expect(await ann.leagues.list()).toEqual([]);
  expect(await cup(ann, MONDAY)).toMatchObject({ status: "final" });
});

test("a deleted account keeps its place, without its name", async () => {
  await serveLeague({});
  const [ann, bob] = [await server.connect({ name: "Ann" }), await server.connect()];
  await score(ann, 20);
  await score(bob, 10);
  await ann.account.delete();
  expect((await cup(bob)).cohort.entries[0]).toMatchObject({
    points: 20,
    name: expect.stringMatching(/deleted/i),
  });
});

test("a league's faults are named by place, and its keys may be spelled loosely", async () => {
  await serve();
  const { catalogue } = operatorOf(server);
  const leagues = {
    a: { cohortSize: 4, promote: 3, demote: 2, schedule: "weekly", games: ["spider", `${GAME}/clasic`] },
    b: { tiers: [{ name: "x" }, { name: "x" }], timeZone: "Mars/Olympus" },
    c: { modes: ["duel"], bestResult: 3 },
  };
  const { faults } = await catalogue.publish({ games: GAMES, leagues }).catch((error) => error);
  expect(faults.map(({ place }) => place.replace("leagues.", "")).sort()).toEqual([
    "a",
    "a.games[0]",
    "a.games[1]",
    "a.schedule",
    "b.tiers[1]",
    "b.timeZone",
    "c.bestResult",
    "c.modes[0]",
  ]);
  await catalogue.publish({
    games: GAMES,
    Leagues: { cup: { cohort_size: "12", TimeZone: " Asia/Shanghai " } },
  });
  expect(await cup(await server.connect())).toMatchObject({
    cohortSize: 12,
    startsAt: Date.parse("2030-05-12T16:00Z"),
  });
  expect((await catalogue.publish(await catalogue.document())).published).toBe(false);
});
