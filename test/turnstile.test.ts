import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { Turnstile } from "../server/platform/pacing/turnstile.ts";

test("however a crowd arrives, all pass in order, and only so many in a turn", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(12)), async (arrivals) => {
      const turnstile = new Turnstile(3);
      const passed = [];
      let arrived = 0;
      for (let turn = 0; turn < arrivals.length || passed.length < arrived; turn++) {
        const before = passed.length;
        for (let left = arrivals[turn] ?? 0; left > 0; left--) {
          const ticket = arrived++;
          void turnstile.pass().then(() => passed.push(ticket));
        }
        await nextTurn();
        // This loop's turn overlaps two of the turnstile's.
        expect(passed.length - before).toBeLessThanOrEqual(6);
        expect(passed.length).toBeGreaterThanOrEqual(Math.min(arrived, before + 1));
      }
      expect(passed).toEqual([...Array(arrived).keys()]);
    }),
    { seed: 1 },
  );
});
