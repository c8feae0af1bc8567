import type { Games } from "fairdeal-client";
import { Hand } from "../cards/cover.tsx";
import { CARD_KEYS, cardGame } from "../cards/table.tsx";
import type { GameEntry } from "../table.ts";
import { spiderLayout } from "./layout.ts";

export const spider: GameEntry<Games["spider"]> = {
  name: "spider",
  title: "Spider",
  tagline: "Two decks to sort into runs, from king to ace.",
  rules: [
    "Build a run of one suit from the king down to the ace, and it leaves the table. Clear them all to win.",
    "A card goes on the next higher rank of any suit, or on an empty column. Only a run of one suit moves together.",
    "With eight columns, a run needs only to be of one colour.",
    "Tap the stock to deal a card to each column. No column may be empty.",
  ],
  keys: [["D", "Deal"], ...CARD_KEYS],
  Cover: () => <Hand cards={[null, "KS", "QS", "JS", "TS"]} />,
  ...cardGame(spiderLayout),
};
