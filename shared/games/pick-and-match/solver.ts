import type { Solver } from "../../contract/solver.ts";
import { pickAndMatch } from "./game.ts";
import type { PickAndMatch } from "./rules.ts";
import { grade, simulate } from "./solver/grade.ts";
import { pack } from "./solver/packed.ts";
import { search } from "./solver/search.ts";

export const solver: Solver<PickAndMatch> = {
  game: pickAndMatch,
  solve(position, budget) {
    if (pickAndMatch.outcome(position)?.outcome === "lost") return { verdict: "unwinnable" };
    const packed = pack(position);
    return packed === null ? { verdict: "unknown" } : search(packed, budget);
  },
  certify(position, _preset, random, rankedOnly) {
    const packed = pack(position);
    return packed && grade(packed, random, rankedOnly);
  },
  simulate(position, random) {
    const packed = pack(position);
    return packed === null ? [] : simulate(packed, random);
  },
};
