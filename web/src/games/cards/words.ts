import { counted } from "../../design/format.ts";
import { cardName } from "./card.ts";
import type { Gesture, Pile } from "./layout.ts";

/** Everything that can be seen of a pile. */
export function pileLabel({ name, kind, cards, fanned = 1 }: Pile): string {
  if (cards.length === 0) return `${name}: empty`;
  if (kind === "stock") return `${name}: ${counted(cards.length, "card")}`;
  const shown = kind === "column" ? cards : cards.slice(-fanned);
  const faces = shown.filter((card) => card !== null).map(cardName);
  const down = shown.length - faces.length;
  return `${name}: ${[...(down > 0 ? [`${down} face down`] : []), ...faces].join(", ")}`;
}

/** What now lies on top of the piles that a move touched. Nothing, while the server has a card to name. */
export function narrate(touched: readonly Pile[]): string {
  if (touched.some(({ kind, cards }) => kind !== "stock" && cards.at(-1) === null)) return "";
  return touched
    .map((pile) => `${pileLabel(pile.kind === "stock" ? pile : { ...pile, cards: pile.cards.slice(-1) })}.`)
    .join(" ");
}

/** The top `count` cards of a pile. */
export function runName({ cards }: Pile, count: number): string {
  const lead = `the ${cardName(cards.at(-count))}`;
  return count === 1 ? lead : `${lead} and ${counted(count - 1, "card")} on it`;
}

/** Why the top `count` cards of a pile have no move. */
export function whyStill(pile: Pile, count: number): string {
  if (pile.liftable === 0) return pile.refusal ?? `Nothing can move from ${pile.name}.`;
  return count > pile.liftable
    ? "That card is not free to move."
    : `There is no place for ${runName(pile, count)}.`;
}

export function describeGesture(gesture: Gesture, piles: readonly Pile[]): string {
  if (gesture.kind === "finish") return "Finish the game";
  if (gesture.kind === "press") return gesture.text;
  const [from, to] = [gesture.from, gesture.to].map((id) => piles.find((pile) => pile.id === id)!);
  return `Move ${runName(from!, gesture.count)} from ${from!.name} to ${to!.name}`;
}
