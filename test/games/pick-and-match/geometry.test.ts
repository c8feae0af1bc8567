import { expect, test } from "@jest/globals";
import { blockersOfEach, blocks } from "../../../shared/games/pick-and-match/geometry.ts";
import { Dice } from "../../../shared/search/dice.ts";

test("the blockers of a whole board are those that block each spot, in the board's order", () => {
  const dice = new Dice(1);
  for (let board = 0; board < 200; board++) {
    // Tenths, since 1.4 - 0.4 is not quite 1.
    const spots = Array.from({ length: dice.roll(30) }, () => ({
      row: dice.roll(30) / 10,
      col: dice.roll(30) / 10,
      layer: dice.roll(4),
    }));
    expect(blockersOfEach(spots)).toEqual(
      spots.map((spot) => [...spots.keys()].filter((place) => blocks(spots[place], spot))),
    );
  }
});
