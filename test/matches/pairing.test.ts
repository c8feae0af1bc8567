import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { nearestEntry, pairUp } from "../../rooms/pairing.ts";

const NOW = 1_000_000;

const seeker = (playerId: string, rating: number, waitedSeconds = 0, lastOpponent: string | null = null) => ({
  playerId,
  rating,
  joinedAt: NOW - waitedSeconds * 1000,
  lastOpponent,
});
const paired = (...seekers) =>
  pairUp(seekers, NOW)
    .map((pair) =>
      pair
        .map(({ playerId }) => playerId)
        .sort()
        .join(""),
    )
    .sort();

test("the nearest rating is chosen", () => {
  expect(paired(seeker("a", 1500, 1), seeker("b", 1420), seeker("c", 1530))).toEqual(["ac"]);
});

test("whoever has waited longest chooses first", () => {
  expect(paired(seeker("a", 1400, 9), seeker("b", 1490), seeker("c", 1500))).toEqual(["ab"]);
});

test("the gap starts at 100 and widens by 30 for each second of the two players' mean wait", () => {
  expect(paired(seeker("a", 1500), seeker("b", 1600))).toEqual(["ab"]);
  expect(paired(seeker("a", 1500), seeker("b", 1601))).toEqual([]);
  expect(paired(seeker("a", 1500, 20), seeker("b", 1900))).toEqual(["ab"]);
  expect(paired(seeker("a", 1500, 19), seeker("b", 1900))).toEqual([]);
});

test("two who have just met get others, and each other only after both have waited five seconds", () => {
  expect(paired(seeker("a", 1500, 2, "b"), seeker("b", 1500, 1), seeker("c", 1590))).toEqual(["ac"]);
  expect(paired(seeker("a", 1500, 60, "b"), seeker("b", 1500, 4, "a"))).toEqual([]);
  expect(paired(seeker("a", 1500, 60, "b"), seeker("b", 1500, 5, "a"))).toEqual(["ab"]);
});

const queues = (longestWait: number, leastWait = 0) =>
  fc
    .array(fc.tuple(fc.integer({ min: 600, max: 2600 }), fc.integer({ min: leastWait, max: longestWait })), {
      maxLength: 60,
      size: "max",
    })
    .map((rows) => rows.map(([rating, wait], index) => seeker(`p${index}`, rating, wait)));

test("nobody is paired twice or beyond their gap, and no two within 100 are left over", async () => {
  await fc.assert(
    fc.property(queues(10), (seekers) => {
      const pairs = pairUp(seekers, NOW);
      const taken = new Set(pairs.flat());
      expect(taken.size).toBe(pairs.length * 2);
      for (const [a, b] of pairs)
        expect(Math.abs(a.rating - b.rating)).toBeLessThanOrEqual(
          100 + (15 * (2 * NOW - a.joinedAt - b.joinedAt)) / 1000,
        );
      const left = seekers.filter((each) => !taken.has(each)).sort((a, b) => a.rating - b.rating);
      for (const [index, each] of left.slice(1).entries())
        expect(each.rating - left[index].rating).toBeGreaterThan(100);
    }),
    { seed: 4 },
  );
});

test("after a long enough wait, at most one player is left over", async () => {
  await fc.assert(
    fc.property(queues(200, 70), (seekers) => pairUp(seekers, NOW).length === Math.floor(seekers.length / 2)),
    { seed: 4 },
  );
});

test("waiting never makes an entry suit fewer players, and after a quarter of an hour it suits all", () => {
  const [rating, wait] = [fc.integer({ min: 0, max: 4000 }), fc.nat(1_000_000)];
  fc.assert(
    fc.property(rating, rating, wait, wait, (theirs, mine, waited, longer) => {
      const suitsAfter = (ms: number) =>
        nearestEntry([{ rating: theirs, createdAt: 0 }], mine, ms) !== undefined;
      return suitsAfter(900_000) && suitsAfter(waited) <= suitsAfter(waited + longer);
    }),
    { seed: 1 },
  );
});
