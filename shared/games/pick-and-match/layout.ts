import type { Random } from "../../contract/random.ts";
import type { Spot } from "./geometry.ts";
import { MATCH_SIZE } from "./rules.ts";
import type { PickAndMatchConfig } from "./rules.ts";

type Frame = Pick<PickAndMatchConfig, "rows" | "cols" | "layers">;

/** In half cells: how far chance may outweigh nearness to the centre. It gives each board its outline. */
const RAGGEDNESS = 5;

/** Odd layers sit half a cell in, on the seams of the layer below. */
function layerSize({ rows, cols }: Frame, layer: number): number {
  return (rows - (layer % 2)) * (cols - (layer % 2));
}

export function itemCountOf({ kinds, itemCount }: PickAndMatchConfig): number {
  return itemCount ?? kinds * MATCH_SIZE;
}

/** How many items fit on the layers from `lowest` up. */
export function roomFrom(frame: Frame, lowest: number): number {
  return lowest < frame.layers ? layerSize(frame, lowest) + roomFrom(frame, lowest + 1) : 0;
}

/** A layer's cells, each with its mirror image, roughly from the centre outwards. */
function mirroredCells({ rows, cols }: Frame, layer: number, random: Random): Spot[][] {
  const inset = (layer % 2) / 2;
  const groups: { spots: Spot[]; rank: number }[] = [];
  for (let row = inset; row <= rows - 1; row++) {
    for (let col = inset; col <= (cols - 1) / 2; col++) {
      const mirror = cols - 1 - col;
      groups.push({
        spots: (mirror === col ? [col] : [col, mirror]).map((at) => ({ row, col: at, layer })),
        rank: Math.abs(rows - 1 - 2 * row) + (mirror - col) + random.int(RAGGEDNESS + 1),
      });
    }
  }
  return groups.sort((a, b) => a.rank - b.rank).map((group) => group.spots);
}

/** A mound that is the same from the left and from the right, listed from the bottom layer up. */
export function layOutSpots(config: PickAndMatchConfig, random: Random): Spot[] {
  const total = itemCountOf(config);
  const spots: Spot[] = [];
  for (let layer = 0; layer < config.layers; layer++) {
    const left = total - spots.length;
    // Each layer takes a little more than an even share of what is left, so the mound narrows.
    const share = Math.ceil((left * 3) / (2 * (config.layers - layer) + 1));
    const goal = spots.length + Math.max(share, left - roomFrom(config, layer + 1));
    for (const group of mirroredCells(config, layer, random)) {
      if (spots.length < goal && spots.length + group.length <= total) spots.push(...group);
    }
  }
  // An odd item out crowns the mound, where it is its own mirror image.
  if (spots.length < total) {
    spots.push({ row: (config.rows - 1) / 2, col: (config.cols - 1) / 2, layer: config.layers });
  }
  return spots;
}
