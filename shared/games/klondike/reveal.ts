import type { Booster } from "../../contract/rules.ts";
import type { Klondike, KlondikeView } from "./types.ts";

/** The topmost face-down card of a column that the player has not seen, or -1. */
function unseenRow({ tableau, peeked }: KlondikeView, col: number): number {
  return tableau[col]!.slice(0, -1).findLastIndex(
    (card, row) => card === null && !peeked.some((each) => each.col === col && each.row === row),
  );
}

/** Shows one face-down card of a column. The card stays face down, so no move changes. */
export const reveal: Booster<Klondike> = {
  targets: (view) => [...view.tableau.keys()].filter((col) => unseenRow(view, col) >= 0),
  apply(position, col) {
    const row = unseenRow(position, col);
    const card = position.secret && position.secret.tableau[col]![row]!;
    return {
      ok: true,
      position: { ...position, peeked: [...position.peeked, { col, row, card }], lastFlipped: null },
      events: [{ type: "peeked", col, row }],
      revealed: true,
    };
  },
};
