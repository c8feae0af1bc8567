import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { FleetingMap } from "../../server/platform/pacing/fleeting-map.ts";

test("a fleeting map holds what a plain one would, across its copies", () => {
  const change = fc.tuple(fc.nat(20).map(String), fc.option(fc.nat(), { freq: 2 }));
  fc.assert(
    fc.property(fc.array(change, { minLength: 500 }), (changes) => {
      const maps = [new FleetingMap(), new Map()];
      const [fleeting, plain] = maps.map((map) =>
        changes.map(([key, value]) => {
          const before = map.get(key);
          if (value === null) map.delete(key);
          else map.set(key, value);
          return [before, map.size];
        }),
      );
      expect(fleeting).toEqual(plain);
    }),
    { seed: 1, numRuns: 10 },
  );
});
