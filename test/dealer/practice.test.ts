import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { DIFFICULTIES } from "../../shared/contract/solver.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { resign, win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { WALK, walk } from "./walk.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer({ games: [WALK] })));
afterAll(() => server.stop());

describe.each(BUILT_IN_GAMES.map(({ name }) => name))("%s", (game) => {
  test("a ranked deal is proven, can be won, and is the one committed to", async () => {
    const session = await (await server.connect()).play(game, { mode: "ranked" });
    expect(session.info).toMatchObject({ proven: true, commitment: expect.stringMatching(/^[0-9a-f]{64}$/) });
    expect(await win(server, session)).toMatchObject({ outcome: "won", seed: expect.any(String) });
  });

  test.each(DIFFICULTIES)("practice offers a proven %s deal", async (difficulty) => {
    const session = await (await server.connect()).play(game, { difficulty });
    expect(session.info).toMatchObject({ proven: true, difficulty });
  });
});

test("a preset that cannot be certified is for practice only, and says that its deal is unproven", async () => {
  const client = await server.connect({ games: [walk] });
  const session = await client.play("walk", { preset: "unproven" });
  expect(session.info).toMatchObject({ proven: false, difficulty: null, commitment: expect.any(String) });
  await expect(client.play("walk", { preset: "unproven", mode: "ranked" })).rejects.toMatchObject({
    code: "preset.practice_only",
  });
});

test("a player's own level is dealt as it is, unproven", async () => {
  const tubes = [["red", "blue"], ["blue", "red"], []];
  const session = await (await server.connect()).play("ball-sort", { level: { capacity: 2, tubes } });
  expect(session.view.tubes).toEqual(tubes);
  expect(session.info).toMatchObject({ proven: false, commitment: expect.any(String), par: null });
});

test.each([
  [{ level: { capacity: 2, tubes: [["red", "blue"], ["red"]] } }, "level.invalid", /tubes\[0\]\[1\].*"blue"/],
  [{ level: { capacity: 2, tubes: [["\ud800"], ["\ud800"]] } }, "level.invalid", /surrogate/],
  [{ level: true }, "level.invalid", /expected object/],
  [
    { level: { tubes: [["a", "b"], ["b", "a"], []], capacity: 2, hiden: true } },
    "level.invalid",
    /did you mean "hidden"/,
  ],
  [{ level: 0 }, "level.unknown", /levels 1 to \d+/],
  [{ level: 1.5 }, "level.unknown", /levels 1 to \d+/],
  [{ level: 1000 }, "level.unknown", /levels 1 to \d+/],
  [{ level: 2 }, "level.locked", /Win level 1 first/],
  [{ level: "__proto__" }, "level.unknown", /no level of that name/],
  [{ level: 1, difficulty: "easy" }, "request.invalid", /not both/],
])("%j is refused with its cause", async (options, code, message) => {
  await expect((await server.connect()).play("ball-sort", options)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("the list of games gives presets, time limits and ladders", async () => {
  const games = await (await server.connect()).practice.games();
  expect(games.map(({ name }) => name)).toEqual([...BUILT_IN_GAMES.map(({ name }) => name), "walk"]);
  const ballSort = games.find(({ name }) => name === "ball-sort")!;
  expect(ballSort.presets[0]).toMatchObject({
    name: "classic",
    rankedSeconds: 300,
    config: { colorCount: 6 },
  });
  expect(ballSort.ladder[0]).toMatchObject({ level: 1, config: { colorCount: 2 } });
});

describe("the ladder", () => {
  test.each(["ball-sort", "pick-and-match"] as const)("of %s unlocks a level by a win only", async (game) => {
    const client = await server.connect();
    await resign(await client.play(game, { level: "next" }));
    expect(await client.practice.ladder(game)).toMatchObject({ next: 1, won: [] });

    const { score } = await win(server, await client.play(game, { level: "next" }));
    expect(await client.practice.ladder(game)).toMatchObject({ next: 2, won: [{ level: 1, score }] });
    expect((await client.play(game, { level: "next" })).info).toMatchObject({ level: 2, proven: true });
    await expect(client.play(game, { level: 3 })).rejects.toMatchObject({ code: "level.locked" });
  });

  test("keeps each level's deal and best score across a restart", async () => {
    const client = await server.connect();
    const first = await client.play("ball-sort", { level: 1 });
    const quick = await win(server, first, 500);
    await server.restart();
    const again = await client.play("ball-sort", { level: 1 });
    expect(again.info).toMatchObject({ commitment: first.info.commitment, par: quick.moves });
    expect((await win(server, again, 20_000)).score).toBeLessThan(quick.score);
    expect((await client.practice.ladder("ball-sort")).won).toEqual([{ level: 1, score: quick.score }]);
  });

  test.each(["ball-sort", "pick-and-match"] as const)(
    "of %s ends in a level that can be won",
    async (game) => {
      const client = await server.connect();
      const { levels } = await client.practice.ladder(game);
      const won = {
        player_id: client.player.id,
        game,
        pack: "@ladder",
        stars: 1,
        score: 1,
        board_stars: 0,
        board_at: 0,
      };
      const progress = Array.from({ length: levels - 1 }, (_, index) => ({
        ...won,
        level_id: `${index + 1}`,
      }));
      await server.db.insertInto("level_progress").values(progress).execute();
      const session = await client.play(game, { level: "next" });
      expect(session.info.level).toBe(levels);
      expect((await win(server, session, 100)).outcome).toBe("won");
      expect((await client.practice.ladder(game)).next).toBe(levels);
    },
  );

  test("of a game that has none is an error", async () => {
    const client = await server.connect();
    await expect(client.practice.ladder("klondike")).rejects.toMatchObject({ code: "level.unknown" });
    await expect(client.play("klondike", { level: 1 })).rejects.toMatchObject({ code: "level.unknown" });
  });
});
