import { KING, buildsDown } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { countCards, runLength } from "../../cards/piles.ts";
import type { Pile } from "../../cards/piles.ts";
import { refuse } from "../../contract/rules.ts";
import type { Outcome, Position, Refusal, Rules, Step, ViewFields } from "../../contract/rules.ts";
import type { Spider, SpiderAction, SpiderEvent, SpiderMove, SpiderView } from "./types.ts";

export type * from "./types.ts";

/** Why a move is refused, or null if it is legal. */
function moveRefusal({ tableau, stacking }: SpiderView, { from, to, count = 1 }: SpiderMove): string | null {
  const source = tableau[from];
  const target = tableau[to];
  if (!source || !target) return "move.no_such_pile";
  if (from === to) return "move.same_pile";
  if (source.length === 0) return "move.empty_source";
  const card = source[source.length - count];
  if (card === undefined) return "move.bad_count";
  if (card === null) return "move.face_down";
  const base = target.at(-1);
  if (base === null || (base && !buildsDown(card, base))) return "move.tableau_mismatch";
  return count > runLength(source, stacking) ? "move.not_a_run" : null;
}

/** Empty columns must be filled first, unless too few cards are left for that. */
export function dealRefusal({ tableau, stockCount }: SpiderView): string | null {
  if (stockCount === 0) return "deal.no_cards";
  const mustFill = tableau.some((column) => column.length === 0) && countCards(tableau) >= tableau.length;
  return mustFill ? "deal.empty_column" : null;
}

/** In full form: the moves, then the deal. */
function* eachLegalAction(view: SpiderView): Generator<SpiderAction> {
  for (const [from, column] of view.tableau.entries()) {
    for (let count = runLength(column, view.stacking); count > 0; count--) {
      for (let to = 0; to < view.tableau.length; to++) {
        const move: SpiderMove = { type: "move", from, to, count };
        if (moveRefusal(view, move) === null) yield move;
      }
    }
  }
  if (dealRefusal(view) === null) yield { type: "deal" };
}

function reduce(position: Position<Spider>, action: SpiderAction): Step<Spider> | Refusal {
  const refusal = action.type === "deal" ? dealRefusal(position) : moveRefusal(position, action);
  if (refusal !== null) return refuse(refusal);
  const { secret, stacking, dealtFaceDown } = position;
  let { foundations, stockCount } = position;
  const tableau = [...position.tableau];
  const events: SpiderEvent[] = [];
  let revealed = action.type === "deal";

  function lift(col: number, count: number): Pile {
    const column = tableau[col]!;
    const rest = column.slice(0, -count);
    if (rest.at(-1) === null) {
      rest[rest.length - 1] = secret && secret.tableau[col]![rest.length - 1]!;
      events.push({ type: "flipped", col });
      revealed = true;
    }
    tableau[col] = rest;
    return column.slice(-count);
  }

  function lay(col: number, cards: Pile): void {
    const column = (tableau[col] = tableau[col]!.concat(cards));
    if (column.length < KING || runLength(column, stacking) < KING) return;
    events.push({ type: "completed", col });
    foundations = [...foundations, [...lift(col, KING)].reverse() as Card[]];
  }

  if (action.type === "deal") {
    events.push({ type: "dealt" });
    for (const col of tableau.keys()) lay(col, [secret && secret.stock.at(col - stockCount)!]);
    stockCount -= tableau.length;
  } else {
    const { from, to, count = 1 } = action;
    events.push({ type: "moved", from, to, count });
    lay(to, lift(from, count));
  }
  const next = { tableau, foundations, stockCount, stacking, dealtFaceDown, secret };
  return { ok: true, position: next, events, revealed };
}

function outcome(view: SpiderView): Outcome | null {
  // With a stock there is always a deal, or else an empty column to move to.
  if (view.stockCount > 0) return null;
  if (countCards(view.tableau) === 0) return { outcome: "won", reason: "completed" };
  // A card that a prediction cannot name yet may have a move.
  if (view.tableau.some((column) => column.at(-1) === null)) return null;
  return eachLegalAction(view).next().done ? { outcome: "lost", reason: "deadlock" } : null;
}

export const spiderRules: Rules<Spider> = {
  name: "spider",
  fields: {
    tableau: "whole",
    foundations: "whole",
    stockCount: "whole",
    stacking: "whole",
    dealtFaceDown: "whole",
  } satisfies ViewFields<SpiderView>,
  reduce,
  legalActions: (view) => [...eachLegalAction(view)],
  outcome,
};
