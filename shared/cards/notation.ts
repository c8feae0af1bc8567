import * as z from "zod/mini";
import type { Outcome } from "../contract/rules.ts";
import { DECK, KING, SUITS } from "./card.ts";
import type { Card } from "./card.ts";
import { foundationsUpTo } from "./piles.ts";
import type { Foundations, Pile } from "./piles.ts";
import { pileOfAtMost } from "./schema.ts";

/** A column as a file spells it out. Both parts are listed bottom first. */
export interface SplitColumn {
  readonly faceDown: readonly Card[];
  readonly faceUp: readonly Card[];
}

/** No game has more than two decks. */
const part = z._default(pileOfAtMost(2 * DECK.length), []);

export const splitColumnSchema: z.ZodMiniType<SplitColumn> = z
  .strictObject({ faceDown: part, faceUp: part })
  .check(
    z.refine(
      ({ faceDown, faceUp }) => faceUp.length > 0 || faceDown.length === 0,
      "a column's top card must be face up",
    ),
  );

export function asSeen({ faceDown, faceUp }: SplitColumn): Pile {
  return [...faceDown.map(() => null), ...faceUp];
}

/** The columns of a view, with their face-down cards named from the columns as they were dealt. */
export function splitColumns(
  tableau: readonly Pile[],
  dealt: readonly (readonly Card[])[] = [],
): SplitColumn[] {
  return tableau.map((column, col) => {
    const faceUp = column.filter((card) => card !== null);
    return { faceDown: dealt[col]?.slice(0, column.length - faceUp.length) ?? [], faceUp };
  });
}

const height = z._default(z.int().check(z.gte(0), z.lte(KING)), 0);

/** Foundations by their heights, such as `{S: 2, H: 1}`. */
export const heightsSchema: z.ZodMiniType<Foundations> = z.pipe(
  z.prefault(z.strictObject({ S: height, H: height, D: height, C: height }), {}),
  z.transform((heights) => foundationsUpTo(SUITS.map((suit) => heights[suit]))),
);

export function heightsOf(foundations: Foundations): Record<string, number> {
  return Object.fromEntries(SUITS.map((suit, col) => [suit, foundations[col]!.length]));
}

/** What a PGS case of any card game may expect of the last action and of the game's end. */
export function verdictFacts(end: Outcome | null, refusal: string | null): Record<string, unknown> {
  return {
    moveRejected: refusal !== null,
    refusal,
    win: end?.outcome === "won",
    deadlock: end?.outcome === "lost",
  };
}
