import { spider } from "../../../shared/games/spider/game.ts";

const cards = (text = "") => text.split(" ").filter(Boolean);

/** Columns read like "5D 9C | 8H 7H": bottom first, with the face-down cards before the bar. */
export function level(columns: string[], deals: string[] = [], stacking = "suit") {
  const tableau = columns.map((column) => {
    const [faceUp, faceDown] = column.split("|").reverse();
    return { faceDown: cards(faceDown), faceUp: cards(faceUp) };
  });
  return { tableau, deals: deals.map(cards), stacking };
}

export const position = (...parts: Parameters<typeof level>) =>
  spider.pgs.initialState.parse(level(...parts));

/** Two runs on four columns, of which the deal can complete one. */
export const SHORT_LEVEL = level(
  ["KS QS JS TS 9S 8S 7S 6S 5S 4S", "KH QH JH | 3S 2S", "TH | 9H 8H 7H", "6H | 5H 4H"],
  ["AS 3H 2H AH"],
);
