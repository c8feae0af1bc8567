import { DECK, KING, SUITS, rankOf, suitOf } from "./card.ts";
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

/** How many known cards at the top of a pile form a run, in which each card `follows` the one under it. */
export function runLength(pile: Pile, follows: (card: Card, base: Card) => boolean): number {
  let length = 0;
  for (let card = pile.at(-1); card;) {
    const base = pile.at(-1 - ++length);
    if (!base || !follows(card, base)) break;
    card = base;
  }
  return length;
}
