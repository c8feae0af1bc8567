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
  /** Whether the tray stands beside the pile, and not under it. */
  readonly upright: boolean;
  /** The tray and all beyond it: a tile that is dropped touching this is taken. */
  readonly catchment: Box;
  slotAt(index: number): Box;
  boxOf(item: Item): Box;
  /** From 1. */
  layerOf(item: Item): number;
}

const NO_TILES: Extent = { x: 0, y: 0, width: 1, height: 1, layers: [] };

/** The pile and the tray, in a frame where the tray lies below the pile. */
interface Plan {
  readonly tile: number;
  readonly pile: Box;
  readonly tray: Box;
  readonly catchment: Box;
  readonly slotAt: (index: number) => Box;
}

/** The pile and its tray, as large as both can be. The tray stands at the side if that makes the tiles larger. */
export function placeBoard(size: Size, trayCapacity: number, extent = NO_TILES): Board {
  const rise = Math.min(RISE.perLayer, RISE.most / Math.max(1, extent.layers.length));
  const tiles = { width: extent.width, height: extent.height + rise * extent.layers.length };
  const under = plan(size, tiles, trayCapacity);
  const beside = plan(turned(size), turned(tiles), trayCapacity);
  const upright = size.width > size.height && beside.tile > under.tile;
  const { tile, pile, tray, catchment, slotAt } = upright ? beside : under;
  const onTable = (box: Box): Box => (upright ? { ...turned(box), x: box.y, y: box.x } : box);
  const { x, y, height } = onTable(pile);
  const layerOf = (item: Item): number => extent.layers.indexOf(item.layer) + 1;
  return {
    upright,
    layerOf,
    tray: onTable(tray),
    catchment: onTable(catchment),
    slotAt: (index) => onTable(slotAt(index)),
    boxOf: (item) => ({
      x: x + (item.col - extent.x) * tile,
      y: y + height + (item.row - extent.y - extent.height - rise * layerOf(item)) * tile,
      width: tile,
      height: tile,
    }),
  };
}

function turned({ width, height }: Size): Size {
  return { width: height, height: width };
}

function plan({ width, height }: Size, tiles: Size, trayCapacity: number): Plan {
  const inner = width - 2 * MARGIN_PX;
  const slot = Math.min(LARGEST_SLOT_PX, (inner - 2 * TRAY_PADDING_PX) / trayCapacity, height / 8);
  const traySize = { width: slot * trayCapacity + 2 * TRAY_PADDING_PX, height: slot + 2 * TRAY_PADDING_PX };
  const leastGap = slot * 0.45;
  const room = height - 2 * MARGIN_PX - traySize.height - leastGap;
  const tile = Math.min(LARGEST_TILE_PX, inner / tiles.width, room / tiles.height);
  const pileSize = { width: tile * tiles.width, height: tile * tiles.height };
  const gap = leastGap + Math.min(slot / 2, (room - pileSize.height) / 4);
  const top = (height - pileSize.height - gap - traySize.height) / 2;
  const tray = { ...traySize, x: (width - traySize.width) / 2, y: top + pileSize.height + gap };
  return {
    tile,
    tray,
    pile: { ...pileSize, x: (width - pileSize.width) / 2, y: top },
    catchment: { x: 0, y: tray.y, width, height: Infinity },
    slotAt: (index) => ({
      x: tray.x + TRAY_PADDING_PX + index * slot,
      y: tray.y + TRAY_PADDING_PX,
      width: slot,
      height: slot,
    }),
  };
}
