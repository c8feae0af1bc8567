export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K"] as const;
export const SUITS = ["S", "H", "D", "C"] as const;
export type Card = `${(typeof RANKS)[number]}${(typeof SUITS)[number]}`;

export const KING = 13;

/** Suit by suit, Ace to King. */
export const DECK: readonly Card[] = SUITS.flatMap((suit) => RANKS.map((rank): Card => `${rank}${suit}`));

/** By character code. Searching the names instead would double the time that listing legal moves takes. */
function placesOf(names: readonly string[]): number[] {
  return Array.from({ length: 128 }, (_, code) => names.indexOf(String.fromCharCode(code)));
}

const RANK_PLACES = placesOf(RANKS);
const SUIT_PLACES = placesOf(SUITS);

/** 1 for an Ace up to 13 for a King. */
export function rankOf(card: Card): number {
  return RANK_PLACES[card.charCodeAt(0)]! + 1;
}

/** The index in `SUITS`, which is also the card's foundation. */
export function suitOf(card: Card): number {
  return SUIT_PLACES[card.charCodeAt(1)]!;
}

export function isRed(card: Card): boolean {
  return card[1] === "H" || card[1] === "D";
}

/** Whether `card` may lie on `base` in a column built down in alternating colours. */
export function alternatesDown(card: Card, base: Card): boolean {
  return buildsDown(card, base) && isRed(base) !== isRed(card);
}

/** Whether `card` is one rank below `base`, whatever their suits. */
export function buildsDown(card: Card, base: Card): boolean {
  return rankOf(base) === rankOf(card) + 1;
}
