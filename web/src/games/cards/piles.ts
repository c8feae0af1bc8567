import { t } from "../../language/text.ts";
import { digitKey } from "../stage/keys.ts";
import { SUITS } from "./card.ts";
import type { Card } from "./card.ts";
import type { Pile } from "./layout.ts";

/** The id of a pile that an action names by its zone. */
export function pileId({ zone, col }: { zone: string; col: number }): string {
  return `${zone} ${col}`;
}

export function columnPile(cards: readonly Card[], col: number, liftable: number): Pile {
  const id = pileId({ zone: "tableau", col });
  return {
    id,
    name: t("column {number}", { number: col + 1 }),
    kind: "column",
    x: col,
    cards,
    liftable,
    key: digitKey(col),
  };
}

/** One for each suit, side by side from `x`. */
export function foundationPiles(foundations: readonly (readonly Card[])[], x: number): Pile[] {
  return foundations.map((cards, col) => ({
    id: pileId({ zone: "foundation", col }),
    name: t("the {suit} foundation", { suit: SUITS[col]!.name }),
    kind: "home",
    x: x + col,
    cards,
    liftable: 0,
    mark: SUITS[col]!.outline,
  }));
}

/** At the left of the top row. */
export function stockPile(count: number): Pile {
  const cards = Array<null>(count).fill(null);
  return { id: "stock", name: t("the stock"), kind: "stock", x: 0, cards, liftable: 0, key: "d" };
}
