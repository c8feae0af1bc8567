import { afterAll, beforeAll, beforeEach, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { resign, win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import { COUNTDOWN, duel, queue } from "../matches/contests.ts";
import { ballSort, operatorOf, TINY } from "./documents.ts";

const GAME = "ball-sort";
const DAY_MS = 86_400_000;
const FIRST = ballSort({ presets: { tiny: TINY } });
const SECOND = ballSort({ presets: { tiny: { ...TINY, rankedSeconds: 200 } } });
const WITHOUT_THE_GAME = { games: { klondike: {} } };

let server, operator, ann, bob;
const publish = (document) => operator.catalogue.publish(document);
beforeAll(async () => {
  server = await startServer();
  operator = operatorOf(server);
});
beforeEach(async () => {
  await publish(FIRST);
  [ann, bob] = [await server.connect(), await server.connect()];
});
afterAll(() => server.stop());

const limitOf = ({ info }) => (info.deadline - info.startedAt) / 1000;

test("a change to how a preset plays starts new boards, and leaves a game in progress alone", async () => {
  const early = await ann.play(GAME, { mode: "ranked", preset: "tiny" });
  expect([early.view.tubes.length, limitOf(early), early.info.proven]).toEqual([6, 120, true]);
  const retitled = await publish(ballSort({ presets: { tiny: { ...TINY, title: "Wee" } } }));
  expect(retitled.changes).toMatchObject([{ change: "changed", newBoards: false }]);
  expect(await publish(SECOND)).toMatchObject({ changes: [{ newBoards: true }], measured: { presets: 0 } });
  await server.restart();

  const late = await bob.play(GAME, { mode: "ranked" });
  expect([late.info.preset, late.info.edition, limitOf(late)]).toEqual(["tiny", 2, 200]);
  await win(server, late);
  await win(server, await ann.resume(early.id));
  const names = async (options) =>
    (await ann.leaderboard(GAME, options)).entries.map(({ playerId }) => playerId);
  expect(await ann.leaderboard(GAME)).toMatchObject({ preset: "tiny", edition: 2, total: 1 });
  expect(await names({ preset: "tiny", edition: 1 })).toEqual([ann.player.id]);
  expect((await bob.account.history({ preset: "tiny" })).sessions).toMatchObject([
    { preset: "tiny", edition: 2 },
  ]);
  expect(await bob.account.statistics()).toMatchObject([{ preset: "tiny", edition: 2 }]);
  const feed = await server.http("GET", "/v1/admin/results", {
    token: server.services.core.settings.operatorKey,
  });
  expect(feed.text).not.toContain("tiny@");

  await publish(WITHOUT_THE_GAME);
  expect(await names({ preset: "tiny" })).toEqual([bob.player.id]);
  expect((await ann.catalogue.editions(GAME)).filter(({ name }) => name === "tiny")).toMatchObject([
    { edition: 1, offered: false, rankedSeconds: 120 },
    { edition: 2, offered: false, rankedSeconds: 200 },
  ]);
  for (const [client, { id }] of [
    [ann, early],
    [bob, late],
  ])
    expect(await verifyReplay(await client.proof.replay(id))).toMatchObject({
      ok: true,
      replay: { preset: "tiny" },
    });

  await publish(FIRST);
  expect(await names({})).toEqual([ann.player.id]);
});

test("a preset that is for practice only is dealt unproven, and is not measured", async () => {
  const document = ballSort({
    presets: { free: { config: { colorCount: 2, capacity: 2 }, rankedSeconds: null } },
  });
  expect((await publish(document)).measured.presets).toBe(0);
  expect((await ann.play(GAME)).info).toMatchObject({ preset: "free", proven: false });
  await expect(ann.play(GAME, { mode: "ranked" })).rejects.toMatchObject({ code: "preset.practice_only" });
});

test("a daily that has begun keeps its preset until the day ends", async () => {
  const first = await ann.play(GAME, { mode: "daily" });
  await publish(WITHOUT_THE_GAME);
  const second = await bob.play(GAME, { mode: "daily", preset: "tiny" });
  expect([second.view, limitOf(second)]).toEqual([first.view, 120]);
  await Promise.all([resign(first), resign(second)]);
  await server.advance(DAY_MS);
  await expect(ann.play(GAME, { mode: "daily" })).rejects.toMatchObject({ code: "game.unknown" });
  await publish(SECOND);
  expect(limitOf(await ann.play(GAME, { mode: "daily", preset: "tiny" }))).toBe(200);
});

test("an open tournament is played to its end on a retired preset", async () => {
  await publish(SECOND);
  const terms = { name: "Cup", game: GAME, rounds: 2, endsAt: server.clock.now() + DAY_MS };
  const { id, preset } = await operator.createTournament(terms);
  await publish(WITHOUT_THE_GAME);
  await server.restart();
  const round = await ann.play(GAME, { mode: "tournament", tournament: id, preset });
  expect([preset, limitOf(round), (await win(server, round)).status]).toEqual(["tiny", 200, "accepted"]);
  await expect(operator.createTournament(terms)).rejects.toMatchObject({ code: "game.unknown" });
});

test("a schedule follows its preset's editions, and rests while the preset is retired", async () => {
  const { id } = await operator.createSchedule({
    name: "Daily cup",
    game: GAME,
    rounds: 1,
    pattern: "0 0 * * *",
  });
  const announced = async (document) => {
    await publish(document);
    await server.advance(DAY_MS);
    const rows = server.db.selectFrom("tournaments").select("preset").where("schedule_id", "=", id);
    return (await rows.orderBy("starts_at").execute()).map(({ preset }) => preset);
  };
  expect(await announced(SECOND)).toEqual(["tiny", "tiny@2"]);
  expect(await announced(WITHOUT_THE_GAME)).toEqual(["tiny", "tiny@2"]);
  expect((await announced(FIRST)).at(-1)).toBe("tiny");
});

test("duels are rated by edition", async () => {
  await publish(SECOND);
  const [first, second] = [
    await ann.play(GAME, { mode: "async-duel" }),
    await bob.play(GAME, { mode: "async-duel" }),
  ];
  await publish(FIRST);
  await win(server, first);
  await resign(second);
  expect(await ann.ratings.mine()).toMatchObject([{ preset: "tiny", edition: 2, wins: 1 }]);
});

test("a lobby starts on the edition that it was opened with, and its rematch on the one in force", async () => {
  const host = await ann.matches.create(GAME);
  const guest = await bob.matches.join(host.info.code);
  await publish(SECOND);
  await Promise.all([host.ready(), guest.ready()]);
  await server.advance(COUNTDOWN);
  const sessions = await Promise.all([host.session(), guest.session()]);
  expect([host.info.preset, ...sessions.map(limitOf)]).toEqual(["tiny", 120, 120]);
  await Promise.all(sessions.map(resign));
  await host.ended();
  await publish(WITHOUT_THE_GAME);
  await expect(host.rematch()).rejects.toMatchObject({ code: "game.unknown" });
  await publish(SECOND);
  const { info } = await host.rematch();
  const rematch = server.db.selectFrom("matches").select("preset").where("id", "=", info.id);
  expect(await rematch.execute()).toEqual([{ preset: "tiny@2" }]);
});

test("nobody is left queueing for an edition that others can no longer join", async () => {
  const waiting = queue(ann);
  await waiting.waiting();
  await publish(SECOND);
  await server.advance(2000);
  await expect(waiting.session).rejects.toMatchObject({ code: "queue.left" });
  expect((await duel(server, ann, bob)).map(limitOf)).toEqual([200, 200]);
});
