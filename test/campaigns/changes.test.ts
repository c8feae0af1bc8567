import { afterEach, beforeEach, describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { ballSort, level, operatorOf } from "../catalogue/documents.ts";
import { StillClock } from "../harness/clock.ts";
import { resign, win } from "../harness/play.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import { beat, finish, GAME, publish, scoresOn, setStatus, start, starsIn, tiny } from "./world.ts";

let server, client, me;
beforeEach(async () => {
  const packs = { world: { levels: [1, 2, 3].map(tiny) } };
  server = await startServer({ clock: new StillClock(), catalogue: ballSort({ packs }) });
  client = await server.connect();
  me = client.player.id;
});
afterEach(() => server.stop());

const republish = (...names) => publish(server, { world: { levels: names.map(tiny) } });
const feed = (include?: string) =>
  server
    .http("GET", `/v1/admin/results?limit=500${include ? `&include=${include}` : ""}`, {
      token: OPERATOR_KEY,
    })
    .then(({ body }) => body);
const expectSoundBoards = async () => expect((await operatorOf(server).recomputeBoards()).corrected).toBe(0);

describe("publishing", () => {
  test("inserting and reordering levels keeps progress and boards", async () => {
    const { score } = await beat(server, client, "world", 1, 2);
    await beat(server, client, "world", 2, 3);
    await republish("new", 2, 1, 3);
    expect((await client.campaigns.progress(GAME, "world")).levels).toMatchObject([
      { unlocked: true, stars: 0 },
      { unlocked: true, stars: 3 },
      { unlocked: true, stars: 2 },
      { unlocked: true, stars: 0 },
    ]);
    expect(await scoresOn(client, { pack: "world", level: 3 })).toEqual([[me, score]]);
    expect(await scoresOn(client, { pack: "world" })).toEqual([[me, 5]]);
  });

  test("a changed level starts a new board, and the old one stays readable and can come back", async () => {
    await beat(server, client, "world", 1, 1);
    const { score } = await beat(server, client, "world", 2);
    const { levelId } = await client.leaderboard(GAME, { pack: "world", level: 2 });
    await republish(1, "changed", 3);
    expect(await scoresOn(client, { pack: "world", level: 2 })).toEqual([]);
    expect(await scoresOn(client, { pack: "world", levelId })).toEqual([[me, score]]);
    expect(await scoresOn(client, { pack: "world" })).toEqual([[me, 1]]);
    expect((await client.campaigns.history(GAME, "world")).at(-1)).toMatchObject({
      id: levelId,
      offered: false,
    });
    await expectSoundBoards();
    await operatorOf(server).catalogue.rollBack(1);
    expect([await starsIn(client, "world"), await scoresOn(client, { pack: "world" })]).toEqual([
      [1, 3, 0],
      [[me, 4]],
    ]);
  });

  test("a game in progress keeps its level and its thresholds, and a retired pack its boards", async () => {
    const session = await start(client, "world");
    await publish(server, { world: { levels: [{ ...tiny(1), stars: { two: 3, three: 3 } }], hints: false } });
    await operatorOf(server).catalogue.publish({ games: { klondike: {} } });
    await server.restart();
    const resumed = await client.resume(session.id);
    expect((await resumed.hint()).verdict).toBe("winnable");
    const { score, stars } = await finish(server, resumed, 2);
    expect(stars).toBe(2);
    await expect(start(client, "world")).rejects.toMatchObject({ code: "game.unknown" });
    expect(await scoresOn(client, { pack: "world", level: 1 })).toEqual([[me, score]]);
    expect(await scoresOn(client, { pack: "world" })).toEqual([[me, 2]]);
    expect(await client.campaigns.retired("ball-sort")).toContain("world");
  });

  test("a pack that a player is in stays open when the one that it requires grows", async () => {
    const next = { levels: [1, 2].map(tiny), requires: { pack: "world" } };
    await publish(server, { world: { levels: [tiny(1)] }, next });
    await beat(server, client, "world", 1);
    await beat(server, client, "next", 1);
    await publish(server, { world: { levels: [1, 2].map(tiny) }, next });
    expect((await start(client, "next")).info.level).toBe(2);
  });

  test.each([
    [{ pack: "none" }, "pack.unknown"],
    [{ pack: "world", level: 4 }, "level.unknown"],
    [{ pack: "world", levelId: "none" }, "level.unknown"],
    [{ pack: "world", period: "weekly" }, "request.invalid"],
    [{ level: 1 }, "request.invalid"],
  ])("the board %j is refused as %s", async (board, code) => {
    await expect(client.leaderboard(GAME, board)).rejects.toMatchObject({ code });
  });
});

describe("corrections", () => {
  test("a void takes a level, its stars and its places back, and restoring returns them", async () => {
    const lesser = await beat(server, client, "world", 1, 1);
    const best = await beat(server, client, "world", 1, 3);
    const boards = () =>
      Promise.all([1, undefined].map((level) => scoresOn(client, { pack: "world", level })));
    await setStatus(server, best.id, "void");
    expect(await boards()).toEqual([[[me, lesser.score]], [[me, 1]]]);
    await setStatus(server, lesser.id, "held");
    expect(await boards()).toEqual([[], []]);
    await expect(start(client, "world", 2)).rejects.toMatchObject({ code: "level.locked" });
    await setStatus(server, best.id, "accepted");
    expect(await boards()).toEqual([[[me, best.score]], [[me, 3]]]);
  });

  test("a win at a pace that no person has is held, and opens nothing", async () => {
    const [a, b, c, d, e] = ["red", "blue", "green", "pink", "cyan"];
    const tubes = [[a, b, c, d], [e, a, b, c], [d, e, a, b], [c, d, e, a], [b, c, d, e], [], []];
    await publish(server, { world: { levels: [{ capacity: 4, tubes }, level(2)] } });
    expect(await win(server, await start(client, "world"), 10)).toMatchObject({
      status: "held",
      receipt: null,
    });
    expect(await starsIn(client, "world")).toEqual([0, 0]);
    expect(await win(server, await start(client, "world"), 160)).toMatchObject({
      status: "accepted",
      stars: 3,
    });
  });

  test("an instant win of a tiny level opens the next, but ranks below a person's, also after a correction", async () => {
    const board = async () => (await scoresOn(client, { pack: "world", level: 1 })).map(([, score]) => score);
    const instant = await finish(server, await start(client, "world", 1), 3, 10);
    expect(await starsIn(client, "world")).toEqual([3, 0, 0]);
    expect(await board()).toEqual([instant.score]);
    const slow = await beat(server, client, "world", 1, 1);
    const better = await beat(server, client, "world", 1, 2);
    expect(better.score).toBeLessThan(instant.score);
    expect(await board()).toEqual([better.score]);
    await setStatus(server, better.id, "void");
    expect(await board()).toEqual([slow.score]);
  });

  test("a rollback brings back levels whose colours could pass for padding", async () => {
    const levels = [
      { capacity: 2, padding: false, tubes: [["red", "none"], ["red", "none"], []] },
      {
        capacity: 2,
        tubes: [
          [0, 0],
          [1, 2],
          [2, 1],
          [null, null],
        ],
      },
    ];
    const { revision } = await publish(server, { world: { levels } });
    const published = await client.catalogue.pack(GAME, "world");
    await publish(server, { world: { levels: [level(1)] } });
    await operatorOf(server).catalogue.rollBack(revision);
    expect((await client.catalogue.pack(GAME, "world")).levels).toEqual(published.levels);
  });

  test("after any corrections, progress, boards and the feed's sums follow from the wins that stand", async () => {
    const wins = [];
    for (const [level, stars] of [
      [1, 1],
      [1, 3],
      [1, 2],
      [2, 2],
      [2, 2],
      [3, 1],
    ])
      wins.push({ ...(await beat(server, client, "world", level, stars)), level });
    const correction = fc.tuple(fc.nat(wins.length - 1), fc.constantFrom("accepted", "held", "void"));
    const follows = fc.asyncProperty(correction, async ([index, status]) => {
      await setStatus(server, wins[index].id, (wins[index].status = status));
      const standing = wins.filter((each) => each.status === "accepted");
      const stars = [1, 2, 3].map((level) =>
        Math.max(0, ...standing.filter((each) => each.level === level).map((each) => each.stars)),
      );
      expect(await starsIn(client, "world")).toEqual(stars);
      await expectSoundBoards();
      const { results } = await feed("campaign");
      expect(results.reduce((sum, { starsGained }) => sum + starsGained, 0)).toBe(
        stars[0] + stars[1] + stars[2],
      );
    });
    await fc.assert(follows, { seed: 1, numRuns: 40, endOnFailure: true });
  });
});

test("the feed has campaign results for those who ask, with first wins, stars gained and the pack's completion", async () => {
  await republish(1);
  await resign(await start(client, "world"));
  const wins = [];
  for (const stars of [1, 3, 2]) wins.push(await beat(server, client, "world", 1, stars));
  for (const { id } of wins.toReversed()) await setStatus(server, id, "void");
  expect((await feed()).results).toEqual([]);
  const { results, outcomes } = await feed("campaign,pack");
  expect(results[1]).toMatchObject({
    mode: "campaign",
    pack: "world",
    level: 1,
    offline: false,
    receipt: null,
  });
  expect(
    results.map(({ status, stars, firstWin, starsGained }) => [status, stars, firstWin, starsGained]),
  ).toEqual([
    ["accepted", 0, false, 0],
    ["accepted", 1, true, 1],
    ["accepted", 3, false, 2],
    ["accepted", 2, false, 0],
    ["void", 2, false, 0],
    ["void", 3, false, -2],
    ["void", 1, true, -1],
  ]);
  expect(outcomes.map(({ value }) => value)).toEqual([{ game: GAME, pack: "world" }, null]);
});
