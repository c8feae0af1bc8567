import { DECK, KING, SUITS, alternatesDown, buildsDown, isRed, rankOf, suitOf } from "./card.ts";
import type { Card } from "./card.ts";

/** Cards, bottom first. Null stands for a card whose face the player does not know. */
export type Pile = readonly (Card | null)[];

/** One pile per suit, in the order of `SUITS`. */
export type Foundations = readonly (readonly Card[])[];

/** The foundations that hold each suit from its Ace up to the given height. */
export function foundationsUpTo(heights: readonly number[]): Foundations {
  return heights.map((height, suit) => DECK.slice(suit * KING, suit * KING + height));
}

export const EMPTY_FOUNDATIONS: Foundations = foundationsUpTo(SUITS.map(() => 0));
export const FULL_FOUNDATIONS: Foundations = foundationsUpTo(SUITS.map(() => KING));

/** Whether `card` is the next one of its suit. */
export function fitsFoundation(foundations: Foundations, card: Card): boolean {
  return foundations[suitOf(card)]!.length === rankOf(card) - 1;
}

export function countCards(piles: readonly Pile[]): number {
  let count = 0;
  for (const pile of piles) count += pile.length;
  return count;
}

/** The ways in which a card may continue a run. Each goes down by one rank. */
const FOLLOWS = {
  alternating: alternatesDown,
  suit: (card: Card, base: Card): boolean => card[1] === base[1] && buildsDown(card, base),
  colour: (card: Card, base: Card): boolean => isRed(card) === isRed(base) && buildsDown(card, base),
};

/** How many known cards at the top of a pile form a run: in alternating colours, of one suit, or of one colour. */
export function runLength(pile: Pile, stacking: keyof typeof FOLLOWS): number {
  const follows = FOLLOWS[stacking];
  let length = 0;
  for (let card = pile.at(-1); card;) {
    const base = pile.at(-1 - ++length);
    if (!base || !follows(card, base)) break;
    card = base;
  }
  return length;
}

/** The top card is always face up, even while a prediction cannot name it. */
export function countFaceDown(tableau: readonly Pile[]): number {
  let count = 0;
  for (const column of tableau) {
    for (let index = 0; index < column.length - 1 && column[index] === null; index++) count++;
  }
  return count;
}

/** Deals cards to the columns in turn, from the left. */
export function dealAcross(cards: readonly Card[], columns: number): Card[][] {
  return Array.from({ length: columns }, (_, col) => cards.filter((_card, index) => index % columns === col));
}

/** The same piles, with another in one place. */
export function withPile<Cards>(piles: readonly Cards[], index: number, pile: Cards): Cards[] {
  const changed = piles.slice();
  changed[index] = pile;
  return changed;
}

/** Whether an action puts cards on the foundations, which many clients do for their player. */
export function sendsHome(action: {
  readonly type: string;
  readonly to?: { readonly zone: string };
}): boolean {
  return action.type === "autoComplete" || (action.type === "move" && action.to?.zone === "foundation");
}
