// The step functions that the Klondike specification names, for scenes that check before they animate.
import type { Card } from "../../cards/card.ts";
import { fitsFoundation } from "../../cards/piles.ts";
import type { Position } from "../../contract/rules.ts";
import { fitsColumn } from "./legality.ts";
import { klondikeRules } from "./rules.ts";
import type { Klondike, KlondikeAction, KlondikePlace, KlondikeView } from "./types.ts";

function after(state: Position<Klondike>, action: KlondikeAction): Position<Klondike> {
  const step = klondikeRules.reduce(state, action);
  return step.ok ? step.position : state;
}

export function canMoveToTableau(state: KlondikeView, card: Card | null, col: number): boolean {
  const column = state.tableau[col];
  return card !== null && column !== undefined && fitsColumn(column, card);
}

export function canMoveToFoundation(state: KlondikeView, card: Card | null): boolean {
  return card !== null && fitsFoundation(state.foundations, card);
}

/** The next state, or the same object if the move is illegal. */
export function moveCards(
  state: Position<Klondike>,
  from: KlondikePlace,
  to: KlondikePlace,
  count = 1,
): Position<Klondike> {
  return after(state, { type: "move", from, to, count });
}

/** The next state, or the same object if there is nothing to draw or recycle. */
export function drawFromStock(state: Position<Klondike>): Position<Klondike> {
  return after(state, { type: "draw" });
}

export { legalActions as getValidMoves } from "./legality.ts";
