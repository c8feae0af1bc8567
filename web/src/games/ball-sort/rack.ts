import { least } from "../stage/geometry.ts";
import type { Box, Size } from "../stage/geometry.ts";

/** In ball diameters. Above a tube is room for a lifted ball, and below it for its number. */
const TUBE = { width: 1.26, pitch: 1.62, floor: 0.13, neck: 0.3, above: 1.2, below: 0.8 };
/** Larger balls only make the eye and the hand travel further. */
const LARGEST_BALL_PX = 76;
const WIDEST_PITCH = 2;

export interface TubePlace {
  readonly glass: Box;
  /** The glass and the room around it, so that a thumb need not be exact. */
  readonly reach: Box;
  readonly lifted: Box;
  ballAt(height: number): Box;
}

/** Lays the tubes out in as many even rows as makes the balls largest. */
export function placeTubes(count: number, capacity: number, { width, height }: Size): TubePlace[] {
  const glassHeight = capacity + TUBE.floor + TUBE.neck;
  const rowHeight = TUBE.above + glassHeight + TUBE.below;
  const ballIn = (rows: number): number =>
    Math.min(
      LARGEST_BALL_PX,
      width / (Math.ceil(count / rows) * TUBE.pitch + 0.3),
      height / (rows * rowHeight),
    );
  const rowCounts = Array.from({ length: count }, (_, index) => index + 1);
  const rows = least(rowCounts, (each) => -ballIn(each)) ?? 1;
  const perRow = Math.ceil(count / rows);
  const ball = ballIn(rows);
  const pitch = Math.min(WIDEST_PITCH * ball, width / (perRow + 0.2));

  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const middle = width / 2 + ((index % perRow) - (inRow - 1) / 2) * pitch;
    const top = height / 2 + (row - rows / 2) * rowHeight * ball;
    const mouth = top + TUBE.above * ball;
    const ballBox = (y: number): Box => ({ x: middle - ball / 2, y, width: ball, height: ball });
    return {
      glass: {
        x: middle - (TUBE.width * ball) / 2,
        y: mouth,
        width: TUBE.width * ball,
        height: glassHeight * ball,
      },
      reach: { x: middle - pitch / 2 + 2, y: top + 4, width: pitch - 4, height: rowHeight * ball - 8 },
      lifted: ballBox(mouth - 1.08 * ball),
      ballAt: (level) => ballBox(mouth + (TUBE.neck + capacity - 1 - level) * ball),
    };
  });
}
