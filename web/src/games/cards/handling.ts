import { useState } from "preact/hooks";
import { t } from "../../language/text.ts";
import { useUntilNextAction } from "../stage/feedback.ts";
import type { Feedback } from "../stage/feedback.ts";
import { mostCovered, shifted } from "../stage/geometry.ts";
import type { Point } from "../stage/geometry.ts";
import type { Drag, Input } from "../stage/stage.tsx";
import type { PilePlace } from "./felt.ts";
import type { Gesture, Pile } from "./layout.ts";
import { runName, whyStill } from "./words.ts";

export interface PlacedPile extends Pile {
  readonly place: PilePlace;
  readonly ids: readonly number[];
}

/** A legal action, as the gesture that asks for it. */
export type Offer = Gesture & { play(): void };
type Move = Extract<Offer, { kind: "move" }>;

/** The top cards of a pile. */
interface Run {
  readonly from: string;
  readonly count: number;
  /** False for a pile chosen as a whole: the place that is chosen next decides how many cards go. */
  readonly exact: boolean;
}

export interface Handling {
  readonly input: Input;
  readonly held: Run | null;
  /** How far the held cards have been dragged. */
  readonly by: Point | null;
  /** The piles that would take what is selected. */
  readonly welcoming: readonly string[];
}

/** What taps, drags and keys mean on piles of cards. */
export function useHandling(
  piles: readonly PlacedPile[],
  offers: readonly Offer[],
  events: object,
  feedback: Feedback,
): Handling {
  const [selected, select] = useUntilNextAction<Run>(events);
  const [drag, setDrag] = useState<Drag | null>(null);
  const pileOf = (id: string): PlacedPile => piles.find((pile) => pile.id === id)!;
  const movesOf = ({ from, count, exact }: Run): Move[] =>
    offers
      .filter((offer) => offer.kind === "move")
      .filter((move) => move.from === from && (!exact || move.count === count))
      .toSorted((a, b) => b.count - a.count);

  /** The card under a point with those on it. With no card there, all that can be lifted. */
  function runAt(id: string, point: Point | null): Run {
    const { place, cards, liftable, kind } = pileOf(id);
    if (point === null || point.y > place.outline.y + place.outline.height) {
      return { from: id, count: liftable, exact: false };
    }
    const index = place.cards.findLastIndex(({ y }) => y <= point.y);
    return { from: id, count: kind === "column" ? cards.length - Math.max(0, index) : 1, exact: true };
  }

  function draggedRun({ id, start }: Drag): Run | null {
    const run = runAt(id, start);
    return run.exact && run.count > 0 && run.count <= pileOf(id).liftable ? run : null;
  }

  function hold(run: Run): void {
    select(run);
    const places = new Set(movesOf(run).map(({ to }) => pileOf(to).name));
    const where =
      places.size === 0
        ? t("no pile")
        : [...places].reduce((one, other) => t("{one} or {other}", { one, other }));
    feedback.say(
      t("Holding {cards}. Can go to {where}.", { cards: runName(pileOf(run.from), run.count), where }),
    );
  }

  function press(id: string, point: Point | null, doubled = false): void {
    const pile = pileOf(id);
    select(null);
    const direct = offers.find((offer) => offer.kind === "press" && offer.pile === id);
    const answer = selected && movesOf(selected).find(({ to }) => to === id);
    if (direct?.kind === "press") return doubled && !direct.repeats ? undefined : direct.play();
    if (answer) return answer.play();
    if (selected?.from === id) {
      const ranked = point === null || doubled ? byMerit(movesOf(selected), pileOf) : [];
      return ranked[0] ? ranked[0].play() : feedback.say(t("Put back."));
    }
    // The first click has made the move, and the card under it was not meant.
    if (doubled) return;
    const run = runAt(id, point);
    const moves = movesOf(run);
    if (moves.length === 0 || (selected && point === null)) {
      const text = selected
        ? t("That cannot go to {place}.", { place: pile.name })
        : whyStill(pile, run.count);
      return feedback.refuse(text, [id, ...pile.ids.slice(-Math.max(1, run.count))]);
    }
    const obvious = run.exact && pile.kind !== "home" ? obviousMove(moves, pileOf) : undefined;
    if (obvious) obvious.play();
    else hold(run.exact ? run : { ...run, count: moves[0]!.count });
  }

  function drop(dropped: Drag): void {
    select(null);
    const run = draggedRun(dropped);
    const { place } = pileOf(dropped.id);
    // A tap that slid.
    if (dropped.farthest < place.base.width / 4) return press(dropped.id, dropped.start);
    if (run === null) return;
    const lead = shifted(place.cards.at(-run.count)!, dropped.by);
    // Only the pile that it covers most was aimed at, even if it touches another that would take it.
    const aim = mostCovered(lead, piles, (pile) => pile.place.reach);
    if (aim === undefined || aim.id === run.from) return;
    // Any foundation will do for a card that has one.
    const move = movesOf(run).find(
      ({ to }) => to === aim.id || (aim.kind === "home" && pileOf(to).kind === "home"),
    );
    if (move) move.play();
    else feedback.refuse(t("That cannot go to {place}.", { place: aim.name }), []);
  }

  function key(name: string, focused: string | undefined): boolean {
    if (name === "Escape") select(null);
    const step = name === "ArrowUp" ? 1 : name === "ArrowDown" ? -1 : 0;
    if (step === 0 || selected === null || selected.from !== focused) return name === "Escape";
    const count = selected.count + step;
    if (count < 1 || count > pileOf(focused).liftable) return false;
    hold({ from: focused, count, exact: true });
    return true;
  }

  const dragged = drag && draggedRun(drag);
  return {
    input: { press, drag: setDrag, drop, key },
    held: dragged ?? selected,
    by: dragged && drag.by,
    welcoming: selected && !dragged ? movesOf(selected).map(({ to }) => to) : [],
  };
}

/** Home first, then onto another card, then to an empty column, and to a spare place last. */
function merit({ kind, cards }: Pile): number {
  if (kind === "column") return cards.length > 0 ? 1 : 2;
  return kind === "home" ? 0 : 3;
}

function byMerit(moves: readonly Move[], pileOf: (id: string) => Pile): Move[] {
  return moves.toSorted((a, b) => merit(pileOf(a.to)) - merit(pileOf(b.to)));
}

/** The best move, unless it is a choice between cards to build on: that is the player's to make. */
function obviousMove(moves: readonly Move[], pileOf: (id: string) => Pile): Move | undefined {
  const [best, next] = byMerit(moves, pileOf);
  const builds = (move: Move | undefined): boolean => move !== undefined && merit(pileOf(move.to)) === 1;
  return builds(best) && builds(next) ? undefined : best;
}
