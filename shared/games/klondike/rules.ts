import { DECK } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";
import { FULL_FOUNDATIONS, countCards, countFaceDown, withPile } from "../../cards/piles.ts";
import type { Pile } from "../../cards/piles.ts";
import { refuse } from "../../contract/rules.ts";
import type { Outcome, Position, Refusal, Rules, Step, ViewFields } from "../../contract/rules.ts";
import { UNLIMITED, canAutoComplete, canDraw, legalActions, moveRefusal, pileAt } from "./legality.ts";
import { reveal } from "./reveal.ts";
import type { Klondike, KlondikeEvent, KlondikeMove, KlondikeView } from "./types.ts";

export type * from "./types.ts";

type Draft = { -readonly [Field in keyof Position<Klondike>]: Position<Klondike>[Field] };

// Shared between steps, since drawing is the commonest action. DRAWN is indexed by the count.
const DRAWN = [0, 1, 2, 3].map((count): readonly KlondikeEvent[] => [{ type: "drawn", count }]);
const RECYCLED: readonly KlondikeEvent[] = [{ type: "recycled" }];
const NO_CARDS: Pile = [];

/** A copy to change. Spelling the fields out gives every position one hidden class. */
function draftOf(position: Position<Klondike>): Draft {
  return {
    tableau: position.tableau,
    waste: position.waste,
    foundations: position.foundations,
    stockCount: position.stockCount,
    drawCount: position.drawCount,
    recyclesLeft: position.recyclesLeft,
    stockSeen: position.stockSeen,
    lastFlipped: null,
    allFaceUp: position.allFaceUp,
    peeked: position.peeked,
    secret: position.secret,
  };
}

function draw(position: Position<Klondike>): Step<Klondike> {
  const { waste, stockCount, secret } = position;
  const count = Math.min(position.drawCount, stockCount);
  const grown: (Card | null)[] = Array(waste.length + count);
  for (let index = 0; index < waste.length; index++) grown[index] = waste[index]!;
  for (let index = 0; index < count; index++) {
    grown[waste.length + index] = secret && secret.stock[secret.stock.length - stockCount + index]!;
  }
  const next = draftOf(position);
  next.waste = grown;
  next.stockCount -= count;
  return { ok: true, position: next, events: DRAWN[count]!, revealed: !position.stockSeen };
}

function recycle(position: Position<Klondike>): Step<Klondike> | Refusal {
  const { waste, secret } = position;
  if (!canDraw(position)) return refuse(waste.length === 0 ? "draw.no_cards" : "draw.no_recycles");
  const next = draftOf(position);
  next.waste = NO_CARDS;
  next.stockCount = waste.length;
  next.stockSeen = true;
  if (next.recyclesLeft !== UNLIMITED) next.recyclesLeft--;
  // A position that has its secret has no null in the waste.
  next.secret = secret && { tableau: secret.tableau, stock: waste as readonly Card[] };
  return { ok: true, position: next, events: RECYCLED, revealed: false };
}

function move(position: Position<Klondike>, action: KlondikeMove): Step<Klondike> | Refusal {
  const refusal = moveRefusal(position, action);
  if (refusal !== null) return refuse(refusal);
  const { from, to, count = 1 } = action;
  const next = draftOf(position);
  const events: KlondikeEvent[] = [{ type: "moved", from, to, count }];
  const source = pileAt(position, from)!;
  const rest = source.slice(0, -count);
  const grown = pileAt(position, to)!.concat(source.slice(-count));
  const revealed = from.zone === "tableau" && rest.at(-1) === null;
  if (revealed) {
    const peek = position.peeked.find(({ col, row }) => col === from.col && row === rest.length - 1);
    if (peek) next.peeked = position.peeked.filter((other) => other !== peek);
    next.lastFlipped = position.secret?.tableau[from.col]![rest.length - 1] ?? peek?.card ?? null;
    rest[rest.length - 1] = next.lastFlipped;
    events.push({ type: "flipped", col: from.col });
  }
  for (const [place, pile] of [[from, rest] as const, [to, grown] as const]) {
    if (place.zone === "waste") next.waste = pile;
    else if (place.zone === "tableau") next.tableau = withPile(next.tableau, place.col, pile);
    else next.foundations = withPile(next.foundations, place.col, pile as readonly Card[]);
  }
  if (revealed) next.allFaceUp = countFaceDown(next.tableau) === 0;
  return { ok: true, position: next, events, revealed };
}

function autoComplete(position: Position<Klondike>): Step<Klondike> | Refusal {
  if (!canAutoComplete(position)) return refuse("auto_complete.unavailable");
  const next = draftOf(position);
  if (countCards(position.tableau) > 0) next.tableau = position.tableau.map(() => NO_CARDS);
  if (position.waste.length > 0) next.waste = NO_CARDS;
  next.foundations = FULL_FOUNDATIONS;
  next.stockCount = 0;
  const revealed = position.stockCount > 0 && !position.stockSeen;
  return { ok: true, position: next, events: [{ type: "autoCompleted" }], revealed };
}

function outcome(view: KlondikeView): Outcome | null {
  if (canDraw(view)) return null;
  if (countCards(view.foundations) === DECK.length) return { outcome: "won", reason: "completed" };
  // A card that a prediction cannot name yet may have a move.
  if ([view.waste, ...view.tableau].some((pile) => pile.at(-1) === null)) return null;
  return legalActions(view).length > 0 ? null : { outcome: "lost", reason: "deadlock" };
}

export const klondikeRules: Rules<Klondike> = {
  name: "klondike",
  fields: {
    tableau: "whole",
    waste: "whole",
    foundations: "whole",
    stockCount: "whole",
    drawCount: "whole",
    recyclesLeft: "whole",
    stockSeen: "whole",
    lastFlipped: "whole",
    allFaceUp: "whole",
    peeked: "whole",
  } satisfies ViewFields<KlondikeView>,
  reduce(position, action) {
    if (action.type === "draw") return position.stockCount > 0 ? draw(position) : recycle(position);
    return action.type === "move" ? move(position, action) : autoComplete(position);
  },
  legalActions,
  outcome,
  boosters: { reveal },
};
