import { positionOf } from "../../../shared/games/ball-sort/rules.ts";

/** A position from a line such as `"RB BR -"`: a word for each tube, bottom first, and `-` for an empty one. */
export function rack(diagram: string, capacity: number, skipPureTubeToEmpty = true) {
  const tubes = diagram.split(" ").map((word) => word.replace("-", "").split(""));
  return positionOf({ tubes, capacity, skipPureTubeToEmpty });
}

export function move(from: number, to: number) {
  return { type: "move", from, to } as const;
}
