import type { Games } from "fairdeal-client";
import type { Box, Size } from "../stage/geometry.ts";

type View = Games["pick-and-match"]["view"];
export type Item = View["items"][number];

const MARGIN_PX = 10;
const TRAY_PADDING_PX = 7;
const LARGEST_TILE_PX = 96;
const LARGEST_SLOT_PX = 72;
/** How far each layer is drawn above the last, in tiles: a tile's thickness, as long as the pile is low. */
const RISE = { perLayer: 0.07, most: 0.35 };

/** The part of the grid that a deal uses, in tiles, and its layers from the lowest up. */
export interface Extent extends Box {
  readonly layers: readonly number[];
}

/** It only ever grows, so the board keeps still as it empties. */
export function extentWith(known: Extent | undefined, { items }: View): Extent | undefined {
  const boxes = [
    ...items.map(({ col, row }) => ({ x: col, y: row, width: 1, height: 1 })),
    ...(known ? [known] : []),
  ];
  if (boxes.length === 0) return undefined;
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
    layers: [...new Set([...(known?.layers ?? []), ...items.map(({ layer }) => layer)])].sort(
      (a, b) => a - b,
    ),
  };
}

export interface Board {
  readonly tray: Box;
  slotAt(index: number): Box;
  boxOf(item: Item): Box;
  /** From 1. */
  layerOf(item: Item): number;
}

const NO_TILES: Extent = { x: 0, y: 0, width: 1, height: 1, layers: [] };

/** The pile, with the tray under it, as large as both can be. */
export function placeBoard({ width, height }: Size, trayCapacity: number, extent = NO_TILES): Board {
  const inner = width - 2 * MARGIN_PX;
  const slot = Math.min(LARGEST_SLOT_PX, (inner - 2 * TRAY_PADDING_PX) / trayCapacity, height / 8);
  const trayWidth = slot * trayCapacity + 2 * TRAY_PADDING_PX;
  const trayHeight = slot + 2 * TRAY_PADDING_PX;
  const rise = Math.min(RISE.perLayer, RISE.most / Math.max(1, extent.layers.length));
  const tilesHigh = extent.height + rise * extent.layers.length;
  const gap = slot * 0.45;
  const room = height - 2 * MARGIN_PX - trayHeight - gap;
  const tile = Math.min(LARGEST_TILE_PX, inner / extent.width, room / tilesHigh);
  const spare = room - tile * tilesHigh;
  const floor = MARGIN_PX + spare * 0.45 + tile * tilesHigh;
  const tray = {
    x: (width - trayWidth) / 2,
    y: floor + gap + spare * 0.25,
    width: trayWidth,
    height: trayHeight,
  };
  const layerOf = (item: Item): number => extent.layers.indexOf(item.layer) + 1;
  return {
    tray,
    layerOf,
    slotAt: (index) => ({
      x: tray.x + TRAY_PADDING_PX + index * slot,
      y: tray.y + TRAY_PADDING_PX,
      width: slot,
      height: slot,
    }),
    boxOf: (item) => ({
      x: width / 2 + (item.col - extent.x - extent.width / 2) * tile,
      y: floor + (item.row - extent.y - extent.height - rise * layerOf(item)) * tile,
      width: tile,
      height: tile,
    }),
  };
}
