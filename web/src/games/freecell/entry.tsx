import type { Games } from "fairdeal-client";
import { runLength } from "fairdeal-client";
import { t } from "../../language/text.ts";
import { Hand } from "../cards/cover.tsx";
import type { CardLayout, Pile } from "../cards/layout.ts";
import { columnPile, foundationPiles, pileId } from "../cards/piles.ts";
import { CARD_KEYS, cardGame } from "../cards/table.tsx";
import type { GameEntry } from "../table.ts";

const CELL_KEYS = "abcd";
/** Sets the foundations apart from the cells, which look the same once they hold a card. */
const GAP = 0.4;
const FIRST_FOUNDATION_X = CELL_KEYS.length + GAP;

const freeCellLayout: CardLayout<Games["freecell"]> = {
  height: 7,
  piles: ({ cells, foundations, tableau }) => [
    ...cells.map((cards, col): Pile => ({
      id: pileId({ zone: "cell", col }),
      name: t("cell {number}", { number: col + 1 }),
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

export const freeCell: GameEntry<Games["freecell"]> = {
  name: "freecell",
  title: t("FreeCell"),
  tagline: t("Every card is face up, so it is all in the planning."),
  rules: [
    t("Build each suit on its foundation, from the ace up to the king."),
    t("Columns build down in alternating colours. Any card can start an empty column."),
    t(
      "Each of the four cells holds one card. The more cells and columns are empty, the longer the run that can move.",
    ),
    t("Drag a card, or tap it to make its obvious move."),
  ],
  keys: [
    ["A, B, C, D", t("Choose that cell")],
    ...CARD_KEYS,
    ["F", t("Finish, once no card lies on a lower one")],
  ],
  numberedDeals: { last: 2 ** 31 - 1, level: (freecellDeal) => ({ freecellDeal }) },
  Cover: () => <Hand cards={["AS", "AH", "AC", "AD"]} />,
  ...cardGame(freeCellLayout),
};
