import { expect, test } from "@jest/globals";
import { ballSort, BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { parseLevel } from "../../shared/levels/read-level.ts";
import { TINY_BALL_SORT } from "../harness/levels.ts";
import { PROBES } from "./probes.ts";

test.each(BUILT_IN_GAMES)("$name: a level's keys may be in any letter case, or in snake case", (game) => {
  for (const level of PROBES[game.name].levels) {
    const shouted = Object.entries(level).map(([key, value]) => [
      key.replace(/[A-Z]/g, "_$&").toUpperCase(),
      value,
    ]);
    expect(parseLevel(game, Object.fromEntries(shouted))).toEqual({ ...parseLevel(game, level), ok: true });
  }
});

test("Ball Sort takes the specification's name for the capacity, but not both names", () => {
  const { tubes } = TINY_BALL_SORT;
  expect(parseLevel(ballSort, { tubes, tubeCapacity: 2 }).position.capacity).toBe(2);
  expect(parseLevel(ballSort, { tubes, tubeCapacity: 2, capacity: 4 }).message).toMatch(
    /capacity: is given twice/,
  );
});

test("looking for a dead end reads a bounded number of tubes, however many moves there are", () => {
  const alternating = Array.from({ length: 16 }, (_, index) => (index % 2 ? "blue" : "green"));
  const tubes = [
    ...Array.from({ length: 30 }, () => Array(8).fill("red")),
    alternating,
    alternating.toReversed(),
  ];
  const { position } = parseLevel(ballSort, { capacity: 16, tubes });
  let reads = 0;
  const counted = position.tubes.map(
    (tube) => new Proxy(tube, { get: (target, key) => (reads++, target[key]) }),
  );
  expect(ballSort.reduce({ ...position, tubes: counted }, { type: "move", from: 0, to: 1 }).ok).toBe(true);
  expect(reads).toBeLessThan(400_000);
});
