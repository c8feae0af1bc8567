import { expect, test } from "@jest/globals";
import { Closing } from "../../server/competition/leagues/closing.ts";
import { Newcomers } from "../../server/competition/leagues/newcomers.ts";
import { operatorOf } from "../admin/operator.ts";
import { DAY, idsOf, server } from "../boards/scene.ts";
import {
  closeWeek,
  cohortOf,
  cup,
  MONDAY,
  score,
  scoreInOrder,
  serveLeague,
  THREE_TIERS,
  told,
  WEEK,
} from "./scene.ts";

const SMALL = { tiers: THREE_TIERS, cohortSize: 4, promote: 2, demote: 1 };
const tiersOf = (clients) => Promise.all(clients.map(async (client) => (await cup(client)).tier));

test("the top goes up and the bottom down, within the tiers, and whoever stays away keeps theirs", async () => {
  await serveLeague({ ...SMALL, cohortSize: 2, promote: 1 });
  const players = await server.connectMany(4);
  const [a, b, c, d] = players;
  await scoreInOrder(players);
  await closeWeek();
  expect(await tiersOf(players)).toEqual(["mid", "low", "mid", "low"]);
  expect((await cup(a)).last).toMatchObject({ final: true, place: 1, of: 2, points: 1000, movement: "up" });

  await scoreInOrder([c, a]);
  await score(b, 0);
  expect(await cohortOf(a)).toEqual(idsOf(c, a));
  await closeWeek();
  await closeWeek();
  // Nobody rises on no points, even alone.
  expect(await tiersOf([a, b, c, d])).toEqual(["low", "low", "top", "low"]);
  expect(await told(a)).toEqual([
    { league: "cup", period: MONDAY, tier: "low", cohort: 1, place: 1, of: 2, points: 1000, movement: "up" },
    expect.objectContaining({ period: MONDAY + WEEK, tier: "mid", place: 2, movement: "down" }),
  ]);
});

test("a correction in the review window changes the promotions, and moves those who have played on", async () => {
  await serveLeague(SMALL);
  const players = await server.connectMany(4);
  const [cheat, second, third, fourth] = players;
  const [cheated] = await scoreInOrder(players);
  await server.moveTo(MONDAY + WEEK);
  await scoreInOrder(players);
  expect(await cohortOf(cheat)).toEqual(idsOf(cheat, second));
  expect((await cup(third)).last).toMatchObject({ final: false, place: 3, movement: "stay" });
  expect(await cup(third, MONDAY)).toMatchObject({
    status: "provisional",
    reviewEndsAt: MONDAY + WEEK + DAY,
  });

  await server.correct(cheated, "void");
  expect((await cup(third)).last).toMatchObject({ final: false, place: 2, movement: "up" });
  expect(await told(third)).toEqual([]);
  await server.advance(DAY);
  expect(await cohortOf(third)).toEqual(idsOf(second, third));
  expect(await cohortOf(cheat)).toEqual(idsOf(cheat, fourth));
  expect(await cup(cheat)).toMatchObject({ tier: "low", results: [{ points: 1000 }], last: { place: null } });
  expect(await told(cheat)).toEqual([]);
});

test("after the window only an amendment changes places, and promotions stand", async () => {
  await serveLeague(SMALL);
  const operator = operatorOf(server);
  const players = await server.connectMany(3);
  const [cheat, second, suspect] = players;
  const [cheated] = await scoreInOrder([cheat, second]);
  const held = await score(suspect, 5000, { status: "held" });
  await expect(operator.amendLeague("cup", MONDAY)).rejects.toMatchObject({ code: "league.not_final" });
  await closeWeek();
  await server.correct(cheated, "void");
  await server.correct(held, "accepted");
  expect(await cohortOf(second, MONDAY)).toEqual(idsOf(cheat, second));
  expect((await operator.leaguePeriods("cup")).periods).toMatchObject([
    { status: "final", pendingPlayers: 2 },
  ]);
  expect((await operator.figures()).warnings).toMatchObject([{ code: "league.pending" }]);

  for (let repeat = 0; repeat < 2; repeat++)
    expect(await operator.amendLeague("cup", MONDAY)).toMatchObject({
      pendingPlayers: 0,
      amendedAt: server.clock.now(),
    });
  expect((await operator.figures()).warnings).toEqual([]);
  expect(await cohortOf(second, MONDAY)).toEqual(idsOf(suspect, second));
  expect(await tiersOf(players)).toEqual(["mid", "low", "low"]);
  expect(await told(cheat)).toMatchObject([{ place: 1 }, null]);
  expect(await told(second)).toMatchObject([{ place: 2 }]);
  expect(await told(suspect)).toMatchObject([{ place: 1, movement: "stay" }]);
});

