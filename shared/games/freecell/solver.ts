import type { Position } from "../../contract/rules.ts";
import type { Budget, Solution, Solver } from "../../contract/solver.ts";
import { Dice, diceFrom } from "../../search/dice.ts";
import { hasRoom } from "../../search/growth.ts";
import { freeCell } from "./game.ts";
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
/** Nothing is hidden, so the simulated player is a search with little patience and rough judgement. */
const PLAYER = { patienceBoards: 70, noise: 16 };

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

function wins(search: Search): boolean {
  search.restart(PLAYER.noise);
  return search.run(PLAYER.patienceBoards) === "won";
}

export const solver: Solver<FreeCell> = {
  game: freeCell,
  solve,
  simulate(position, random) {
    const search = new Search(position, diceFrom(random));
    wins(search);
    return search.line();
  },
  seat(position, random) {
    const search = new Search(position, diceFrom(random));
    return {
      wins: () => wins(search),
      prove() {
        const line = wins(search) ? search.line() : null;
        return line && (() => line);
      },
    };
  },
  costs: () => ({ deal: 60, game: 100, search: 1500 }),
};
