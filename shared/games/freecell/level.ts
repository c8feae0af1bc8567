import * as z from "zod/mini";
import { DECK } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { EMPTY_FOUNDATIONS, dealAcross } from "../../cards/piles.ts";
import { deckIssues, pileOfAtMost, pilesAt } from "../../cards/schema.ts";
import type { LevelFormat } from "../../contract/game.ts";
import type { Position } from "../../contract/rules.ts";
import { LAST_MICROSOFT_DEAL, microsoftDeck } from "./microsoft.ts";
import type { FreeCell, FreeCellConfig, FreeCellLevel } from "./types.ts";

export const COLUMNS = 8;
export const CELLS = 4;

function wholeNumber(least: number, most: number): z.ZodMiniType<number> {
  const error = `expected a whole number from ${least} to ${most}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

export const configShape = { cellCount: z._default(wholeNumber(0, CELLS), CELLS) };

const fileSchema = z
  .object({
    columns: z.optional(
      z
        .array(pileOfAtMost(DECK.length), { error: "expected a list of columns" })
        .check(z.length(COLUMNS, { error: `expected ${COLUMNS} columns`, abort: true })),
    ),
    freecellDeal: z.optional(wholeNumber(1, LAST_MICROSOFT_DEAL)),
    ...configShape,
  })
  .check(({ value, issues }) => {
    if ((value.columns === undefined) === (value.freecellDeal === undefined)) {
      issues.push({ code: "custom", input: value, message: "expected either columns or freecellDeal" });
    } else if (value.columns) issues.push(...deckIssues(pilesAt("columns", value.columns)));
  });

const levelSchema = z.pipe(
  fileSchema,
  z.transform(({ columns, freecellDeal, cellCount }): FreeCellLevel => ({
    columns: columns ?? dealAcross(microsoftDeck(freecellDeal!), COLUMNS),
    cellCount,
  })),
);

function toPosition({ columns, cellCount }: FreeCellLevel): Position<FreeCell> {
  const cells = Array.from({ length: cellCount }, () => []);
  return { tableau: columns, cells, foundations: EMPTY_FOUNDATIONS, secret: null };
}

export function layOut(deck: readonly Card[], config: FreeCellConfig): Position<FreeCell> {
  return toPosition({ ...config, columns: dealAcross(deck, COLUMNS) });
}

export const freeCellLevel: LevelFormat<FreeCell> = {
  marker: "columns",
  shorthand: "freecellDeal",
  schema: levelSchema,
  toPosition,
};
