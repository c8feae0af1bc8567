import * as fc from "fast-check";
import { seededRandom } from "../../../shared/contract/random.ts";
import { arrange } from "../../../shared/games/pick-and-match/position.ts";

export const randomOf = (seed) => seededRandom(seed.toString(16).padStart(64, "0"));
export const pick = (itemId) => ({ type: "pickItem", itemId });

/** Each item is `[id, row, col, layer]`, and the first letter of its id is its colour. */
export function board(items, trayCapacity = 7) {
  return arrange(
    { rows: 9, cols: 9, trayCapacity, levelTime: 0 },
    items.map(([id, row, col, layer]) => ({ id, color: id[0], shape: "star", row, col, layer })),
  );
}

/** Triples thrown anywhere, on tenths, which floats cannot hold exactly. Items of one layer may overlap, and kinds may repeat. */
export const heaps = (maxKinds) =>
  fc
    .record({
      seed: fc.nat(),
      kinds: fc.integer({ min: 2, max: maxKinds }),
      letters: fc.constantFrom("abcdefghijkl", "abcabcabcabc", "aabcdaefbghi"),
      tenths: fc.constantFrom(8, 15, 30),
      tray: fc.integer({ min: 1, max: 9 }),
    })
    .map(({ seed, kinds, letters, tenths, tray }) => {
      const { int } = randomOf(seed);
      const items = [...letters]
        .slice(0, kinds)
        .flatMap((kind, triple) =>
          [1, 2, 3].map((copy) => [`${kind}${triple}-${copy}`, int(tenths) / 10, int(tenths) / 10, int(6)]),
        );
      return { start: board(items, tray), seed };
    });
