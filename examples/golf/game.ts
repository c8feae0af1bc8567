// Golf solitaire: clear seven columns onto the waste, each card one rank above or below the last.
// This file is all that a server needs. Fairdeal's default solver proves and grades its deals, and gives hints.
import { refuse, standardScore } from "fairdeal/game";
import type { Game, Position, ViewFields } from "fairdeal/game";
import * as z from "zod/mini";

export interface Golf {
  readonly view: {
    /** Face up, bottom first. */
    readonly columns: readonly (readonly string[])[];
    /** The top of the waste. It is null in a prediction, until the server names the card that was drawn. */
    readonly top: string | null;
    readonly stockCount: number;
  };
  /** The stock as it was dealt. It is drawn from its end. */
  readonly secret: readonly string[];
  readonly action: { readonly type: "play"; readonly column: number } | { readonly type: "draw" };
  readonly event: Golf["action"];
  readonly config: Record<string, never>;
  readonly level: { readonly golfDeck: string[] };
}

const RANKS = "A23456789TJQK";
export const DECK = [..."SHDC"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const COLUMNS = 7;
const ROWS = 5;
const DEALT = COLUMNS * ROWS;

function layOut(deck: readonly string[]): Position<Golf> {
  const columns = Array.from({ length: COLUMNS }, (_, column) =>
    deck.slice(column * ROWS, (column + 1) * ROWS),
  );
  const stock = deck.slice(DEALT + 1);
  return { columns, top: deck[DEALT]!, stockCount: stock.length, secret: stock };
}

/** Ranks go round: an Ace and a King are neighbours. */
function fits(card: string | undefined, top: string | null): boolean {
  if (card === undefined || top === null) return false;
  const gap = Math.abs(RANKS.indexOf(card[0]!) - RANKS.indexOf(top[0]!));
  return gap === 1 || gap === RANKS.length - 1;
}

function legalActions({ columns, top, stockCount }: Golf["view"]): Golf["action"][] {
  const actions: Golf["action"][] = stockCount > 0 ? [{ type: "draw" }] : [];
  for (const [column, cards] of columns.entries())
    if (fits(cards.at(-1), top)) actions.push({ type: "play", column });
  return actions;
}

function progress({ columns }: Golf["view"]): number {
  return 1 - columns.reduce((left, cards) => left + cards.length, 0) / DEALT;
}

export const game: Game<Golf> = {
  name: "golf",
  title: "Golf",
  rulesVersion: 1,
  fields: { columns: "whole", top: "whole", stockCount: "whole" } satisfies ViewFields<Golf["view"]>,
  configSchema: z.strictObject({}),
  actionSchema: z.discriminatedUnion("type", [
    z.object({ type: z.literal("play"), column: z.int() }),
    z.object({ type: z.literal("draw") }),
  ]),
  presets: { classic: { title: "Classic", config: {}, rankedSeconds: 300 } },
  defaultPreset: "classic",
  level: {
    marker: "golfDeck",
    schema: z.object({
      golfDeck: z.array(z.enum(DECK)).check(
        z.length(DECK.length),
        z.refine((cards) => new Set(cards).size === cards.length, "a card appears twice"),
      ),
    }),
    toPosition: (level) => layOut(level.golfDeck),
    fromPosition: ({ columns, top, secret }) => ({ golfDeck: [...columns.flat(), top, ...secret!] }),
  },
  deal: (_config, random) => layOut(random.shuffled(DECK)),

  reduce({ columns, top, stockCount, secret }, action) {
    if (action.type === "draw") {
      if (stockCount === 0) return refuse("draw.no_cards");
      const position = { columns, top: secret?.[stockCount - 1] ?? null, stockCount: stockCount - 1, secret };
      return { ok: true, position, events: [action], revealed: true };
    }
    const cards = columns[action.column] ?? [];
    if (!fits(cards.at(-1), top)) return refuse("play.does_not_fit");
    const rest = columns.with(action.column, cards.slice(0, -1));
    const position = { columns: rest, top: cards.at(-1)!, stockCount, secret };
    return { ok: true, position, events: [action], revealed: false };
  },
  legalActions,
  outcome(view) {
    if (view.columns.every((cards) => cards.length === 0)) return { outcome: "won", reason: "cleared" };
    const goesOn = view.stockCount > 0 || view.top === null || legalActions(view).length > 0;
    return goesOn ? null : { outcome: "lost", reason: "deadlock" };
  },
  progress,
  score: (view, tally) => standardScore(progress(view), tally, { move: 40, undo: 60 }),
};
