import * as z from "zod/mini";
import { DECK, KING, isRed, rankOf, suitOf } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { asSeen, splitColumnSchema, splitColumns } from "../../cards/notation.ts";
import { countCards, dealAcross, runLength } from "../../cards/piles.ts";
import { pileOfAtMost } from "../../cards/schema.ts";
import { leastOverSuitSwaps } from "../../cards/suit-swaps.ts";
import type { LevelFormat } from "../../contract/game.ts";
import type { Random } from "../../contract/random.ts";
import type { Position } from "../../contract/rules.ts";
import type { Spider, SpiderConfig, SpiderLevel, Stacking } from "./types.ts";

const MAX_COLUMNS = 10;
const CARDS = 2 * DECK.length;
/** The rows in the stock, by the number of columns. Either way a column starts with five or six cards. */
const DEALS = { 8: 7, 10: 5 } as const;

export const stackingSchema = z._default(
  z.enum(["suit", "colour"], { error: 'expected "suit" or "colour"' }),
  "suit",
);

/** Cards of one kind can form a run. */
export function kindOf(card: Card, stacking: Stacking): number {
  return stacking === "suit" ? suitOf(card) : Number(isRed(card));
}

const COLUMNS_ERROR = { error: `expected 2 to ${MAX_COLUMNS} columns`, abort: true };

export const layoutShape = {
  tableau: z
    .array(splitColumnSchema, { error: "expected a list of columns" })
    .check(z.maxLength(MAX_COLUMNS, COLUMNS_ERROR), z.minLength(2, COLUMNS_ERROR)),
  deals: z
    .array(pileOfAtMost(MAX_COLUMNS), { error: "expected a list of rows" })
    .check(z.maxLength(CARDS, { error: `expected at most ${CARDS} cards`, abort: true })),
  stacking: stackingSchema,
};

/** Checks that play could go on from a position, whichever cards it holds. */
export function checkLayout({
  value: { tableau, deals, stacking },
  issues,
}: z.core.ParsePayload<SpiderLevel>): void {
  for (const [index, row] of deals.entries()) {
    if (row.length === tableau.length) continue;
    const message = `has ${row.length} cards, but there are ${tableau.length} columns`;
    issues.push({ code: "custom", input: row, path: ["deals", index], message });
  }
  for (const [col, { faceUp }] of tableau.entries()) {
    if (!faceUp.some((_, row) => runLength(faceUp.slice(0, row + 1), stacking) === KING)) continue;
    const message = "holds a complete run, which would have left the table";
    issues.push({ code: "custom", input: faceUp, path: ["tableau", col], message });
  }
}

/** Why the cards cannot all leave as complete runs, if they cannot. */
function deckFault({ tableau, deals, stacking }: SpiderLevel): string | null {
  const cards = [...tableau.flatMap(({ faceDown, faceUp }) => [...faceDown, ...faceUp]), ...deals.flat()];
  if (cards.length > CARDS) return `has ${cards.length} cards, but two decks have ${CARDS}`;
  const copiesOf = (card: Card): number =>
    cards.filter(
      (other) => rankOf(other) === rankOf(card) && kindOf(other, stacking) === kindOf(card, stacking),
    ).length;
  for (const [index, card] of DECK.entries()) {
    const ace = DECK[index - rankOf(card) + 1]!;
    if (copiesOf(card) === copiesOf(ace)) continue;
    return `the cards do not make whole runs of one ${stacking}: ${copiesOf(card)} like ${card}, but ${copiesOf(ace)} like ${ace}`;
  }
  return null;
}

const levelSchema = z.object(layoutShape).check(checkLayout, ({ value, issues }) => {
  const message = issues.length > 0 ? null : deckFault(value);
  if (message !== null) issues.push({ code: "custom", input: value, message });
});

export function toPosition({ tableau, deals, stacking }: SpiderLevel): Position<Spider> {
  const secret = { tableau: tableau.map(({ faceDown }) => faceDown), stock: deals.flat() };
  return {
    tableau: tableau.map(asSeen),
    foundations: [],
    stockCount: secret.stock.length,
    stacking,
    dealtFaceDown: countCards(secret.tableau),
    secret,
  };
}

/** Two decks' worth of the first suits of `SUITS`. The stock is taken first, and the rest is dealt across. */
export function deal({ suits, columns, stacking }: SpiderConfig, random: Random): Position<Spider> {
  const deck = random.shuffled(Array.from({ length: CARDS }, (_, index) => DECK[index % (suits * KING)]!));
  const deals = Array.from({ length: DEALS[columns] }, () => deck.splice(0, columns));
  const tableau = dealAcross(deck, columns).map((cards) => ({
    faceDown: cards.slice(0, -1),
    faceUp: cards.slice(-1),
  }));
  return toPosition({ tableau, deals, stacking });
}

export const spiderLevel: LevelFormat<Spider> = {
  marker: "deals",
  schema: levelSchema,
  toPosition,
  fromPosition: ({ tableau, secret, stacking }) => ({
    tableau: splitColumns(tableau, secret!.tableau),
    deals: Array.from({ length: secret!.stock.length / tableau.length }, (_, row) =>
      secret!.stock.slice(row * tableau.length, (row + 1) * tableau.length),
    ),
    stacking,
  }),
  identity: ({ tableau, deals, stacking }) =>
    leastOverSuitSwaps(stacking === "colour", (swap) => [
      stacking,
      tableau
        .map(({ faceDown, faceUp }, col) =>
          [faceDown, faceUp, deals.map((row) => row[col]!)].map((cards) => cards.map(swap)).join("|"),
        )
        .sort(),
    ]),
};
