import type { Box, Size } from "../stage/geometry.ts";
import type { Pile } from "./layout.ts";

export const FELT = "radial-gradient(120% 100% at 50% 25%, #1c7d55, #11573d 60%, #0a3628)";

const CARD_ASPECT = 1.4;
const LARGEST_CARD_PX = 124;
/** Below this width, pips and a small index cannot be read at a glance. */
const COMPACT_BELOW_PX = 76;
/** In card widths: the least and most from one place to the next, and the height that will do on a short table. */
const PITCH = { least: 1.08, most: 1.24 };
const SHORT_TABLE_HEIGHT = 5.7;
/** How much of a covered card shows when there is room, in card widths. */
const STEP = { faceDown: 0.13, compactFaceDown: 0.22, faceUp: 0.34, compactFaceUp: 0.62, sideways: 0.4 };

export interface PilePlace {
  /** The empty place. */
  readonly base: Box;
  readonly cards: readonly Box[];
  /** Around all of its cards. */
  readonly outline: Box;
  /** Where a card may be dropped on it: for a column, down to the table's edge. */
  readonly reach: Box;
}

export interface Felt {
  readonly compact: boolean;
  readonly places: readonly PilePlace[];
}

/** Cards are as large as the table allows, and a long column closes up so that it always fits. */
export function placePiles(piles: readonly Pile[], size: Size, tableHeight: number): Felt {
  const across = Math.max(...piles.map(({ x }) => x)) + 1;
  const byHeight = Math.max(
    size.height / tableHeight,
    Math.min(size.height / SHORT_TABLE_HEIGHT, COMPACT_BELOW_PX - 1),
  );
  const width = Math.floor(Math.min(LARGEST_CARD_PX, size.width / (across * PITCH.least + 0.1), byHeight));
  const height = Math.round(width * CARD_ASPECT);
  const pitch = Math.min(PITCH.most * width, size.width / (across + 0.1));
  const left = (size.width - (across - 1) * pitch - width) / 2;
  const margin = Math.max(6, size.height * 0.025);
  const compact = width < COMPACT_BELOW_PX;

  const places = piles.map(({ kind, x, cards, fanned = 1 }): PilePlace => {
    const isColumn = kind === "column";
    const base = {
      x: Math.round(left + x * pitch),
      y: isColumn ? height + 2.3 * margin : margin,
      width,
      height,
    };
    const room = size.height - margin - base.y;
    const drops = isColumn ? columnDrops(cards, width, room - height, compact) : [];
    const firstFanned = Math.max(0, cards.length - fanned);
    const boxes = cards.map((_, index) => ({
      ...base,
      x: base.x + Math.round(Math.max(0, index - firstFanned) * STEP.sideways * width),
      y: Math.round(base.y + (drops[index] ?? 0)),
    }));
    const top = boxes.at(-1) ?? base;
    const outline = { ...base, width: top.x + width - base.x, height: top.y + height - base.y };
    return { base, cards: boxes, outline, reach: isColumn ? { ...base, height: room } : outline };
  });
  return { compact, places };
}

/** Each card's distance below the first. Face-down cards give up their room before the others do. */
function columnDrops(cards: Pile["cards"], width: number, room: number, compact: boolean): number[] {
  const covered = cards.slice(0, -1);
  const down = covered.filter((card) => card === null).length;
  const up = covered.length - down;
  const fullUp = (compact ? STEP.compactFaceUp : STEP.faceUp) * width;
  const fullDown = (compact ? STEP.compactFaceDown : STEP.faceDown) * width;
  const downStep = Math.max(fullDown / 4, Math.min(fullDown, (room - up * fullUp) / (down || 1)));
  const upStep = Math.min(fullUp, (room - down * downStep) / (up || 1));
  const drops = [0];
  for (const card of covered) drops.push(drops.at(-1)! + (card === null ? downStep : upStep));
  return drops;
}
