import type { Preset } from "../../game.ts";
import type { PickAndMatchConfig } from "./rules.ts";

function board(
  kinds: number,
  rows: number,
  cols: number,
  layers: number,
  scatter: number,
): PickAndMatchConfig {
  return { rows, cols, layers, kinds, scatter, trayCapacity: 7, levelTime: 0 };
}

export const presets = {
  small: { title: "Small", config: board(10, 4, 4, 5, 7), rankedSeconds: 180 },
  classic: { title: "Classic", config: board(18, 5, 5, 5, 7), rankedSeconds: 300 },
  large: { title: "Large", config: board(36, 7, 7, 5, 7), rankedSeconds: 600 },
} satisfies Record<string, Preset<PickAndMatchConfig>>;

export const ladder: readonly PickAndMatchConfig[] = Array.from({ length: 30 }, (_, step) =>
  board(3 + step, 6, 6, 4, 7),
);
