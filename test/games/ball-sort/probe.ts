import type { Probe } from "../../../shared/conformance/index.ts";
import type { BallSort } from "../../../shared/games/ball-sort/rules.ts";

export const probe: Probe<BallSort> = {
  pieces: ({ tubes }) => tubes.flat(),
  actions({ tubes }) {
    const places = [-1, ...tubes.keys(), tubes.length];
    return places.flatMap((from) => places.map((to) => ({ type: "move", from, to })));
  },
  counters: ["moves"],
  levels: [{ capacity: 2, tubes: [["Red", " blue"], ["blue", "red"], [], []] }],
};
