/** All in pixels from the table's top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = Point & Size;

export function centerOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function shifted(box: Box, by: Point): Box {
  return { ...box, x: box.x + by.x, y: box.y + by.y };
}

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** The first of the items with the least cost. An infinite cost rules an item out. */
export function least<Item>(items: readonly Item[], cost: (item: Item) => number): Item | undefined {
  const costs = items.map(cost);
  const lowest = Math.min(...costs);
  return lowest === Infinity ? undefined : items[costs.indexOf(lowest)];
}

/** The item that a dropped piece covers most, if it touches any. */
export function mostCovered<Item>(
  piece: Box,
  items: readonly Item[],
  boxOf: (item: Item) => Box,
): Item | undefined {
  return least(items, (item) => -overlap(piece, boxOf(item)) || Infinity);
}

/** Preact sets these through the CSS object model, which the content security policy allows. */
export function styleOf({ x, y, width, height }: Box): Record<string, string> {
  return { translate: `${x}px ${y}px`, width: `${width}px`, height: `${height}px` };
}
