import * as z from "zod/mini";
import { tidied } from "../levels/tidy-name.ts";
import { DECK } from "./card.ts";
import type { Card } from "./card.ts";

const SUIT_LETTERS: Readonly<Record<string, string>> = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };
/** How much of a bad card an error message repeats. */
const QUOTED_LENGTH = 12;

function tidy(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\s\p{Variation_Selector}]/gu, "")
    .replace(/[♠♥♦♣]/u, (symbol) => SUIT_LETTERS[symbol]!)
    .replace(/^10/u, "T")
    .toUpperCase();
}

/** A card as people type it: `TH`, `th`, ` 10 h` and `10♥` are all `TH`. */
export const cardSchema: z.ZodMiniType<Card> = z.pipe(
  z.string({ error: "expected a card, such as TH" }).check(tidied(tidy)),
  z.enum(DECK, {
    error: ({ input }) =>
      `"${String(input).slice(0, QUOTED_LENGTH)}" is not a card: write a rank of A23456789TJQK and a suit of SHDC`,
  }),
);

export function pileOfAtMost(most: number): z.ZodMiniType<Card[]> {
  return z
    .array(cardSchema, { error: "expected a list of cards" })
    .check(z.maxLength(most, { error: `expected at most ${most} cards`, abort: true }));
}

/** A pile of a file, and the path at which the file has it. */
export interface PlacedPile {
  readonly path: readonly (string | number)[];
  readonly cards: readonly Card[];
}

/** The columns or other piles that a file lists under one key. */
export function pilesAt(key: string, piles: readonly (readonly Card[])[]): PlacedPile[] {
  return piles.map((cards, index) => ({ path: [key, index], cards }));
}

/**
 * The zod issues of piles that do not hold exactly the cards of `deck`, which may list a card
 * more than once: one at each surplus card, and one that names all the missing ones.
 */
export function deckIssues(
  piles: readonly PlacedPile[],
  deck: readonly Card[] = DECK,
): z.core.$ZodRawIssue[] {
  const missing = [...deck];
  const firstPlaces = new Map<Card, string>();
  const issues: z.core.$ZodRawIssue[] = [];
  for (const pile of piles) {
    for (const [index, card] of pile.cards.entries()) {
      const path = [...pile.path, index];
      const first = firstPlaces.get(card);
      if (missing.includes(card)) {
        missing.splice(missing.indexOf(card), 1);
        firstPlaces.set(card, first ?? z.core.toDotPath(path));
      } else {
        const message = first ? `duplicate card ${card}, already at ${first}` : `${card} is not in this deck`;
        issues.push({ code: "custom", input: card, path, message });
      }
    }
  }
  if (missing.length > 0) {
    const message = `missing ${missing.length === 1 ? "card" : "cards"} ${missing.join(", ")}`;
    issues.push({ code: "custom", input: piles, path: [], message });
  }
  return issues;
}
