import * as z from "zod/mini";
import { KING, SUITS, alternatesDown } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { foundationsUpTo, runLength } from "../../cards/piles.ts";
import { cardSchema } from "../../cards/schema.ts";
import type { PgsFormat } from "../../game.ts";
import type { Position } from "../../rules.ts";
import { canAutoComplete, legalActions } from "./legality.ts";
import { COLUMNS, configShape } from "./level.ts";
import { klondikeRules } from "./rules.ts";
import type { Klondike } from "./types.ts";

const cards = z._default(z.array(cardSchema), []);
const height = z._default(z.int().check(z.gte(0), z.lte(KING)), 0);

const columnSchema = z.strictObject({ faceDown: cards, faceUp: cards }).check(
  z.refine(
    ({ faceDown, faceUp }) => faceUp.length > 0 || faceDown.length === 0,
    "a column's top card must be face up",
  ),
  z.refine(
    ({ faceUp }) => runLength(faceUp, alternatesDown) === faceUp.length,
    "face-up cards must build down in alternating colours",
  ),
);

/** A test position need not hold the whole deck, nor all seven columns. */
const stateSchema = z.strictObject({
  tableau: z._default(z.array(columnSchema).check(z.maxLength(COLUMNS)), []),
  stock: cards,
  waste: cards,
  foundations: z.prefault(z.strictObject({ S: height, H: height, D: height, C: height }), {}),
  ...configShape,
});

function toPosition(state: z.output<typeof stateSchema>): Position<Klondike> {
  return {
    tableau: state.tableau.map(({ faceDown, faceUp }) => [...faceDown.map(() => null), ...faceUp]),
    waste: state.waste,
    foundations: foundationsUpTo(SUITS.map((suit) => state.foundations[suit])),
    stockCount: state.stock.length,
    drawCount: state.drawCount,
    recyclesLeft: state.stockRecycleLimit,
    stockSeen: false,
    lastFlipped: null,
    allFaceUp: state.tableau.every(({ faceDown }) => faceDown.length === 0),
    secret: { tableau: state.tableau.map(({ faceDown }) => faceDown), stock: state.stock },
  };
}

export const klondikePgs: PgsFormat<Klondike> = {
  gameplayType: "solitaire",
  initialState: z.pipe(stateSchema, z.transform(toPosition)),
  observe(position, refusal) {
    const { secret, stockCount } = position;
    const outcome = klondikeRules.outcome(position)?.outcome;
    return {
      tableau: position.tableau.map((column, col) => {
        const faceUp = column.filter((card): card is Card => card !== null);
        return { faceDown: secret?.tableau[col]?.slice(0, column.length - faceUp.length), faceUp };
      }),
      stock: secret?.stock.slice(secret.stock.length - stockCount),
      stockCount,
      waste: position.waste,
      foundations: Object.fromEntries(SUITS.map((suit, col) => [suit, position.foundations[col]!.length])),
      recyclesLeft: position.recyclesLeft,
      lastFlipped: position.lastFlipped,
      allFaceUp: position.allFaceUp,
      canAutoComplete: canAutoComplete(position),
      validMoves: legalActions(position),
      moveRejected: refusal !== null,
      refusal,
      win: outcome === "won",
      deadlock: outcome === "lost",
    };
  },
};
