// Cards as bits. Twins, the two cards of one rank and colour, are of one *type* and interchangeable as
// bases. A set of cards is two words with a bit per type. As in bridge, the *majors* are spades and
// hearts, and the *minors* are their twins.
// Types are numbered so that a card lies on the type two bits higher.
// As in search/bits.ts, `0 - n` stands for `-n`.
import { DECK, KING, isRed, rankOf } from "../../../cards/card.ts";
import type { Card } from "../../../cards/card.ts";
import { highest, lowest } from "../../../search/bits.ts";

/** A packed card is its type, plus this if it is a minor. */
export const MINOR = 32;
export const PACKED_CARDS = 2 * MINOR;
export const NO_CARD = -1;
export const ALL_TYPES = (1 << (2 * KING)) - 1;
/** The types of the two suits that share a word. Each rank swaps their places. */
const BLACK = 0x9999999 & ALL_TYPES;
const RED = 0x6666666 & ALL_TYPES;
export const KINGS = 3 << (2 * KING - 2);

const PACKED = new Map(
  DECK.map((card) => {
    const step = rankOf(card) - 1;
    return [card, 2 * step + ((step + Number(isRed(card))) & 1) + ("CD".includes(card[1]!) ? MINOR : 0)];
  }),
);
const CARDS = new Map(DECK.map((card) => [pack(card), card]));

export function pack(card: Card): number {
  return PACKED.get(card)!;
}

export function unpack(card: number): Card {
  return CARDS.get(card)!;
}

/** The card's bit among the majors, or 0. */
export function majorBit(card: number): number {
  return (1 << card) & ((card >> 5) - 1);
}

export function minorBit(card: number): number {
  return (1 << card) & (0 - (card >> 5));
}

/** 1 if a set has the card, or else 0. */
export function has(majors: number, minors: number, card: number): number {
  return ((majors ^ ((majors ^ minors) & (0 - (card >> 5)))) >> card) & 1;
}

/** Every card if a set or a count is not 0, or else none. */
export function allIfAny(some: number): number {
  return (0 - some) >> 31;
}

export function rank(card: number): number {
  return ((card & 31) >> 1) + 1;
}

/** 0 to 3. Flipping bit 0 gives the other colour, and flipping bit 1 the twin's suit. */
export function suit(card: number): number {
  return ((card ^ (card >> 1)) & 1) | ((card >> 5) << 1);
}

/** The types of the card's suit, within its word. */
function suitTypes(card: number): number {
  return suit(card) & 1 ? RED : BLACK;
}

export function typesBelow(card: number): number {
  return suitTypes(card) & ((1 << card) - 1);
}

export function typesAbove(card: number): number {
  return suitTypes(card) & (-2 << card);
}

/** The lowest card of each of a word's two suits that is not in `cards`. */
export function firstGaps(cards: number): number {
  const black = ~cards & BLACK;
  const red = ~cards & RED;
  return (black & (0 - black)) | (red & (0 - red));
}

/** The same ranks in the other colour. */
function otherColour(types: number): number {
  return ((types & 0x1555555) << 1) | ((types >> 1) & 0x1555555);
}

/** The cards of a word whose `Board.lead` is 0 or less, given the cards at home in it and in the other word. */
export function safeCards(home: number, twinsHome: number): number {
  return ((otherColour(home & twinsHome) << 4) | 0xf) & ((otherColour(twinsHome) << 6) | 0x3f);
}

/** The cards of a word that have no gap below them in their suit. */
export function beforeGaps(cards: number): number {
  const gaps = firstGaps(cards);
  return (((gaps & BLACK) - 1) & BLACK) | (((gaps & RED) - 1) & RED);
}

/** The highest card of each of a word's two suits. */
export function lastCards(cards: number): number {
  return (cards & (1 << highest(cards & BLACK))) | (cards & (1 << highest(cards & RED)));
}

/** The lowest card of a set that is not empty, looking among the majors first. */
export function firstCard(majors: number, minors: number): number {
  const isMinor = (majors - 1) >> 31;
  return lowest(majors | (minors & isMinor)) + (MINOR & isMinor);
}

/** The types of which the first set has more cards than the second. */
export function outnumbers(majors: number, minors: number, otherMajors: number, otherMinors: number): number {
  return (
    ((majors | minors) & ~(otherMajors | otherMinors)) | (majors & minors & ~(otherMajors & otherMinors))
  );
}
