import type { Box, Size } from "../stage/geometry.ts";
import type { Pile } from "./layout.ts";

const CARD_ASPECT = 1.4;
const LARGEST_CARD_PX = 124;
/** In card widths: the least and most from one place to the next. */
const PITCH = { least: 1.08, most: 1.24 };
/** On a table like this, a row of piles above the columns would take height that they need. */
const SHORT = { belowPx: 640, fromAspect: 1.45 };
/** In card widths: the height of a top row, and of four places one below the other. */
const TOP_ROW_HEIGHT = 1.7;
const SIDE_HEIGHT = 6.1;
/** In places: what sets each side apart from the columns. */
const SIDE_GAP = 0.25;

/** Where the first card of a pile lies. */
export interface Base extends Box {
  /** How much of it the next place on a crowded side leaves in sight. */
  readonly shownHeight: number;
  /** How many places it lies over. */
  readonly layer: number;
}

export interface Arrangement {
  readonly cardWidth: number;
  readonly margin: number;
  /** Whether the piles other than columns stand at the sides. */
  readonly beside: boolean;
  readonly bases: readonly Base[];
}

/** Places the piles, with cards as large as the table allows. `tableHeight` is the layout's `height`. */
export function arrange(piles: readonly Pile[], size: Size, tableHeight: number): Arrangement {
  const isShort = size.height < SHORT.belowPx && size.width >= size.height * SHORT.fromAspect;
  return (isShort ? besideColumns : aboveColumns)(piles, size, tableHeight);
}

function aboveColumns(piles: readonly Pile[], size: Size, tableHeight: number): Arrangement {
  const across = Math.max(...piles.map(({ x }) => x)) + 1;
  const { card, margin, baseAt } = gridOf(size, across, tableHeight);
  const bases = piles.map(({ kind, x }) =>
    baseAt(x, kind === "column" ? card.height + 2.3 * margin : margin),
  );
  return { cardWidth: card.width, margin, beside: false, bases };
}

/** Foundations stand on the right and the other piles on the left, so the columns have the whole height. */
function besideColumns(piles: readonly Pile[], size: Size, tableHeight: number): Arrangement {
  const columns = piles.filter(({ kind }) => kind === "column");
  const right = piles.filter(({ kind }) => kind === "home");
  const left = piles.filter((pile) => !columns.includes(pile) && !right.includes(pile));
  const across = columns.length + 2 * (1 + SIDE_GAP);
  const { card, margin, baseAt } = gridOf(size, across, Math.max(SIDE_HEIGHT, tableHeight - TOP_ROW_HEIGHT));
  const gap = margin / 2;

  const bases = piles.map((pile): Base => {
    if (pile.kind === "column") return baseAt(1 + SIDE_GAP + columns.indexOf(pile), margin);
    const side = pile.kind === "home" ? right : left;
    const index = side.indexOf(pile);
    const room = size.height - 2 * margin - card.height;
    const step = Math.min(card.height + 2 * gap, room / Math.max(1, side.length - 1));
    const base = baseAt(side === right ? across - 1 : 0, margin + index * step);
    if (step >= card.height) return base;
    return { ...base, layer: index, shownHeight: pile === side.at(-1) ? card.height : step - gap };
  });
  return { cardWidth: card.width, margin, beside: true, bases };
}

/** For a table that is `across` places wide and `high` card widths high. */
function gridOf(
  size: Size,
  across: number,
  high: number,
): { card: Size; margin: number; baseAt: (place: number, y: number) => Base } {
  const width = Math.floor(
    Math.min(LARGEST_CARD_PX, size.width / (across * PITCH.least + 0.1), size.height / high),
  );
  const card = { width, height: Math.round(width * CARD_ASPECT) };
  const pitch = Math.min(PITCH.most * width, size.width / (across + 0.1));
  const left = (size.width - (across - 1) * pitch - width) / 2;
  return {
    card,
    margin: Math.max(6, size.height * 0.02),
    baseAt: (place, y) => ({
      ...card,
      x: Math.round(left + place * pitch),
      y: Math.round(y),
      shownHeight: card.height,
      layer: 0,
    }),
  };
}
