import { DECK, alternatesDown, rankOf, suitOf } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { FULL_FOUNDATIONS, countCards, fitsFoundation, runLength, withPile } from "../../cards/piles.ts";
import { refuse } from "../../contract/rules.ts";
import type { Outcome, Position, Refusal, Rules, Step, ViewFields } from "../../contract/rules.ts";
import type { FreeCell, FreeCellAction, FreeCellMove, FreeCellPlace, FreeCellView } from "./types.ts";

export type * from "./types.ts";

type Piles = readonly (readonly Card[])[];

const FIELD_OF = { tableau: "tableau", cell: "cells", foundation: "foundations" } as const;

function countEmpty(piles: Piles): number {
  return piles.filter((pile) => pile.length === 0).length;
}

/** The longest run that could be moved card by card, through free cells and empty columns besides its target. */
export function longestMove(freeCells: number, spareColumns: number): number {
  return (freeCells + 1) << spareColumns;
}

/** Why a move is refused, or null if it is legal. */
function moveRefusal(view: FreeCellView, { from, to, count = 1 }: FreeCellMove): string | null {
  const source = view[FIELD_OF[from.zone]][from.col];
  const target = view[FIELD_OF[to.zone]][to.col];
  if (!source || !target) return "move.no_such_pile";
  if (from.zone === "foundation") return "move.from_foundation";
  if (from.zone === to.zone && from.col === to.col) return "move.same_pile";
  if (source.length === 0) return "move.empty_source";
  const card = source[source.length - count];
  if (!card) return "move.bad_count";
  if (count > 1 && to.zone !== "tableau") return "move.one_card_only";
  const base = target.at(-1);
  if (to.zone === "cell") return base ? "move.cell_full" : null;
  if (to.zone === "foundation") {
    return to.col === suitOf(card) && fitsFoundation(view.foundations, card)
      ? null
      : "move.foundation_mismatch";
  }
  if (base && !alternatesDown(card, base)) return "move.tableau_mismatch";
  if (count > runLength(source, "alternating")) return "move.not_a_run";
  const spareColumns = countEmpty(view.tableau) - (base ? 0 : 1);
  return count > longestMove(countEmpty(view.cells), spareColumns) ? "move.run_too_long" : null;
}

/** Where no card lies on a lower one, the lowest card left is always free to go home. */
export function canAutoComplete({ tableau, cells }: FreeCellView): boolean {
  return (
    tableau.every((column) =>
      column.every((card, row) => row === 0 || rankOf(card) <= rankOf(column[row - 1]!)),
    ) && countCards(tableau) + countCards(cells) > 0
  );
}

/** In full form: the finish first, then each card's moves to its foundation, the columns and the cells. */
function* eachLegalAction(view: FreeCellView): Generator<FreeCellAction> {
  if (canAutoComplete(view)) yield { type: "autoComplete" };
  const places = (["tableau", "cell"] as const).flatMap((zone) =>
    view[FIELD_OF[zone]].map((_, col): FreeCellPlace => ({ zone, col })),
  );
  for (const from of places) {
    const pile = view[FIELD_OF[from.zone]][from.col]!;
    for (let count = runLength(pile, "alternating"); count > 0; count--) {
      for (const to of [{ zone: "foundation", col: suitOf(pile.at(-1)!) } as const, ...places]) {
        const move: FreeCellMove = { type: "move", from, to, count };
        if (moveRefusal(view, move) === null) yield move;
      }
    }
  }
}

function move(position: Position<FreeCell>, action: FreeCellMove): Step<FreeCell> | Refusal {
  const refusal = moveRefusal(position, action);
  if (refusal !== null) return refuse(refusal);
  const { from, to, count = 1 } = action;
  const [left, joined] = [FIELD_OF[from.zone], FIELD_OF[to.zone]];
  const source = position[left][from.col]!;
  const next = { ...position };
  next[left] = withPile(next[left], from.col, source.slice(0, -count));
  next[joined] = withPile(next[joined], to.col, next[joined][to.col]!.concat(source.slice(-count)));
  return { ok: true, position: next, events: [{ type: "moved", from, to, count }], revealed: false };
}

function emptied(piles: Piles): Piles {
  return countCards(piles) > 0 ? piles.map(() => []) : piles;
}

function autoComplete(position: Position<FreeCell>): Step<FreeCell> | Refusal {
  if (!canAutoComplete(position)) return refuse("auto_complete.unavailable");
  const { tableau, cells } = position;
  const next = {
    tableau: emptied(tableau),
    cells: emptied(cells),
    foundations: FULL_FOUNDATIONS,
    secret: null,
  };
  return { ok: true, position: next, events: [{ type: "autoCompleted" }], revealed: false };
}

/** To a foundation or a column. With every cell taken, a run can move only where a single card can too. */
function canMoveOneCard({ tableau, cells, foundations }: FreeCellView): boolean {
  const hasPlace = (card: Card): boolean =>
    fitsFoundation(foundations, card) ||
    tableau.some((column) => column.length === 0 || alternatesDown(card, column.at(-1)!));
  return [...cells, ...tableau].some((pile) => pile.length > 0 && hasPlace(pile.at(-1)!));
}

function outcome(view: FreeCellView): Outcome | null {
  if (countCards(view.foundations) === DECK.length) return { outcome: "won", reason: "completed" };
  if (countEmpty(view.cells) > 0 || canMoveOneCard(view) || canAutoComplete(view)) return null;
  return { outcome: "lost", reason: "deadlock" };
}

export const freeCellRules: Rules<FreeCell> = {
  name: "freecell",
  fields: { tableau: "whole", cells: "whole", foundations: "whole" } satisfies ViewFields<FreeCellView>,
  reduce: (position, action) => (action.type === "move" ? move(position, action) : autoComplete(position)),
  legalActions: (view) => [...eachLegalAction(view)],
  outcome,
};
