import type { Games } from "fairdeal-client";
import { SUITS } from "../cards/card.ts";
import type { CardLayout, Pile } from "../cards/layout.ts";
import { digitKey } from "../stage/keys.ts";

type Klondike = Games["klondike"];

const RECYCLE_MARK = "M0-46A46 46 0 1 0 46 0H32A32 32 0 1 1 0-32V-16L30-39 0-62Z";
const CROWN_MARK = "M-38 30-46-28-20-4 0-40 20-4 46-28 38 30Z";
const FIRST_FOUNDATION_X = 3;

function idOf({ zone, col }: { zone: string; col?: number }): string {
  return zone === "waste" ? zone : `${zone} ${col}`;
}

export const klondikeLayout: CardLayout<Klondike> = {
  piles: ({ stockCount, recyclesLeft, waste, drawCount, foundations, tableau }) => [
    {
      id: "stock",
      name: "the stock",
      kind: "stock",
      x: 0,
      cards: Array<null>(stockCount).fill(null),
      liftable: 0,
      mark: recyclesLeft === 0 ? undefined : RECYCLE_MARK,
      key: "d",
    },
    {
      id: "waste",
      name: "the waste",
      kind: "spare",
      x: 1,
      cards: waste,
      liftable: waste.at(-1) ? 1 : 0,
      fanned: drawCount,
      key: "w",
    },
    ...foundations.map((cards, col): Pile => ({
      id: idOf({ zone: "foundation", col }),
      name: `the ${SUITS[col]!.name} foundation`,
      kind: "home",
      x: FIRST_FOUNDATION_X + col,
      cards,
      liftable: Math.min(1, cards.length),
      mark: SUITS[col]!.outline,
    })),
    ...tableau.map((cards, col): Pile => ({
      id: idOf({ zone: "tableau", col }),
      name: `column ${col + 1}`,
      kind: "column",
      x: col,
      cards,
      liftable: cards.filter((card) => card !== null).length,
      mark: CROWN_MARK,
      key: digitKey(col),
    })),
  ],

  gestureOf(action, { stockCount }) {
    if (action.type === "autoComplete") return { kind: "finish" };
    if (action.type === "draw") {
      return {
        kind: "press",
        pile: "stock",
        text: stockCount > 0 ? "Draw from the stock" : "Turn the waste over",
      };
    }
    return { kind: "move", from: idOf(action.from), to: idOf(action.to), count: action.count ?? 1 };
  },
};
