import type { Games } from "fairdeal-client";
import { Hand } from "../cards/cover.tsx";
import { CARD_KEYS, cardGame } from "../cards/table.tsx";
import type { GameEntry } from "../table.ts";
import { klondikeLayout } from "./layout.ts";

export const klondike: GameEntry<Games["klondike"]> = {
  name: "klondike",
  title: "Klondike",
  tagline: "The classic solitaire, without the hopeless deals.",
  rules: [
    "Build each suit on its foundation, from the ace up to the king.",
    "Columns build down in alternating colours. Only a king can start an empty column.",
    "Tap the stock to draw. Drag a card, or tap it to make its obvious move.",
  ],
  keys: [["D", "Draw"], ["W", "Choose the waste"], ...CARD_KEYS, ["F", "Finish, once every card is face up"]],
  Cover: () => <Hand cards={[null, "AS", "JD", "QC", "KH"]} />,
  ...cardGame(klondikeLayout),
};
