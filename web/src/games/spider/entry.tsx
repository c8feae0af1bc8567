import type { Games } from "fairdeal-client";
import { runLength } from "fairdeal-client";
import { t } from "../../language/text.ts";
import { Hand } from "../cards/cover.tsx";
import type { CardLayout, Pile } from "../cards/layout.ts";
import { columnPile, pileId, stockPile } from "../cards/piles.ts";
import { CARD_KEYS, cardGame } from "../cards/table.tsx";
import type { GameEntry } from "../table.ts";

const RUN_CARDS = 13;

const columnId = (col: number): string => pileId({ zone: "tableau", col });

const spiderLayout: CardLayout<Games["spider"]> = {
  height: 8.4,
  piles({ tableau, foundations, stockCount, stacking }) {
    const runs = foundations.length + Math.floor((tableau.flat().length + stockCount) / RUN_CARDS);
    // The top row needs a place for the stock and one for each run, which may be more than there are columns.
    const across = Math.max(tableau.length, runs + 1);
    return [
      {
        ...stockPile(stockCount),
        refusal: stockCount > 0 ? t("Fill every column before you deal.") : undefined,
      },
      ...Array.from({ length: runs }, (_, col): Pile => ({
        id: pileId({ zone: "foundation", col }),
        name: t("completed run {number}", { number: col + 1 }),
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
      ? { kind: "press", pile: "stock", text: t("Deal a card to each column") }
      : { kind: "move", from: columnId(action.from), to: columnId(action.to), count: action.count ?? 1 },
};

export const spider: GameEntry<Games["spider"]> = {
  name: "spider",
  title: t("Spider"),
  tagline: t("Two decks to sort into runs, from king to ace."),
  rules: [
    t(
      "Build a run of one suit from the king down to the ace, and it leaves the table. Clear them all to win.",
    ),
    t(
      "A card goes on the next higher rank of any suit, or on an empty column. Only a run of one suit moves together.",
    ),
    t("With eight columns, a run needs only to be of one colour."),
    t("Tap the stock to deal a card to each column. No column may be empty."),
  ],
  keys: [["D", t("Deal")], ...CARD_KEYS],
  Cover: () => <Hand cards={[null, "KS", "QS", "JS", "TS"]} />,
  ...cardGame(spiderLayout),
};
