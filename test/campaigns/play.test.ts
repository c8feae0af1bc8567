import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { decodeJwt } from "jose";
import { owner, use } from "../boosters/shop.ts";
import { operatorOf } from "../catalogue/documents.ts";
import { flatBoard, TINY_BALL_SORT_WIN } from "../harness/levels.ts";
import { playLine, resign, win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import { beat, finish, GAME, scoresOn, start, starsIn, tiny } from "./world.ts";

let server;
beforeAll(async () => {
  const levels = [1, 2, 3].map(tiny);
  const packs = {
    first: { levels, boosters: { extraTube: 1 } },
    open: { levels, unlock: "all", hints: false },
    gated: { levels, requires: { pack: "first", stars: 4 } },
    last: { levels, requires: { pack: "first" } },
    aided: { levels },
    starred: { levels },
  };
  const timed = {
    levels: [{ ...flatBoard({ levelTime: 60 }), stars: { by: "seconds", two: 40, three: 20 } }],
  };
  const games = { [GAME]: { packs }, "pick-and-match": { presets: {}, packs: { timed } } };
  server = await startServer({ catalogue: { games } });
});
afterAll(() => server.stop());

const refusal = (code: string, more = {}) => ({ code, ...more });

describe("unlocking", () => {
  test("a level opens when the one before it is won, and next stays on the last", async () => {
    const client = await server.connect();
    await expect(start(client, "first", 2)).rejects.toMatchObject(refusal("level.locked", { status: 403 }));
    expect(await resign(await start(client, "first"))).toMatchObject({ outcome: "lost", stars: 0 });
    for (const [index, stars] of [3, 2, 1].entries()) {
      const session = await start(client, "first");
      expect(session.info).toMatchObject({ mode: "campaign", pack: "first", level: index + 1 });
      expect(await finish(server, session, stars)).toMatchObject({ stars, status: "accepted" });
    }
    expect(await client.campaigns.progress(GAME, "first")).toMatchObject({ won: 3, stars: 6, next: 3 });
  });

  test("a pack may open all its levels, or wait for stars or wins in another", async () => {
    const client = await server.connect();
    await beat(server, client, "open", 3);
    await beat(server, client, "first", 1);
    await expect(start(client, "gated")).rejects.toMatchObject({
      code: "level.locked",
      message: 'The pack "gated" is locked. Earn 4 stars in "first" to open it.',
    });
    await beat(server, client, "first", 2, 1);
    const unlocked = async () =>
      (await client.campaigns.packs(GAME)).filter((pack) => pack.unlocked).map(({ pack }) => pack);
    expect(await unlocked()).toContain("gated");
    expect(await unlocked()).not.toContain("last");
    await beat(server, client, "first", 3, 1);
    await beat(server, client, "last", 1);
  });

  test.each([
    [{ mode: "campaign" }, "request.invalid"],
    [{ mode: "campaign", pack: "none" }, "pack.unknown"],
    [{ mode: "campaign", pack: "first", level: 4 }, "level.unknown"],
    [{ mode: "campaign", pack: "first", level: 0 }, "level.unknown"],
    [{ mode: "campaign", pack: "first", level: 1.5 }, "level.unknown"],
    [{ mode: "campaign", pack: "first", level: tiny(1) }, "request.invalid"],
    [{ mode: "campaign", pack: "first", preset: "classic" }, "request.invalid"],
    [{ mode: "campaign", pack: "@ladder" }, "request.invalid"],
    [{ mode: "ranked", pack: "first" }, "request.invalid"],
    [{ pack: "first", level: 1 }, "request.invalid"],
  ])("%j is refused as %s", async (options, code) => {
    await expect((await server.connect()).play(GAME, options)).rejects.toMatchObject({ code });
  });
});

describe("open games", () => {
  test("one may be open in each pack, beside a ranked game", async () => {
    const client = await server.connect();
    const session = await start(client, "first");
    const others = [await start(client, "open"), await client.play(GAME, { mode: "ranked" })];
    await expect(start(client, "first")).rejects.toMatchObject(
      refusal("session.already_open", { sessionId: session.id }),
    );
    expect((await client.campaigns.progress(GAME, "first")).openSessionId).toBe(session.id);
    await Promise.all([session, ...others].map(resign));
    await start(client, "first");
  });

  test("of starts that race, one is stored", async () => {
    const client = await server.connect();
    const starts = await Promise.allSettled([1, 2, 3].map((level) => start(client, "open", level)));
    expect(starts.map((each) => each.reason?.code ?? "started").sort()).toEqual([
      "session.already_open",
      "session.already_open",
      "started",
    ]);
  });

  test("a level's time limit holds, its stars may go by seconds, and a game out of time makes way", async () => {
    const client = await server.connect();
    const play = () => client.play("pick-and-match", { mode: "campaign", pack: "timed", level: 1 });
    const late = await play();
    late.close();
    server.clock.advance(61_000);
    expect((await win(server, await play(), 3000)).stars).toBe(2);
    expect((await client.sessionInfo(late.id)).result).toMatchObject({ reason: "timeout", stars: 0 });
  });
});

describe("aids", () => {
  test("a pack says whether it has hints and boosters", async () => {
    const client = await owner(server, { extraTube: 5 });
    const bare = await start(client, "open");
    expect(bare.info).toMatchObject({ hints: false, boosters: {} });
    await expect(bare.hint()).rejects.toMatchObject(refusal("hint.not_allowed"));
    expect(await bare.act(use("extraTube"))).toMatchObject({ code: "booster.not_allowed" });
    const boosted = await start(client, "first");
    expect(await boosted.act(use("extraTube"))).toMatchObject({ ok: true });
    expect(await boosted.act(use("extraTube"))).toMatchObject({ ok: false });
    expect((await finish(server, boosted)).aids).toEqual({ hints: 0, boosters: { extraTube: 1 } });
  });

  test("a receipt states hints and stars, and an unaided win ranks above a better aided one", async () => {
    const [helped, alone] = [await server.connect(), await server.connect()];
    const session = await start(helped, "aided");
    await session.hint();
    const aided = await finish(server, session);
    const unaided = await beat(server, alone, "aided", 1, 1);
    expect(aided.score).toBeGreaterThan(unaided.score);
    expect(decodeJwt(aided.receipt)).toMatchObject({ pack: "aided", level: 1, stars: 3, aids: { hints: 1 } });
    expect(decodeJwt(unaided.receipt).aids).toEqual({ hints: 0, boosters: {} });
    const first = await alone.leaderboard(GAME, { pack: "aided", level: 1, limit: 1 });
    const second = await alone.leaderboard(GAME, { pack: "aided", level: 1, cursor: first.next });
    expect([...first.entries, ...second.entries]).toMatchObject([
      { rank: 1, sessionId: unaided.id, score: unaided.score },
      { rank: 2, sessionId: aided.id, score: aided.score, aids: { hints: 1 } },
    ]);
    const above = await alone.leaderboard(GAME, { pack: "aided", level: 1, cursor: second.previous });
    expect(above.entries).toEqual(first.entries);
    const worse = await finish(server, await start(helped, "aided", 1), 1, 5000);
    expect(await helped.rank(GAME, { pack: "aided", level: 1 })).toMatchObject({ sessionId: worse.id });
  });
});

test("a pack's board is by the best stars of each level, and the earlier total wins a tie", async () => {
  const [early, late] = [await server.connect(), await server.connect()];
  await beat(server, late, "starred", 1, 1);
  await beat(server, early, "starred", 1, 3);
  await beat(server, early, "starred", 2, 1);
  await beat(server, late, "starred", 2, 3);
  await beat(server, early, "starred", 1, 2);
  expect(await starsIn(early, "starred")).toEqual([3, 1, 0]);
  expect(await scoresOn(early, { pack: "starred" })).toEqual([
    [early.player.id, 4],
    [late.player.id, 4],
  ]);
  expect((await operatorOf(server).recomputeBoards()).corrected).toBe(0);
});

test("a replay verifies, and its stars cannot be changed", async () => {
  const client = await server.connect();
  const replay = await client.proof.replay((await beat(server, client, "first", 1, 2)).id);
  expect(await verifyReplay(replay)).toMatchObject({ ok: true, claims: { stars: 2 } });
  replay.result.stars = 3;
  expect(await verifyReplay(replay)).toMatchObject({ ok: false, code: "replay.result_mismatch" });
});

test("it is in the history and the export, and on no preset's board, rating or statistics", async () => {
  const client = await server.connect();
  const { id } = await beat(server, client, "first", 1);
  const { sessions } = await client.account.history({ mode: "campaign" });
  expect(sessions).toMatchObject([{ id, pack: "first", level: 1, result: { stars: 3 } }]);
  const { records, statistics } = await client.account.export();
  expect(records.level_progress).toMatchObject([{ pack: "first", stars: 3 }]);
  expect(records.board_entries.every(({ board }) => board.startsWith("pack/"))).toBe(true);
  expect([records.ratings, statistics]).toEqual([[], []]);
});

test("a deleted player's wins stay on the boards without their name", async () => {
  const client = await server.connect({ name: "Leaver" });
  const { id } = client.player;
  await beat(server, client, "first", 1);
  await start(client, "first", 2);
  await client.account.delete();
  const { entries } = await (await server.connect()).leaderboard(GAME, { pack: "first", players: [id] });
  expect(entries).toMatchObject([{ score: 3, name: expect.not.stringContaining("Leaver") }]);
  expect((await operatorOf(server).recomputeBoards()).corrected).toBe(0);
});

test("it is played over plain HTTP alike", async () => {
  const client = await server.connect({ sockets: null });
  const session = await start(client, "first");
  await playLine(server, session, TINY_BALL_SORT_WIN);
  expect(await session.finished).toMatchObject({ stars: 3 });
  expect((await start(client, "first")).info.level).toBe(2);
});

test("the ladder is a pack too, with stars, and stays practice", async () => {
  const client = await server.connect();
  const session = await client.play(GAME, { level: "next" });
  expect(session.info).toMatchObject({ mode: "practice", pack: null, level: 1 });
  expect((await win(server, session)).stars).toBe(3);
  expect(await client.campaigns.progress(GAME, "@ladder")).toMatchObject({ won: 1, stars: 3, next: 2 });
});

test("the example catalogue's first level is won with an extra tube, which is spent", async () => {
  await server.restart(0, { catalogue: "examples/catalogue/catalogue.jsonc" });
  const client = await owner(server, { extraTube: 2 });
  const session = await start(client, "world-1");
  await session.act(use("extraTube"));
  expect((await win(server, session)).aids.boosters).toEqual({ extraTube: 1 });
  expect(await operatorOf(server).boosters(client.player.id)).toEqual({ extraTube: 1 });
});
