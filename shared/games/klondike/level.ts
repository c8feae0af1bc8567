import * as z from "zod/mini";
import { DECK } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { EMPTY_FOUNDATIONS } from "../../cards/piles.ts";
import { deckIssues, pileOfAtMost, pilesAt } from "../../cards/schema.ts";
import { leastOverSuitSwaps } from "../../cards/suit-swaps.ts";
import type { LevelFormat } from "../../contract/game.ts";
import type { Position } from "../../contract/rules.ts";
import { UNLIMITED } from "./legality.ts";
import type { Klondike, KlondikeConfig, KlondikeLevel } from "./types.ts";

export const COLUMNS = 7;
/** Far more passes than a game can use; it keeps the solver's counter small. */
const MAX_RECYCLE_LIMIT = 99;
const DEALT_TO_COLUMNS = (COLUMNS * (COLUMNS + 1)) / 2;

const LIMIT_ERROR = { error: `expected -1 for no limit, or a whole number from 0 to ${MAX_RECYCLE_LIMIT}` };

export const configShape = {
  drawCount: z._default(z.literal([1, 3], { error: "expected 1 or 3" }), 1),
  stockRecycleLimit: z._default(
    z.int(LIMIT_ERROR).check(z.gte(UNLIMITED, LIMIT_ERROR), z.lte(MAX_RECYCLE_LIMIT, LIMIT_ERROR)),
    UNLIMITED,
  ),
};

const pileSchema = pileOfAtMost(DECK.length);

const levelSchema = z
  .object({
    tableau: z
      .array(pileSchema, { error: "expected a list of columns" })
      .check(z.length(COLUMNS, { error: `expected ${COLUMNS} columns`, abort: true })),
    stock: pileSchema,
    ...configShape,
  })
  .check(({ value: { tableau, stock }, issues }) => {
    issues.push(...deckIssues([...pilesAt("tableau", tableau), { path: ["stock"], cards: stock }]));
    for (const [col, column] of tableau.entries()) {
      if (column.length === col + 1) continue;
      const message = `column ${col + 1} has ${column.length} cards, but starts with ${col + 1}`;
      issues.push({ code: "custom", input: column, path: ["tableau", col], message });
    }
  });

const PASSES_ERROR = {
  error: `expected -1 for no limit, or a whole number from 1 to ${MAX_RECYCLE_LIMIT + 1}`,
};

/** Designers count the passes through the stock as often as the redeals between them. */
const passesForm = z.pipe(
  z.object({
    passes: z.optional(
      z.int(PASSES_ERROR).check(
        z.refine((passes) => passes === UNLIMITED || passes > 0, PASSES_ERROR),
        z.lte(MAX_RECYCLE_LIMIT + 1, PASSES_ERROR),
      ),
    ),
    stockRecycleLimit: z.optional(z.int(LIMIT_ERROR)),
  }),
  z.transform(({ passes, stockRecycleLimit: given }, { issues }) => {
    if (passes === undefined) return {};
    const stockRecycleLimit = passes === UNLIMITED ? UNLIMITED : passes - 1;
    if (given !== undefined && given !== stockRecycleLimit) {
      const message = `is ${passes}, which is ${stockRecycleLimit} redeals, but stockRecycleLimit is ${given}`;
      issues.push({ code: "custom", input: passes, path: ["passes"], message });
    }
    return { stockRecycleLimit };
  }),
);

function toPosition({ tableau, stock, drawCount, stockRecycleLimit }: KlondikeLevel): Position<Klondike> {
  return {
    tableau: tableau.map((column) =>
      column.map((card, index) => (index === column.length - 1 ? card : null)),
    ),
    waste: [],
    foundations: EMPTY_FOUNDATIONS,
    stockCount: stock.length,
    drawCount,
    recyclesLeft: stockRecycleLimit,
    stockSeen: false,
    lastFlipped: null,
    allFaceUp: false,
    peeked: [],
    secret: { tableau, stock },
  };
}

/** Deals a deck column by column, each from the bottom up. The rest is the stock. */
export function layOut(deck: readonly Card[], config: KlondikeConfig): Position<Klondike> {
  const tableau = Array.from({ length: COLUMNS }, (_, col) => {
    const start = (col * (col + 1)) / 2;
    return deck.slice(start, start + col + 1);
  });
  return toPosition({ ...config, tableau, stock: deck.slice(DEALT_TO_COLUMNS) });
}

export const klondikeLevel: LevelFormat<Klondike> = {
  marker: "stock",
  aliases: {
    draw: "drawCount",
    drawSize: "drawCount",
    drawMode: "drawCount",
    cardsPerDraw: "drawCount",
    cardsToDraw: "drawCount",
    recycleLimit: "stockRecycleLimit",
    redeals: "stockRecycleLimit",
    maxRedeals: "stockRecycleLimit",
    recycles: "stockRecycleLimit",
    maxPasses: "passes",
    passLimit: "passes",
    stockPasses: "passes",
    talon: "stock",
    columns: "tableau",
  },
  otherForms: passesForm,
  schema: levelSchema,
  fromPosition: ({ secret, drawCount, recyclesLeft }) => ({
    ...secret,
    drawCount,
    stockRecycleLimit: recyclesLeft,
  }),
  identity: ({ tableau, stock, ...rules }) =>
    leastOverSuitSwaps(true, (swap) => [[...tableau, stock].map((pile) => pile.map(swap)), rules]),
  toPosition,
};
