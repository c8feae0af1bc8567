import { formatList } from "../../design/format.ts";
import { plural, t } from "../../language/text.ts";
import { cardName } from "./card.ts";
import type { Gesture, Pile } from "./layout.ts";

/** Everything that can be seen of a pile. */
export function pileLabel({ name, kind, cards, fanned = 1 }: Pile): string {
  const holding = (contents: string): string => t("{place}: {contents}", { place: name, contents });
  if (cards.length === 0) return holding(t("empty"));
  if (kind === "stock") return holding(plural(cards.length, "{count} card", "{count} cards"));
  const shown = kind === "column" ? cards : cards.slice(-fanned);
  const faces = shown.filter((card) => card !== null).map(cardName);
  const down = shown.length - faces.length;
  return holding(formatList([...(down > 0 ? [t("{count} face down", { count: down })] : []), ...faces]));
}

/** What now lies on top of the piles that a move touched. Nothing, while the server has a card to name. */
export function narrate(touched: readonly Pile[]): string {
  if (touched.some(({ kind, cards }) => kind !== "stock" && cards.at(-1) === null)) return "";
  return touched
    .map((pile) =>
      t("{sentence}.", {
        sentence: pileLabel(pile.kind === "stock" ? pile : { ...pile, cards: pile.cards.slice(-1) }),
      }),
    )
    .join(" ");
}

/** The top `count` cards of a pile. */
export function runName({ cards }: Pile, count: number): string {
  const card = cardName(cards.at(-count));
  return count === 1
    ? t("the {card}", { card })
    : plural(count - 1, "the {card} and {count} card on it", "the {card} and {count} cards on it", { card });
}

/** Why the top `count` cards of a pile have no move. */
export function whyStill(pile: Pile, count: number): string {
  if (pile.liftable === 0) return pile.refusal ?? t("Nothing can move from {place}.", { place: pile.name });
  return count > pile.liftable
    ? t("That card is not free to move.")
    : t("There is no place for {cards}.", { cards: runName(pile, count) });
}

export function describeGesture(gesture: Gesture, piles: readonly Pile[]): string {
  if (gesture.kind === "finish") return t("Finish the game");
  if (gesture.kind === "press") return gesture.text;
  const [from, to] = [gesture.from, gesture.to].map((id) => piles.find((pile) => pile.id === id)!);
  return t("Move {cards} from {from} to {to}", {
    cards: runName(from!, gesture.count),
    from: from!.name,
    to: to!.name,
  });
}
