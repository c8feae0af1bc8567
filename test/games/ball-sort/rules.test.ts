import { describe, expect, test } from "@jest/globals";
import { seededRandom } from "../../../shared/contract/random.ts";
import { ballSort } from "../../../shared/games/ball-sort/game.ts";
import { move, rack } from "./diagram.ts";

const SEED = "5b".repeat(32);

describe("a move", () => {
  test("carries one ball, counts itself and tells what to animate", () => {
    expect(ballSort.reduce(rack("BRR R -", 4), move(0, 1))).toEqual({
      ok: true,
      position: { ...rack("BR RR -", 4), moves: 1 },
      events: [{ type: "moved", from: 0, to: 1, color: "R" }],
      revealed: false,
    });
  });

  test("announces a tube only when it is full of one colour", () => {
    expect(ballSort.reduce(rack("BR RR", 3), move(0, 1)).events).toContainEqual({
      type: "completed",
      tube: 1,
      color: "R",
    });
    expect(ballSort.reduce(rack("BR BR", 3), move(0, 1)).events).toHaveLength(1);
  });

  test.each([
    [0, 5, "move.no_such_tube"],
    [-1, 0, "move.no_such_tube"],
    [0, 0, "move.same_tube"],
    [4, 0, "move.tube_empty"],
    [0, 1, "move.tube_full"],
    [0, 2, "move.wrong_color"],
    [3, 4, "move.pure_to_empty"],
  ])("from %i to %i is refused with %s", (from, to, code) => {
    expect(ballSort.reduce(rack("BR GGR RB GG -", 3), move(from, to))).toEqual({ ok: false, code });
  });
});

describe("the end", () => {
  test.each([
    ["RR - BB", { outcome: "won", reason: "sorted" }],
    ["R R BB", null],
    ["RB BR", { outcome: "lost", reason: "deadlock" }],
  ])("of %s is %j", (diagram, outcome) => {
    expect(ballSort.outcome(rack(diagram, 2))).toEqual(outcome);
  });

  test.each([
    ["a ball that can only go back and forth", "BRR GR GBG B", 3, true],
    ["two such balls", "BRR GR GBG B PYY OY OPO P", 3, true],
    ["a run that can be moved whole", "BRR R GBG GB", 3, false],
    ["a tube that can be emptied", "RR R GBG BGB", 3, false],
    ["a win one move away", "R R BB", 2, false],
    ["a win", "RR BB -", 2, false],
    ["a deadlock", "RB BR", 2, false],
  ])("with %s (%s, capacity %i), stuck is %s", (_name, diagram, capacity, stuck) => {
    expect(rack(diagram, capacity).stuck).toBe(stuck);
  });

  test("the move that enters a dead end says stuck", () => {
    const before = rack("BR GR GBG BR", 3);
    expect(before.stuck).toBe(false);
    expect(ballSort.reduce(before, move(3, 0)).position.stuck).toBe(true);
  });
});

describe("a deal", () => {
  test("has by default 6 colours of 4 balls in 8 tubes, 2 of them empty", () => {
    const { tubes } = ballSort.deal(ballSort.configSchema.parse({}), seededRandom(SEED));
    expect(tubes.map((tube) => tube.length)).toEqual([4, 4, 4, 4, 4, 4, 0, 0]);
    const colors = ["blue", "green", "orange", "purple", "red", "yellow"];
    expect(tubes.flat().sort()).toEqual(colors.flatMap((color) => Array(4).fill(color)));
  });

  test("follows its three numbers", () => {
    const config = ballSort.configSchema.parse({ colorCount: 3, capacity: 5, emptyTubes: 1 });
    expect(ballSort.deal(config, seededRandom(SEED)).tubes.map((tube) => tube.length)).toEqual([5, 5, 5, 0]);
  });

  test("is never sorted already", () => {
    const random = seededRandom(SEED);
    const config = ballSort.configSchema.parse({ colorCount: 2, capacity: 2 });
    for (let deal = 0; deal < 50; deal++) expect(ballSort.outcome(ballSort.deal(config, random))).toBeNull();
  });
});

describe("the score", () => {
  const tally = { won: true, moves: 21, undos: 0, elapsedMs: 60_000, timeLimitMs: 300_000, par: 21 };

  test("of a win pays for moves over par and for undos", () => {
    const won = rack("RR BB -", 2);
    expect(ballSort.score(won, tally)).toBe(17_000);
    expect(ballSort.score(won, { ...tally, moves: 24, undos: 1 })).toBe(16_890);
  });

  test("counts as progress the balls that lie on nothing but their own colour", () => {
    const diagrams = ["RBR BRB -", "RRB BRB -", "RRB BBR -", "RRR BBB -"];
    expect(diagrams.map((diagram) => ballSort.progress(rack(diagram, 3)))).toEqual([0, 0.25, 0.5, 1]);
  });
});
