// Cards as bits. Twins, the two cards of one rank and colour, are of one *type* and interchangeable as
// bases. A set of cards is two words with a bit per type: A for spades and hearts, B for their twins.
// Types are numbered so that a card lies on the type two bits higher.
import { DECK, KING, isRed, rankOf } from "../../../cards/card.ts";
import type { Card } from "../../../cards/card.ts";

// Looked up once: in a VM context, such as a test runner's, each read of a global is slow.
const { clz32, imul } = Math;

/** A packed card is its type, plus this if it belongs in word B. */
export const IN_B = 32;
export const PACKED_CARDS = 2 * IN_B;
export const NO_CARD = -1;
export const ALL_TYPES = (1 << (2 * KING)) - 1;
/** The types of the two suits that share a word. Each rank swaps their places. */
const BLACK = 0x9999999 & ALL_TYPES;
const RED = 0x6666666 & ALL_TYPES;
export const KINGS = 3 << (2 * KING - 2);

export function pack(card: Card): number {
  const step = rankOf(card) - 1;
  return 2 * step + ((step + Number(isRed(card))) & 1) + ("CD".includes(card[1]!) ? IN_B : 0);
}

const CARDS = new Map(DECK.map((card) => [pack(card), card]));

export function unpack(card: number): Card {
  return CARDS.get(card)!;
}

/** The card's bit in word A, or 0. */
export function bitA(card: number): number {
  return (1 << card) & ((card >> 5) - 1);
}

export function bitB(card: number): number {
  return (1 << card) & -(card >> 5);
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
  return (black & -black) | (red & -red);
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

export function lowest(bits: number): number {
  return 31 - clz32(bits & -bits);
}

export function highest(bits: number): number {
  return 31 - clz32(bits);
}

/** The lowest card of a set that is not empty, looking in word A first. */
export function firstCard(a: number, b: number): number {
  return a === 0 ? IN_B + lowest(b) : lowest(a);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** The types of which the first set has more cards than the second. */
export function outnumbers(a: number, b: number, otherA: number, otherB: number): number {
  return ((a | b) & ~(otherA | otherB)) | (a & b & ~(otherA & otherB));
}
