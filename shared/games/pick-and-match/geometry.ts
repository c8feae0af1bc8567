/** The place of a unit square: its top left corner, which may be fractional, and its height in the pile. */
export interface Spot {
  readonly row: number;
  readonly col: number;
  readonly layer: number;
}

interface Gap {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

/** Anything thinner is rounding error: 1.4 - 0.4 is not quite 1, yet such squares only touch. */
const SLIVER = 1e-9;
/** Squares overlap when they are less far apart than this both ways. */
const REACH = 1 - SLIVER;

export function overlaps(a: Spot, b: Spot): boolean {
  return Math.abs(a.row - b.row) < REACH && Math.abs(a.col - b.col) < REACH;
}

export function blocks(upper: Spot, lower: Spot): boolean {
  return upper.layer > lower.layer && overlaps(upper, lower);
}

/**
 * For each spot, the places in the list of those that block it, in rising order. Dealing asks this twice of every deal
 * that it tries. One branch for each pair, in place of `blocks`, takes a sixth off the cost of a ranked deal.
 */
export function blockersOfEach(spots: readonly Spot[]): number[][] {
  const rows = spots.map(({ row }) => row);
  const cols = spots.map(({ col }) => col);
  const blockers = spots.map((): number[] => []);
  for (let one = 0; one < spots.length; one++) {
    const { row, col, layer } = spots[one]!;
    for (let other = 0; other < one; other++) {
      if (Number(Math.abs(rows[other]! - row) < REACH) & Number(Math.abs(cols[other]! - col) < REACH)) {
        if (spots[other]!.layer > layer) blockers[one]!.push(other);
        else if (spots[other]!.layer < layer) blockers[other]!.push(one);
      }
    }
  }
  return blockers;
}

export function isBlocked(spot: Spot, board: readonly Spot[]): boolean {
  // From the end, where a deal has its upper layers.
  for (let index = board.length - 1; index >= 0; index--) if (blocks(board[index]!, spot)) return true;
  return false;
}

/** Whole cells that no square touches, from the bottom row up, and then in new rows below the board. */
export function freeCells(board: readonly Spot[], rows: number, cols: number, count: number): Spot[] {
  const cells: Spot[] = [];
  for (let tried = 0; cells.length < count; tried++) {
    const line = Math.floor(tried / cols);
    const cell = { row: line < rows ? rows - 1 - line : line, col: tried % cols, layer: 0 };
    if (!board.some((square) => overlaps(square, cell))) cells.push(cell);
  }
  return cells;
}

function squareOf({ row, col }: Spot): Gap {
  return { top: row, left: col, bottom: row + 1, right: col + 1 };
}

function showsIn(gap: Gap, { row, col }: Spot): boolean {
  return (
    Math.min(gap.bottom, row + 1) - Math.max(gap.top, row) > SLIVER &&
    Math.min(gap.right, col + 1) - Math.max(gap.left, col) > SLIVER
  );
}

/** What is left of the gaps once a square lies over them. */
function cover(gaps: readonly Gap[], spot: Spot): Gap[] {
  const rest: Gap[] = [];
  for (const gap of gaps) {
    if (!showsIn(gap, spot)) {
      rest.push(gap);
      continue;
    }
    const top = Math.max(gap.top, spot.row);
    const bottom = Math.min(gap.bottom, spot.row + 1);
    const { left, right } = gap;
    if (top - gap.top > SLIVER) rest.push({ top: gap.top, left, bottom: top, right });
    if (gap.bottom - bottom > SLIVER) rest.push({ top: bottom, left, bottom: gap.bottom, right });
    if (spot.col - left > SLIVER) rest.push({ top, left, bottom, right: spot.col });
    if (right - spot.col - 1 > SLIVER) rest.push({ top, left: spot.col + 1, bottom, right });
  }
  return rest;
}

function areaIn(gap: Gap, { row, col }: Spot): number {
  const height = Math.min(gap.bottom, row + 1) - Math.max(gap.top, row);
  return height * (Math.min(gap.right, col + 1) - Math.max(gap.left, col));
}

/** Lays on the square that covers most. Each gap that is left then meets only some of the others. */
function isCovered(gap: Gap, squares: readonly Spot[]): boolean {
  const over = squares.filter((square) => showsIn(gap, square));
  if (over.length === 0) return false;
  const largest = over.reduce((best, square) => (areaIn(gap, square) > areaIn(gap, best) ? square : best));
  return cover([gap], largest).every((rest) => isCovered(rest, over));
}

/** Whether the squares that block a spot, taken together, hide all of it. */
export function isHidden(spot: Spot, blockers: readonly Spot[]): boolean {
  const liesExactlyOver = ({ row, col }: Spot): boolean => row === spot.row && col === spot.col;
  return blockers.some(liesExactlyOver) || isCovered(squareOf(spot), blockers);
}

/** The squares that may overlap a spot, or overlap one that does. */
export function around<Square extends Spot>({ row, col }: Spot, board: readonly Square[]): Square[] {
  return board.filter((square) => Math.abs(square.row - row) < 2 && Math.abs(square.col - col) < 2);
}

/** The squares that show in the hole that a free square leaves, in the board's order. It looks no deeper than the eye can. */
export function seenThrough<Square extends Spot>(hole: Spot, board: readonly Square[]): Square[] {
  const below = board.filter((square) => overlaps(square, hole));
  const pile = below.slice().sort((a, b) => b.layer - a.layer);
  const seen: Square[] = [];
  let gaps = [squareOf(hole)];
  let laid = 0;
  for (const square of pile) {
    // Squares of one layer do not hide each other, so only those of higher layers are laid on.
    while (pile[laid]!.layer > square.layer) gaps = cover(gaps, pile[laid++]!);
    if (gaps.length === 0) break;
    if (gaps.some((gap) => showsIn(gap, square))) seen.push(square);
  }
  return below.filter((square) => seen.includes(square));
}
