import { SUITS, isRed, suitOf } from "./card.ts";
import type { Card } from "./card.ts";

type Swap = (card: Card) => Card;

function ordersOf<Item>(items: readonly Item[]): Item[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) =>
    ordersOf(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
  );
}

/**
 * The least JSON text of a deal over the ways of swapping its suits, so deals that differ only by a swap get the same.
 * Where colours matter to the rules, suits of one colour stay of one colour.
 */
export function leastOverSuitSwaps(coloursMatter: boolean, swapped: (swap: Swap) => unknown): string {
  const swaps = ordersOf(SUITS).map(
    (order): Swap =>
      (card) =>
        `${card[0]}${order[suitOf(card)]}` as Card,
  );
  return swaps
    .filter((swap) => !coloursMatter || isRed(swap("AH")) === isRed(swap("AD")))
    .map((swap) => JSON.stringify(swapped(swap)))
    .sort()[0]!;
}
