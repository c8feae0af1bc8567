import type { Games } from "fairdeal-client";
import { Hand } from "../cards/cover.tsx";
import { CARD_KEYS, cardGame } from "../cards/table.tsx";
import type { GameEntry } from "../table.ts";
import { freeCellLayout } from "./layout.ts";

export const freeCell: GameEntry<Games["freecell"]> = {
  name: "freecell",
  title: "FreeCell",
  tagline: "Every card is face up, so it is all in the planning.",
  rules: [
    "Build each suit on its foundation, from the ace up to the king.",
    "Columns build down in alternating colours. Any card can start an empty column.",
    "Each of the four cells holds one card. The more cells and columns are empty, the longer the run that can move.",
    "Drag a card, or tap it to make its obvious move.",
  ],
  keys: [["A, B, C, D", "Choose that cell"], ...CARD_KEYS, ["F", "Finish, once no card lies on a lower one"]],
  numberedDeals: { last: 2 ** 31 - 1, level: (freecellDeal) => ({ freecellDeal }) },
  Cover: () => <Hand cards={["AS", "AH", "AC", "AD"]} />,
  ...cardGame(freeCellLayout),
};
