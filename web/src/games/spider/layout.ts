import { runLength } from "fairdeal-client";
import type { Games } from "fairdeal-client";
import type { CardLayout, Pile } from "../cards/layout.ts";
import { columnPile, pileId, stockPile } from "../cards/piles.ts";

const RUN_CARDS = 13;

const columnId = (col: number): string => pileId({ zone: "tableau", col });

export const spiderLayout: CardLayout<Games["spider"]> = {
  height: 8.4,
  piles({ tableau, foundations, stockCount, stacking }) {
    const runs = foundations.length + Math.floor((tableau.flat().length + stockCount) / RUN_CARDS);
    // The top row needs a place for the stock and one for each run, which may be more than there are columns.
    const across = Math.max(tableau.length, runs + 1);
    return [
      {
        ...stockPile(stockCount),
        refusal: stockCount > 0 ? "Fill every column before you deal." : undefined,
      },
      ...Array.from({ length: runs }, (_, col): Pile => ({
        id: pileId({ zone: "foundation", col }),
        name: `completed run ${col + 1}`,
        kind: "home",
        x: across - runs + col,
        cards: foundations[col] ?? [],
        liftable: 0,
      })),
      ...tableau.map((cards, col) => ({
        ...columnPile(cards, col, runLength(cards, stacking)),
        x: col + (across - tableau.length) / 2,
      })),
    ];
  },

  gestureOf: (action) =>
    action.type === "deal"
      ? { kind: "press", pile: "stock", text: "Deal a card to each column" }
      : { kind: "move", from: columnId(action.from), to: columnId(action.to), count: action.count ?? 1 },
};
