import * as z from "zod/mini";
import { DECK } from "../../cards/card.ts";
import {
  asSeen,
  heightsOf,
  heightsSchema,
  splitColumnSchema,
  splitColumns,
  verdictFacts,
} from "../../cards/notation.ts";
import { runLength } from "../../cards/piles.ts";
import { pileOfAtMost } from "../../cards/schema.ts";
import type { PgsFormat } from "../../contract/game.ts";
import type { Position } from "../../contract/rules.ts";
import { canAutoComplete, legalActions } from "./legality.ts";
import { COLUMNS, configShape } from "./level.ts";
import { klondikeRules } from "./rules.ts";
import type { Klondike } from "./types.ts";

const cards = z._default(pileOfAtMost(DECK.length), []);

const columnSchema = splitColumnSchema.check(
  z.refine(
    ({ faceUp }) => runLength(faceUp, "alternating") === faceUp.length,
    "face-up cards must build down in alternating colours",
  ),
);

/** A test position need not hold the whole deck, nor all seven columns. */
const stateSchema = z.strictObject({
  tableau: z._default(z.array(columnSchema).check(z.maxLength(COLUMNS)), []),
  stock: cards,
  waste: cards,
  foundations: heightsSchema,
  ...configShape,
});

function toPosition(state: z.output<typeof stateSchema>): Position<Klondike> {
  return {
    tableau: state.tableau.map(asSeen),
    waste: state.waste,
    foundations: state.foundations,
    stockCount: state.stock.length,
    drawCount: state.drawCount,
    recyclesLeft: state.stockRecycleLimit,
    stockSeen: false,
    lastFlipped: null,
    allFaceUp: state.tableau.every(({ faceDown }) => faceDown.length === 0),
    peeked: [],
    secret: { tableau: state.tableau.map(({ faceDown }) => faceDown), stock: state.stock },
  };
}

export const klondikePgs: PgsFormat<Klondike> = {
  gameplayType: "solitaire",
  initialState: z.pipe(stateSchema, z.transform(toPosition)),
  observe(position, refusal) {
    const { secret, stockCount } = position;
    return {
      tableau: splitColumns(position.tableau, secret?.tableau),
      stock: secret?.stock.slice(secret.stock.length - stockCount),
      stockCount,
      waste: position.waste,
      foundations: heightsOf(position.foundations),
      recyclesLeft: position.recyclesLeft,
      lastFlipped: position.lastFlipped,
      allFaceUp: position.allFaceUp,
      canAutoComplete: canAutoComplete(position),
      validMoves: legalActions(position),
      ...verdictFacts(klondikeRules.outcome(position), refusal),
    };
  },
};
