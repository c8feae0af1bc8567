import { describe, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { game as golf } from "../../examples/golf/game.ts";
import { probe } from "../../examples/golf/probe.ts";
import { conformanceChecks } from "../../shared/conformance/index.ts";
import { seededRandom } from "../../shared/contract/random.ts";
import { lineWins } from "../../shared/session/line.ts";
import { ballSortSolver, defaultSolver, klondikeSolver } from "../../shared/solvers.ts";
import { walk } from "../dealer/walk.ts";
import { playLine, win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import { rack } from "./ball-sort/diagram.ts";

/** Worker threads load it against the built package. */
const GOLF = new URL("../../examples/golf/game.ts", import.meta.url);
const budget = (reads = 1000, maxBytes = 2 ** 26) => ({ expired: () => reads-- <= 0, maxBytes });

describe("Golf conforms with the default solver", () => {
  const checks = conformanceChecks({ game: golf, probe, solver: defaultSolver(golf), runs: 3 });
  test.each(checks)("$name", ({ run }) => expect(run()).resolves.toBeUndefined());
});

test("its verdicts are those of a game's own solver, though a field counts the moves", () => {
  const { game } = ballSortSolver;
  const random = seededRandom("07".repeat(32));
  const verdicts = Array.from({ length: 60 }, () => {
    const start = game.deal(game.configSchema.parse({ colorCount: 4, capacity: 3, emptyTubes: 1 }), random);
    const { verdict, actions } = defaultSolver(game).solve(start, budget(20));
    if (actions) expect(lineWins(game, start, actions)).toBe(true);
    return `${ballSortSolver.solve(start, budget()).verdict} ${verdict}`;
  });
  // Where a ball can go back and forth, the count of moves makes the positions endless.
  expect(new Set(verdicts)).toEqual(
    new Set(["winnable winnable", "unwinnable unwinnable", "unwinnable unknown"]),
  );
});

test("a field that only seems to count moves does not make a game look lost", () => {
  const onlyForth = { ...walk, legalActions: () => [{ type: "forth" }] };
  const start = { at: 0, goal: 3, steps: 0, secret: null };
  expect(defaultSolver(onlyForth).solve(start, budget()).actions).toHaveLength(3);
});

test("a spent budget of time or of memory gives no verdict", () => {
  const solver = defaultSolver(ballSortSolver.game);
  const start = rack("RGB GBR BRG - -", 3);
  expect(solver.solve(start, budget(0)).verdict).toBe("unknown");
  expect(solver.solve(start, budget(1000, 100)).verdict).toBe("unknown");
});

test("its player gives up a game whose moves never end and never help", () => {
  const start = { at: 0, goal: 0.5, steps: 0, secret: null };
  expect(defaultSolver(walk).simulate(start, seededRandom("01".repeat(32))).length).toBeLessThan(200);
});

test("a variant of a built-in game reuses its solver", async () => {
  const game = { ...klondikeSolver.game, name: "vegas", earlierVersions: [] };
  const solver = { ...klondikeSolver, game };
  const start = game.deal({ drawCount: 1, stockRecycleLimit: 2 }, seededRandom("02".repeat(32)));
  expect(lineWins(game, start, solver.solve(start, budget()).actions)).toBe(true);
});

test("a game with no solver is played ranked, and gives hints, on worker threads", async () => {
  const server = await startServer({ games: [GOLF], poolSize: 1 });
  try {
    const client = await server.connect({ games: [golf] });
    const ranked = await client.play("golf", { mode: "ranked" });
    expect(ranked.info.proven).toBe(true);
    expect(await win(server, ranked)).toMatchObject({ outcome: "won" });
    expect((await client.leaderboard("golf")).entries).toHaveLength(1);
    expect((await verifyReplay(await client.proof.replay(ranked.id), { games: [golf] })).ok).toBe(true);

    const practice = await client.play("golf", { difficulty: "easy" });
    const hint = await practice.hint();
    expect(hint.verdict).toBe("winnable");
    await playLine(server, practice, [hint.action]);
  } finally {
    await server.stop();
  }
});

test("a module that exports neither a game nor a solver is named", async () => {
  const games = [new URL("../../examples/golf/probe.ts", import.meta.url)];
  await expect(startServer({ games })).rejects.toThrow('probe.ts exports neither "game" nor "solver"');
});
