import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { track, UNTRACKED } from "../../web/src/games/stage/track.ts";

test("only the pieces that a move takes are animated, even where faces repeat", async () => {
  const pile = fc.array(fc.constantFrom("7S", "8H"), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(pile, pile, pile, fc.nat(), (from, other, to, cut) => {
      const stay = cut % from.length;
      const before = track(UNTRACKED, [from, other, to]);
      const after = track(before, [from.slice(0, stay), other, [...to, ...from.slice(stay)]]);
      const [fromIds, otherIds, toIds] = before.ids;
      expect(after.ids).toEqual([fromIds.slice(0, stay), otherIds, [...toIds, ...fromIds.slice(stay)]]);
    }),
    { seed: 5 },
  );
});

test("a card keeps its identity while it is drawn, named and turned back into the stock", () => {
  const dealt = track(UNTRACKED, [[null, null, null], []]);
  const predicted = track(dealt, [[], [null, null, null]]);
  expect(predicted.ids).toEqual([[], dealt.ids[0].toReversed()]);
  const named = track(predicted, [[], ["2C", "9D", "KH"]]);
  expect(named.ids).toEqual(predicted.ids);
  expect(track(named, [[null, null, null], []]).ids).toEqual(dealt.ids);
});
