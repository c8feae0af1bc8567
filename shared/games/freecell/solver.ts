import type { Position } from "../../contract/rules.ts";
import type { Budget, Solution, Solver } from "../../contract/solver.ts";
import { Dice } from "../../search/dice.ts";
import { hasRoom } from "../../search/growth.ts";
import { freeCell } from "./game.ts";
import { certify, simulate } from "./solver/grade.ts";
import { Search } from "./solver/search.ts";
import type { FreeCell, FreeCellAction } from "./types.ts";

/** Nine deals in ten are won within this many boards. The rest do better to start again in another order. */
const FIRST_RUN_BOARDS = 320;
/** Runs grow, so one of them is at last long enough to try everything. */
const RUN_GROWTH = 1.4;
const FIRST_NOISE = 7;
const LATER_NOISE = 20;
/** A few milliseconds of work. */
const BOARDS_PER_CLOCK_READ = 2048;

function solve(position: Position<FreeCell>, budget: Budget): Solution<FreeCellAction> {
  const search = new Search(position, new Dice(1));
  let runBoards = FIRST_RUN_BOARDS;
  let visited = 0;
  search.restart(FIRST_NOISE);
  while (hasRoom(budget, search.bytes)) {
    visited = Math.min(runBoards, visited + BOARDS_PER_CLOCK_READ);
    const finding = search.run(visited);
    if (finding === "won") return { verdict: "winnable", actions: search.line(), shortest: false };
    if (finding === "lost") return { verdict: "unwinnable" };
    if (visited < runBoards) continue;
    runBoards *= RUN_GROWTH;
    visited = 0;
    search.restart(LATER_NOISE);
  }
  return { verdict: "unknown" };
}

export const solver: Solver<FreeCell> = { game: freeCell, solve, certify, simulate };
