import { KING, SUITS, alternatesDown, rankOf, suitOf } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { fitsFoundation } from "../../cards/piles.ts";
import type { Pile } from "../../cards/piles.ts";
import type { KlondikeAction, KlondikeMove, KlondikePlace, KlondikeView } from "./types.ts";

export const UNLIMITED = -1;

export function pileAt(view: KlondikeView, { zone, col = 0 }: KlondikePlace): Pile | undefined {
  if (zone === "waste") return col === 0 ? view.waste : undefined;
  return (zone === "tableau" ? view.tableau : view.foundations)[col];
}

export function fitsColumn(column: Pile, card: Card): boolean {
  const top = column.at(-1);
  return top === undefined ? rankOf(card) === KING : top !== null && alternatesDown(card, top);
}

/** Why a move is refused, or null if it is legal. */
export function moveRefusal(view: KlondikeView, { from, to, count = 1 }: KlondikeMove): string | null {
  const source = pileAt(view, from);
  const target = pileAt(view, to);
  if (!source || !target) return "move.no_such_pile";
  if (to.zone === "waste") return "move.to_waste";
  if (from.zone === to.zone && from.col === to.col) return "move.same_pile";
  if (source.length === 0) return "move.empty_source";
  const card = source[source.length - count];
  if (card === undefined) return "move.bad_count";
  if (count > 1 && (from.zone !== "tableau" || to.zone !== "tableau")) return "move.one_card_only";
  if (card === null) return "move.face_down";
  if (to.zone === "foundation") {
    return to.col === suitOf(card) && fitsFoundation(view.foundations, card)
      ? null
      : "move.foundation_mismatch";
  }
  if (fitsColumn(target, card)) return null;
  return target.length === 0 ? "move.king_only" : "move.tableau_mismatch";
}

export function canDraw(view: KlondikeView): boolean {
  return view.stockCount > 0 || (view.waste.length > 0 && view.recyclesLeft !== 0);
}

/** With every column face up, the lowest card left is on top of one, or else in the stock or waste. */
export function canAutoComplete(view: KlondikeView): boolean {
  if (!view.allFaceUp) return false;
  if (view.stockCount + view.waste.length === 0) return view.tableau.some((column) => column.length > 0);
  return view.drawCount === 1 && view.recyclesLeft === UNLIMITED;
}

/** Every legal action, in full form: the finish first, then the moves, then the draw. */
export function legalActions(view: KlondikeView): KlondikeAction[] {
  const actions: KlondikeAction[] = canAutoComplete(view) ? [{ type: "autoComplete" }] : [];
  const columns = view.tableau.map((_, col): KlondikePlace => ({ zone: "tableau", col }));
  const foundations = SUITS.map((_, col): KlondikePlace => ({ zone: "foundation", col }));
  for (const from of [...columns, { zone: "waste", col: 0 } as const, ...foundations]) {
    const pile = pileAt(view, from)!;
    const most = from.zone === "tableau" ? pile.length : 1;
    for (let count = 1; count <= most && pile.at(-count); count++) {
      const card = pile.at(-count)!;
      const fitting = columns.filter((_, col) => fitsColumn(view.tableau[col]!, card));
      if (fitsFoundation(view.foundations, card)) fitting.unshift(foundations[suitOf(card)]!);
      for (const to of fitting) {
        const move: KlondikeMove = { type: "move", from, to, count };
        if (moveRefusal(view, move) === null) actions.push(move);
      }
    }
  }
  if (canDraw(view)) actions.push({ type: "draw" });
  return actions;
}
