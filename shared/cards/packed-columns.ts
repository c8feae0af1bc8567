import { doubled } from "../search/growth.ts";
import { rankOf } from "./card.ts";
import type { Card } from "./card.ts";

/** The column with no card. */
export const EMPTY = 0;

/** A card as a number: its rank above two bits that say what kind it is. Zero is no card. */
export function pack(card: Card, kind: number): number {
  return (rankOf(card) << 2) | kind;
}

/** From a packed card to the next higher one of its kind. */
export const RANK_STEP = 4;

const [BELOW, TOP, HEIGHT, RUN, COST, LOWEST, FIRST_ABOVE, NEXT_BESIDE, WORDS] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** More than any card. */
const NO_LOWEST = 255;
const FIRST_CAPACITY = 256;

/**
 * Every column that a search has met, each stored once as a card on top of another column. So a column
 * is one number, a position is a few, and what a column is worth is worked out only once.
 */
export class Columns {
  private words = new Int32Array(FIRST_CAPACITY * WORDS);
  private end = WORDS;

  constructor() {
    this.words[EMPTY + LOWEST] = NO_LOWEST;
  }

  get bytes(): number {
    return this.words.byteLength;
  }

  top(column: number): number {
    return this.words[column + TOP]!;
  }

  height(column: number): number {
    return this.words[column + HEIGHT]!;
  }

  /** How many of its top cards can be lifted together. */
  run(column: number): number {
    return this.words[column + RUN]!;
  }

  /** The sum of its cards' costs. */
  cost(column: number): number {
    return this.words[column + COST]!;
  }

  lowest(column: number): number {
    return this.words[column + LOWEST]!;
  }

  /** The column without its top card. */
  below(column: number): number {
    return this.words[column + BELOW]!;
  }

  /** The column with one more card. `run` and `cost` must follow from the column and the card alone. */
  with(column: number, card: number, run: number, cost: number): number {
    let { words } = this;
    for (let known = words[column + FIRST_ABOVE]!; known !== EMPTY; known = words[known + NEXT_BESIDE]!) {
      if (words[known + TOP] === card) return known;
    }
    const added = this.end;
    if (added === words.length) words = this.words = doubled(words);
    this.end += WORDS;
    words[added + BELOW] = column;
    words[added + TOP] = card;
    words[added + HEIGHT] = words[column + HEIGHT]! + 1;
    words[added + RUN] = run;
    words[added + COST] = words[column + COST]! + cost;
    words[added + LOWEST] = card < words[column + LOWEST]! ? card : words[column + LOWEST]!;
    words[added + NEXT_BESIDE] = words[column + FIRST_ABOVE]!;
    words[column + FIRST_ABOVE] = added;
    return added;
  }
}
