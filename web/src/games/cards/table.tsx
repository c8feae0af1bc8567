import type { GameTypes } from "fairdeal-client";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { t } from "../../language/text.ts";
import { useFeedback } from "../stage/feedback.ts";
import { shifted } from "../stage/geometry.ts";
import type { Size } from "../stage/geometry.ts";
import { classes, inKeyOrder, Piece } from "../stage/piece.tsx";
import { Stage } from "../stage/stage.tsx";
import { useTracked } from "../stage/track.ts";
import type { GameEntry, TableProps } from "../table.ts";
import type { Card } from "./card.ts";
import { CardFace } from "./face.tsx";
import type { FaceProps } from "./face.tsx";
import { FELT, placePiles } from "./felt.ts";
import { useHandling } from "./handling.ts";
import type { Offer, PlacedPile } from "./handling.ts";
import type { CardLayout } from "./layout.ts";
import { describeGesture, narrate, pileLabel } from "./words.ts";

/** Between one card and the next, in a deal and when many go home at once. */
const STAGGER_MS = { column: 22, row: 40, home: 70 };
/** Above the tallest pile, which is two decks. */
const COUNT_Z = 200;
/** Places overlap only where they are foundations, of a suit each. */
const Z_PER_PLACE = 13;

/** The parts of a game's entry that follow from its layout. */
export function cardGame<T extends GameTypes>(
  layout: CardLayout<T>,
): Pick<GameEntry<T>, "Table" | "describe" | "finishOf" | "backdrop"> {
  return {
    backdrop: FELT,
    Table: (props) => <CardTable {...props} layout={layout} />,
    describe: (action, view) => describeGesture(layout.gestureOf(action, view), layout.piles(view)),
    finishOf: (legal, view) => legal.find((action) => layout.gestureOf(action, view).kind === "finish"),
  };
}

export const CARD_KEYS: GameEntry["keys"] = [
  [t("1 to 9, 0"), t("Choose that column")],
  [t("Enter twice"), t("Make the pile's best move")],
  [t("Up, Down"), t("Hold more or fewer cards")],
  ["Esc", t("Put the cards back")],
];

type Props<T extends GameTypes> = TableProps<T> & { size: Size; layout: CardLayout<T> };

function CardTable<T extends GameTypes>({
  view,
  legal,
  act,
  events,
  hint,
  onRefusal,
  size,
  layout,
}: Props<T>): JSX.Element {
  const plain = layout.piles(view);
  const { compact, height, places } = placePiles(plain, size, layout.height);
  const { ids, moved, touched } = useTracked(plain.map(({ cards }) => cards));
  const piles = plain.map((pile, at): PlacedPile => ({ ...pile, place: places[at]!, ids: ids[at]! }));
  const offers = (act ? legal : []).map((action): Offer => ({
    ...layout.gestureOf(action, view),
    play: () => act!(action),
  }));
  const feedback = useFeedback(events, narrate(touched.map((at) => piles[at]!)), onRefusal);
  const { input, held, by, welcoming } = useHandling(piles, offers, events, feedback);
  const hinted = hint ? layout.gestureOf(hint, view) : null;

  const dealt = useRef(false);
  const dealing = !dealt.current;
  dealt.current = true;
  const dealer = (piles.find(({ kind }) => kind === "stock") ?? piles[0]!).place.base;
  const delayOf = ({ kind, x, ids: own }: PlacedPile, index: number): number => {
    if (dealing) return kind === "column" ? x * STAGGER_MS.column + index * STAGGER_MS.row : 0;
    return kind === "home" ? Math.max(0, index - own.findIndex((id) => moved.has(id))) * STAGGER_MS.home : 0;
  };

  const cards = piles.flatMap((pile) =>
    pile.cards.map((card, index) => {
      const id = pile.ids[index]!;
      const depth = pile.cards.length - index;
      const isHeld = act !== null && held?.from === pile.id && depth <= held.count;
      const box = pile.place.cards[index]!;
      const next = pile.place.cards[index + 1];
      const isStacked = next?.x === box.x && next.y === box.y;
      const isUncovered = by !== null && held?.from === pile.id && depth === held.count + 1;
      const isCovered = next !== undefined && next.y > box.y && !isUncovered;
      const strip = isCovered ? ((next.y - box.y) / box.width) * 100 : undefined;
      return (
        <Piece
          key={id}
          box={isHeld && by ? shifted(box, by) : box}
          z={pile.place.base.layer * Z_PER_PLACE + index + 1}
          class={classes("card-piece", {
            selected: isHeld && !by,
            dimmed: pile.kind === "column" && card !== null && depth > pile.liftable,
            covered: isCovered,
            sideways: next !== undefined && next.x > box.x,
            stacked: isStacked && index > 0,
          })}
          carried={isHeld && by !== null}
          origin={pile.kind === "column" ? dealer : undefined}
          delayMs={delayOf(pile, index)}
          jolt={feedback.joltOf(id)}
        >
          <TurningCard card={card} compact={compact} strip={strip} />
        </Piece>
      );
    }),
  );

  /** Around the top `count` cards of a pile, or its empty place. */
  const ring = (id: string, count: number, kind: string): JSX.Element => {
    const { cards: boxes, base } = piles.find((pile) => pile.id === id)!.place;
    const [first, last] = [boxes.at(-count) ?? base, boxes.at(-1) ?? base];
    const box = { ...first, height: last.y + last.height - first.y };
    return <Piece key={`${kind} ${id}`} box={box} z={COUNT_Z} class={kind} />;
  };
  const welcomed = new Set(hinted?.kind === "move" && !held ? [hinted.to] : welcoming);

  const targets = piles.map((pile) => ({
    id: pile.id,
    label: pileLabel(pile),
    box: pile.place.outline,
    key: pile.key,
    selected: held?.from === pile.id,
  }));

  return (
    <div class="felt">
      <div style={{ height: `${height}px` }}>
        <Stage targets={targets} input={act && input} announcement={feedback.announcement}>
          {piles.map(({ id, place, mark }) => (
            <Piece
              key={id}
              box={{ ...place.base, height: place.base.shownHeight }}
              z={0}
              class="card-place"
              jolt={feedback.joltOf(id)}
            >
              <svg viewBox="-100 -140 200 280">{mark && <path d={mark} />}</svg>
            </Piece>
          ))}
          {inKeyOrder(cards)}
          {piles
            .filter((pile) => pile.kind === "stock" && pile.cards.length > 0)
            .map(({ id, place, cards: { length } }) => (
              <Piece key={id} box={place.base} z={COUNT_Z} class="card-count">
                <span>{length}</span>
              </Piece>
            ))}
          {[...welcomed].map((id) => ring(id, 1, "welcoming"))}
          {hinted?.kind === "move" && !by && ring(hinted.from, hinted.count, "hinted")}
          {hinted?.kind === "press" && ring(hinted.pile, 1, "hinted")}
        </Stage>
      </div>
    </div>
  );
}

/** A card that turns over when its face changes, and is not drawn afresh while it is dragged. */
function TurningCard({ card, compact, strip }: FaceProps): JSX.Element {
  const first = useRef<Card | undefined>(card);
  if (first.current !== card) first.current = undefined;
  return useMemo(
    () => (
      <div key={card} class={first.current === undefined ? "turning" : undefined}>
        <CardFace card={card} compact={compact} strip={strip} />
      </div>
    ),
    [card, compact, strip],
  );
}
