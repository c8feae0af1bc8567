import { t } from "../../language/text.ts";
import { SHAPES } from "../looks.ts";

/** A rank of `A23456789TJQK` and a suit of `SHDC`. Null is a card whose face is not known. */
export type Card = string | null;

const LEAF = "a22 22 0 1 1 44 0 22 22 0 1 1-44 0Z";

/** In the order of the foundations. */
export const SUITS = [
  {
    letter: "S",
    name: t("spades"),
    red: false,
    outline:
      "M0-50C12-30 45-13 45 10 45 24 35 31 24 31 16 31 8 27 4 20 5 33 9 42 17 48H-17C-9 42-5 33-4 20-8 27-16 31-24 31-35 31-45 24-45 10-45-13-12-30 0-50Z",
  },
  { letter: "H", name: t("hearts"), red: true, outline: SHAPES.heart },
  { letter: "D", name: t("diamonds"), red: true, outline: SHAPES.diamond },
  {
    letter: "C",
    name: t("clubs"),
    red: false,
    outline: `M-22-26${LEAF}M-47 11${LEAF}M3 11${LEAF}M-7-10H7C3 20 6 38 17 48H-17C-6 38-3 20-7-10Z`,
  },
] as const;

const RANK_NAMES: Readonly<Record<string, string>> = {
  A: t("ace"),
  T: "10",
  J: t("jack"),
  Q: t("queen"),
  K: t("king"),
};

export function suitOf(card: string): (typeof SUITS)[number] {
  return SUITS.find(({ letter }) => letter === card[1])!;
}

export function cardName(card: Card | undefined): string {
  return card
    ? t("{rank} of {suit}", { rank: RANK_NAMES[card[0]!] ?? card[0]!, suit: suitOf(card).name })
    : t("face-down card");
}
