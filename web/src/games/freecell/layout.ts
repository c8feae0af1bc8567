import { runLength } from "fairdeal-client";
import type { Games } from "fairdeal-client";
import type { CardLayout, Pile } from "../cards/layout.ts";
import { columnPile, foundationPiles, pileId } from "../cards/piles.ts";

const CELL_KEYS = "abcd";
/** Sets the foundations apart from the cells, which look the same once they hold a card. */
const GAP = 0.4;
const FIRST_FOUNDATION_X = CELL_KEYS.length + GAP;

export const freeCellLayout: CardLayout<Games["freecell"]> = {
  height: 7,
  piles: ({ cells, foundations, tableau }) => [
    ...cells.map((cards, col): Pile => ({
      id: pileId({ zone: "cell", col }),
      name: `cell ${col + 1}`,
      kind: "spare",
      x: col,
      cards,
      liftable: cards.length,
      key: CELL_KEYS[col],
    })),
    ...foundationPiles(foundations, FIRST_FOUNDATION_X),
    ...tableau.map((cards, col) => ({
      ...columnPile(cards, col, runLength(cards, "alternating")),
      x: col + GAP / 2,
    })),
  ],

  gestureOf: (action) =>
    action.type === "autoComplete"
      ? { kind: "finish" }
      : { kind: "move", from: pileId(action.from), to: pileId(action.to), count: action.count ?? 1 },
};
