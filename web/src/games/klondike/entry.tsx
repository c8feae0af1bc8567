import type { Games } from "fairdeal-client";
import { t } from "../../language/text.ts";
import { Hand } from "../cards/cover.tsx";
import type { CardLayout } from "../cards/layout.ts";
import { columnPile, foundationPiles, pileId, stockPile } from "../cards/piles.ts";
import { CARD_KEYS, cardGame } from "../cards/table.tsx";
import type { GameEntry } from "../table.ts";

type Klondike = Games["klondike"];

const RECYCLE_MARK = "M0-46A46 46 0 1 0 46 0H32A32 32 0 1 1 0-32V-16L30-39 0-62Z";
const CROWN_MARK = "M-38 30-46-28-20-4 0-40 20-4 46-28 38 30Z";
const FIRST_FOUNDATION_X = 3;

function idOf({ zone, col = 0 }: { zone: string; col?: number }): string {
  return zone === "waste" ? zone : pileId({ zone, col });
}

const klondikeLayout: CardLayout<Klondike> = {
  height: 6.4,
  piles: ({ stockCount, recyclesLeft, waste, drawCount, foundations, tableau, peeked }) => [
    { ...stockPile(stockCount), mark: recyclesLeft === 0 ? undefined : RECYCLE_MARK },
    {
      id: "waste",
      name: t("the waste"),
      kind: "spare",
      x: 1,
      cards: waste,
      liftable: waste.at(-1) ? 1 : 0,
      fanned: drawCount,
      key: "w",
    },
    ...foundationPiles(foundations, FIRST_FOUNDATION_X).map((pile) => ({
      ...pile,
      liftable: Math.min(1, pile.cards.length),
    })),
    ...tableau.map((cards, col) => ({
      ...columnPile(cards, col, cards.filter((card) => card !== null).length),
      // A card that has been revealed shows its face, and is dimmed like any that cannot be lifted.
      cards: cards.map(
        (card, row) => card ?? peeked.find((each) => each.col === col && each.row === row)?.card ?? null,
      ),
      mark: CROWN_MARK,
    })),
  ],

  gestureOf(action, { stockCount }) {
    if (action.type === "autoComplete") return { kind: "finish" };
    if (action.type === "draw") {
      return {
        kind: "press",
        pile: "stock",
        text: stockCount > 0 ? t("Draw from the stock") : t("Turn the waste over"),
        repeats: stockCount > 0,
      };
    }
    return { kind: "move", from: idOf(action.from), to: idOf(action.to), count: action.count ?? 1 };
  },
};

export const klondike: GameEntry<Games["klondike"]> = {
  name: "klondike",
  title: t("Klondike"),
  tagline: t("The classic solitaire, without the hopeless deals."),
  rules: [
    t("Build each suit on its foundation, from the ace up to the king."),
    t("Columns build down in alternating colours. Only a king can start an empty column."),
    t("Tap the stock to draw. Drag a card, or tap it to make its obvious move."),
  ],
  keys: [
    ["D", t("Draw|a card")],
    ["W", t("Choose the waste")],
    ...CARD_KEYS,
    ["F", t("Finish, once every card is face up")],
  ],
  boosters: { reveal: { icon: "eye", target: t("Column") } },
  Cover: () => <Hand cards={[null, "AS", "JD", "QC", "KH"]} />,
  ...cardGame(klondikeLayout),
};
