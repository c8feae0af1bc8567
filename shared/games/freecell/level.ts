import * as z from "zod/mini";
import { DECK, KING, SUITS } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { countCards, dealAcross, foundationsUpTo } from "../../cards/piles.ts";
import type { Foundations } from "../../cards/piles.ts";
import { deckIssues, pileOfAtMost, pilesAt } from "../../cards/schema.ts";
import { leastOverSuitSwaps } from "../../cards/suit-swaps.ts";
import type { LevelFormat } from "../../contract/game.ts";
import type { Position } from "../../contract/rules.ts";
import { boardFromText } from "./board-text.ts";
import { LAST_MICROSOFT_DEAL, microsoftDeck } from "./microsoft.ts";
import type { FreeCell, FreeCellConfig, FreeCellLevel } from "./types.ts";

export const COLUMNS = 8;
export const CELLS = 4;

function wholeNumber(least: number, most: number): z.ZodMiniType<number> {
  const error = `expected a whole number from ${least} to ${most}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

export const configShape = { cellCount: z._default(wholeNumber(0, CELLS), CELLS) };

const height = z._default(wholeNumber(0, KING), 0);

function foundationsOf({ foundations }: Pick<FreeCellLevel, "foundations">): Foundations {
  return foundationsUpTo(SUITS.map((suit) => foundations?.[suit] ?? 0));
}

const fileSchema = z
  .object({
    columns: z.optional(
      z
        .array(pileOfAtMost(DECK.length), { error: "expected a list of columns" })
        .check(z.length(COLUMNS, { error: `expected ${COLUMNS} columns`, abort: true })),
    ),
    freecellDeal: z.optional(wholeNumber(1, LAST_MICROSOFT_DEAL)),
    ...configShape,
    cells: z.optional(pileOfAtMost(CELLS)),
    foundations: z.optional(z.object({ S: height, H: height, D: height, C: height })),
  })
  .check(({ value, issues }) => {
    const { columns, freecellDeal, cellCount, cells = [] } = value;
    if ((columns === undefined) === (freecellDeal === undefined)) {
      issues.push({ code: "custom", input: value, message: "expected either columns or freecellDeal" });
    } else if (issues.length === 0) {
      const dealt = pilesAt("columns", columns ?? [microsoftDeck(freecellDeal!)]);
      const played = [...pilesAt("foundations", foundationsOf(value)), { path: ["cells"], cards: cells }];
      issues.push(...deckIssues([...dealt, ...played]));
      const message = `has ${cells.length} cards, but cellCount is ${cellCount}`;
      if (cells.length > cellCount) issues.push({ code: "custom", input: cells, path: ["cells"], message });
    }
  });

const levelSchema = z.pipe(
  fileSchema,
  z.transform(({ columns, freecellDeal, cellCount, cells = [], foundations }): FreeCellLevel => ({
    columns: columns ?? dealAcross(microsoftDeck(freecellDeal!), COLUMNS),
    cellCount,
    // Left out when empty, since a parsed level is signed, and a fresh deal must have one form.
    ...(cells.length > 0 && { cells }),
    ...(countCards(foundationsOf({ foundations })) > 0 && { foundations }),
  })),
);

/** `cells` may be their number, or list the empty ones as null. `foundations` may be their number, or empty piles. */
const otherForms = z.pipe(
  z.object({
    cells: z.optional(z.unknown()),
    foundations: z.optional(z.unknown()),
    cellCount: z.optional(z.unknown()),
  }),
  z.transform(({ cells, foundations, cellCount }) => ({
    ...(typeof cells === "number" && (cellCount ?? cells) === cells && { cellCount: cells, cells: [] }),
    ...(Array.isArray(cells) &&
      cells.length <= CELLS && {
        cells: cells.flat().filter((card) => card !== null),
        cellCount: cellCount ?? (cells.includes(null) ? cells.length : CELLS),
      }),
    ...((foundations === SUITS.length || (Array.isArray(foundations) && foundations.flat().length === 0)) && {
      foundations: {},
    }),
  })),
);

function toPosition(level: FreeCellLevel): Position<FreeCell> {
  const cells = Array.from(
    { length: level.cellCount },
    (_, cell) => level.cells?.slice(cell, cell + 1) ?? [],
  );
  return { tableau: level.columns, cells, foundations: foundationsOf(level), secret: null };
}

export function layOut(deck: readonly Card[], config: FreeCellConfig): Position<FreeCell> {
  return toPosition({ ...config, columns: dealAcross(deck, COLUMNS) });
}

export const freeCellLevel: LevelFormat<FreeCell> = {
  marker: "columns",
  shorthand: "freecellDeal",
  aliases: { cascades: "columns", tableau: "columns", freeCells: "cells", freeCellCount: "cellCount" },
  schema: levelSchema,
  otherForms,
  fromText: boardFromText,
  fromPosition: ({ tableau, cells }) => ({ columns: tableau, cellCount: cells.length }),
  // The foundations hold the cards that are nowhere else.
  identity: ({ columns, cellCount, cells = [] }) =>
    leastOverSuitSwaps(true, (swap) => [
      columns.map((column) => column.map(swap).join()).sort(),
      cells.map(swap).sort(),
      cellCount,
    ]),
  toPosition,
};
