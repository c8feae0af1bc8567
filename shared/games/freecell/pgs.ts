import * as z from "zod/mini";
import { DECK } from "../../cards/card.ts";
import { heightsOf, heightsSchema, verdictFacts } from "../../cards/notation.ts";
import { cardSchema, pileOfAtMost } from "../../cards/schema.ts";
import type { PgsFormat } from "../../contract/game.ts";
import type { Position } from "../../contract/rules.ts";
import { CELLS, COLUMNS } from "./level.ts";
import { canAutoComplete, freeCellRules } from "./rules.ts";
import type { FreeCell } from "./types.ts";

/** A test position need not hold the whole deck. It has the columns and cells that it lists, and no more. */
const stateSchema = z.strictObject({
  tableau: z.array(pileOfAtMost(DECK.length)).check(z.maxLength(COLUMNS)),
  cells: z._default(z.array(z.nullable(cardSchema)).check(z.maxLength(CELLS)), Array(CELLS).fill(null)),
  foundations: heightsSchema,
});

function toPosition(state: z.output<typeof stateSchema>): Position<FreeCell> {
  return { ...state, cells: state.cells.map((card) => (card ? [card] : [])), secret: null };
}

export const freeCellPgs: PgsFormat<FreeCell> = {
  gameplayType: "freecell",
  initialState: z.pipe(stateSchema, z.transform(toPosition)),
  observe: (position, refusal) => ({
    tableau: position.tableau,
    cells: position.cells.map(([card = null]) => card),
    foundations: heightsOf(position.foundations),
    canAutoComplete: canAutoComplete(position),
    validMoves: freeCellRules.legalActions(position),
    ...verdictFacts(freeCellRules.outcome(position), refusal),
  }),
};
