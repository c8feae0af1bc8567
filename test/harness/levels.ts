/** Won by the moves 0>2, 1>0, 2>1. */
export const TINY_BALL_SORT = { capacity: 2, tubes: [["red", "blue"], ["blue", "red"], []] };
export const TINY_BALL_SORT_WIN = [
  [0, 2],
  [1, 0],
  [2, 1],
].map(([from, to]) => ({ type: "move", from, to }));

/** Nine free items in three rows, one kind to a row. */
export function flatBoard(extra: { levelTime?: number; trayCapacity?: number } = {}) {
  const items = ["red", "blue", "green"].flatMap((color, row) =>
    [0, 1, 2].map((col) => ({ color, shape: "circle", row, col, layer: 0 })),
  );
  return { name: "flat", rows: 3, cols: 3, items, levelTime: 0, ...extra };
}

/** The top tile of `heavyPile`. */
export const LID = "i299";

/** The costliest level: 299 tiles all but on one spot, which picking the one above them reveals at once. */
export function heavyPile() {
  const items = Array.from({ length: 300 }, (_, index) => ({
    color: `colour ${Math.floor(index / 3)}`,
    shape: "circle",
    row: index * 1e-12,
    col: 0,
    layer: index === 299 ? 1 : 0,
  }));
  return { name: "pile", rows: 2, cols: 2, items, levelTime: 0 };
}
