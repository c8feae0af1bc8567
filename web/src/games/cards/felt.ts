import type { Box, Size } from "../stage/geometry.ts";
import { arrange } from "./arrangement.ts";
import type { Base } from "./arrangement.ts";
import type { Pile } from "./layout.ts";

export const FELT = "radial-gradient(120% 100% at 50% 25%, #1c7d55, #11573d 60%, #0a3628)";

/** Below this width, pips and a small index cannot be read at a glance. */
const COMPACT_BELOW_PX = 76;
/** How much of a covered card shows when there is room, in card widths. */
const STEP = { faceDown: 0.13, compactFaceDown: 0.22, faceUp: 0.34, compactFaceUp: 0.62, fan: 0.42 };
/** The strip of a face-up card that is easy to read and to touch, and the least that can be read. */
const STRIP_PX = { easy: 18, least: 14 };
/** How much of a column's last card always shows, in card widths. */
const LAST_CARD_SHOWN = 0.6;

export interface PilePlace {
  /** The empty place. */
  readonly base: Base;
  readonly cards: readonly Box[];
  /** Around all of its cards. */
  readonly outline: Box;
  /** Where a card may be dropped on it: for a column, down to the table's edge. */
  readonly reach: Box;
}

export interface Felt {
  readonly compact: boolean;
  /** More than the table's own only if a column could not otherwise be read. */
  readonly height: number;
  readonly places: readonly PilePlace[];
}

export function placePiles(piles: readonly Pile[], size: Size, tableHeight: number): Felt {
  const { cardWidth, margin, beside, bases } = arrange(piles, size, tableHeight);
  const compact = cardWidth < COMPACT_BELOW_PX;
  const fanned = piles.map((pile, at) => {
    const base = bases[at]!;
    if (pile.kind !== "column") return fan(pile, base, beside ? "y" : "x");
    return column(pile, base, size.height - base.y, margin, compact);
  });
  const lowest = Math.max(...fanned.flat().map(({ y }) => y));
  const height = Math.max(size.height, Math.floor(lowest + LAST_CARD_SHOWN * cardWidth));

  const places = fanned.map((cards, at): PilePlace => {
    const base = bases[at]!;
    const top = cards.at(-1) ?? base;
    const bottom = Math.min(height, top.y + base.shownHeight);
    const outline = { ...base, width: top.x + top.width - base.x, height: bottom - base.y };
    const reach = piles[at]!.kind === "column" ? { ...base, height: height - base.y } : outline;
    return { base, cards, outline, reach };
  });
  return { compact, height, places };
}

function fan({ cards, fanned = 1 }: Pile, base: Box, axis: "x" | "y"): Box[] {
  const first = Math.max(0, cards.length - fanned);
  const step = Math.round(STEP.fan * base.width);
  return cards.map((_, index) => ({ ...base, [axis]: base[axis] + Math.max(0, index - first) * step }));
}

/**
 * A long column closes up. Its face-down cards give way first, and the others as long as they are
 * easy to read. Then its last card hangs over the table's edge, and only then do they close further.
 */
function column({ cards }: Pile, base: Box, room: number, margin: number, compact: boolean): Box[] {
  const covered = cards.slice(0, -1);
  const down = covered.filter((card) => card === null).length;
  const up = covered.length - down;
  const fullUp = (compact ? STEP.compactFaceUp : STEP.faceUp) * base.width;
  const fullDown = (compact ? STEP.compactFaceDown : STEP.faceDown) * base.width;
  const whole = room - margin - base.height;
  const hanging = room - LAST_CARD_SHOWN * base.width;
  const downStep = Math.max(fullDown / 3, Math.min(fullDown, (whole - up * fullUp) / (down || 1)));
  const stepWithin = (length: number): number => (length - down * downStep) / (up || 1);
  const upStep = Math.min(
    fullUp,
    Math.max(stepWithin(whole), Math.min(STRIP_PX.easy, stepWithin(hanging)), STRIP_PX.least),
  );
  const drops = [0];
  for (const card of covered) drops.push(drops.at(-1)! + (card === null ? downStep : upStep));
  return cards.map((_, index) => ({ ...base, y: base.y + Math.floor(drops[index]!) }));
}
