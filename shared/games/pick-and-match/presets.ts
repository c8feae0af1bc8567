import type { Preset } from "../../contract/game.ts";
import { DEFAULT_TRAY_CAPACITY } from "./level.ts";
import type { PickAndMatchConfig } from "./rules.ts";

/** A ladder level's clock is there to be felt, not to decide the game: about five seconds a pick. */
const LADDER_SECONDS = { base: 60, perKind: 15 };

type Board = readonly [kinds: number, rows: number, cols: number, layers: number, scatter?: number];

function config([kinds, rows, cols, layers, scatter]: Board, levelTime = 0): PickAndMatchConfig {
  const trayCapacity = DEFAULT_TRAY_CAPACITY;
  return { rows, cols, layers, kinds, scatter: scatter ?? trayCapacity, trayCapacity, levelTime };
}

/** Each is piled so that easy, medium and hard deals are all common. */
export const presets = {
  small: { title: "Small: 36 items", config: config([12, 4, 4, 7]), rankedSeconds: 180 },
  classic: { title: "Classic: 54 items", config: config([18, 5, 5, 6]), rankedSeconds: 300 },
  large: { title: "Large: 108 items", config: config([36, 7, 7, 5]), rankedSeconds: 600 },
} satisfies Record<string, Preset<PickAndMatchConfig>>;

/** Each has more items than the one before, and simulated players win them less and less often. */
// prettier-ignore
const LADDER: readonly Board[] = [
  [3, 3, 3, 1, 3], [4, 3, 3, 2, 4], [5, 3, 4, 2, 5], [6, 4, 4, 3, 5], [7, 4, 4, 3, 6],
  [8, 4, 4, 3], [9, 4, 4, 3], [10, 4, 4, 3], [11, 4, 5, 4], [12, 5, 5, 4],
  [13, 5, 5, 4], [14, 5, 5, 4], [15, 5, 5, 4], [16, 5, 5, 5], [17, 5, 5, 5],
  [18, 5, 5, 5], [19, 5, 5, 5], [20, 5, 6, 6], [21, 5, 6, 6], [22, 5, 6, 6],
  [23, 5, 6, 6], [24, 6, 6, 7], [25, 6, 6, 7], [26, 6, 6, 7], [27, 6, 6, 7],
  [28, 6, 6, 8], [30, 6, 6, 8], [32, 6, 6, 8], [34, 6, 6, 9], [36, 6, 6, 10],
];

export const ladder = LADDER.map((board) =>
  config(board, LADDER_SECONDS.base + board[0] * LADDER_SECONDS.perKind),
);