test("an outage uses up no review window, and a close that is cut short goes on once, even on two nodes", async () => {
  await serveLeague({ ...SMALL, cohortSize: 2, promote: 1 });
  const players = await server.connectMany(12);
  await scoreInOrder(players);
  await server.restart(3 * WEEK);
  await server.advance(0);
  const reviewEndsAt = server.clock.now() + DAY;
  expect(await cup(players[0], MONDAY)).toMatchObject({ status: "provisional", reviewEndsAt });

  const node = () => {
    const { core, ledger } = server.services;
    return new Closing(core, ledger, new Newcomers(server.db, ledger));
  };
  await server.services.core.jobs.stop();
  server.clock.advance(DAY);
  await node().tend(0);
  expect((await Promise.all(players.map(told))).flat()).toHaveLength(2);
  await server.restart();
  await Promise.all([node().tend(60_000), node().tend(60_000), server.advance(0)]);
  expect((await Promise.all(players.map(told))).map((each) => each.length)).toEqual(players.map(() => 1));
  expect(await tiersOf(players)).toEqual(players.map((_, index) => (index % 2 === 0 ? "mid" : "low")));
});

test("a result counts in the period in which its game ended, though it is settled later", async () => {
  await serveLeague(SMALL);
  const [ann, bob] = await server.connectMany(2);
  await score(ann, 10);
  await server.moveTo(MONDAY + WEEK);
  await score(bob, 20, { started_at: MONDAY + WEEK - 5000, finished_at: MONDAY + WEEK - 1 });
  expect(await cohortOf(ann, MONDAY)).toEqual(idsOf(bob, ann));
  expect((await cup(bob)).cohort).toBeNull();
});

test("a clock that is briefly a year ahead neither stops the league nor holds its closing up", async () => {
  await serveLeague(SMALL);
  const [player, stray] = await server.connectMany(2);
  await score(player, 100);
  server.clock.step(52 * WEEK);
  await score(stray, 100);
  await server.advance(0);
  server.clock.step(-52 * WEEK);

  await closeWeek();
  await score(player, 200);
  await closeWeek();
  expect(await told(player)).toMatchObject([
    { period: MONDAY, points: 100 },
    { period: MONDAY + WEEK, points: 200 },
  ]);
});

test("players who are still waiting for a seat when their period closes get one, once, from either node", async () => {
  await serveLeague({ ...SMALL, reviewHours: 0 });
  const { core, ledger } = server.services;
  await core.jobs.stop();
  const players = await server.connectMany(8);
  await scoreInOrder(players);
  server.clock.advance(WEEK);
  const node = () => new Closing(core, ledger, new Newcomers(server.db, ledger));
  await Promise.all([node().tend(60_000), node().tend(60_000)]);
  expect((await Promise.all(players.map(told))).flat()).toMatchObject(
    players.map((_, index) => ({ cohort: index < 4 ? 1 : 2, place: 1 + (index % 4), of: 4 })),
  );
});

test("a later game that scores nothing does not lose its player a tie", async () => {
  await serveLeague(SMALL);
  const [ann, bob] = await server.connectMany(2);
  await score(ann, 10);
  await score(bob, 10);
  await score(ann, 0);
  expect(await cohortOf(ann)).toEqual(idsOf(ann, bob));
});
