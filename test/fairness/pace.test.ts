import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import * as fc from "fast-check";
import { Share } from "../../server/platform/pacing/fair-share.ts";
import {
  BATCH_ROWS,
  batchSizes,
  inBatches,
  inTimedBatches,
  pace,
  paced,
} from "../../server/platform/pacing/pace.ts";

// Time passes only where a test says so.
let now = 0;
beforeEach(() => void jest.spyOn(performance, "now").mockImplementation(() => now));
afterEach(() => void jest.restoreAllMocks());

async function sizesOf(steps: number, msOf: (size: number, step: number) => number, wait = false) {
  const sizes = [];
  for await (const size of batchSizes(new Share())) {
    if (wait) await nextTurn();
    now += msOf(size, sizes.length);
    if (sizes.push(size) === steps) break;
  }
  return sizes;
}

test("a crowd passes in order, as many in each turn as fit its time", async () => {
  const share = new Share();
  const passed = [];
  for (let ticket = 0; ticket < 12; ticket++)
    void pace(share).then(() => (passed.push(ticket), (now += 0.5)));
  const counts = [];
  while (passed.length < 12) counts.push(await nextTurn().then(() => passed.length));
  expect(counts).toEqual([4, 8, 12]);
  expect(passed).toEqual([...Array(12).keys()]);
});

test("quick steps share a turn, and the loop turns once their time is spent", async () => {
  let turns = 0;
  const seen = [];
  for await (const _step of paced(Array(6).keys(), new Share())) {
    if (seen.push(turns) === 1) setImmediate(() => turns++);
    now += 0.5;
  }
  expect(seen).toEqual([0, 0, 0, 0, 1, 1]);
});

test.each([
  ["cheap items fill the longest batch", 0, 0.001, BATCH_ROWS],
  ["dear items come a few milliseconds' worth at a time", 0, 0.125, 16],
  ["a slow commit is shared by as much work again", 20, 0.1, 128],
])("%s", async (_rule, commitMs, itemMs, settled) => {
  expect((await sizesOf(20, (size) => commitMs + size * itemMs)).slice(-3)).toEqual(Array(3).fill(settled));
});

test("batches shrink when the items grow dearer", async () => {
  expect((await sizesOf(30, (size, step) => size * (step < 15 ? 0.001 : 0.5))).at(-1)).toBe(4);
});

test("uneven waits for the database do not shrink batches", async () => {
  expect((await sizesOf(30, (_size, step) => [1, 9, 4][step % 3], true)).at(-1)).toBe(BATCH_ROWS);
});

test("whatever the items cost, batches hold each of them once, in order, and none is empty", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(9), { maxLength: 60, size: "max" }), async (costs) => {
      const timed = [];
      for await (const batch of inTimedBatches(costs, new Share())) {
        timed.push(batch);
        for (const cost of batch) now += cost / 8;
      }
      for (const batches of [timed, [...inBatches(costs, 10, (cost) => cost)]]) {
        expect(batches.flat()).toEqual(costs);
        expect(batches).not.toContainEqual([]);
      }
    }),
    { seed: 1 },
  );
});
