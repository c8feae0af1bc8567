import type { Position } from "../../contract/rules.ts";
import type { Budget, Solution, Solver } from "../../contract/solver.ts";
import { klondike } from "./game.ts";
import { toActions } from "./solver/actions.ts";
import { toBoard } from "./solver/board.ts";
import { certify, simulate } from "./solver/grade.ts";
import { Relaxation } from "./solver/relaxation.ts";
import { highestWithinReach, withoutDetours } from "./solver/reversible.ts";
import { Search } from "./solver/search.ts";
import type { Klondike, KlondikeAction } from "./types.ts";

function solve(position: Position<Klondike>, budget: Budget): Solution<KlondikeAction> {
  const board = toBoard(position);
  const root = highestWithinReach(board);
  const relaxation = new Relaxation(root.board);
  const tableBytes = budget.maxBytes - relaxation.bytes;
  // Most losses that are slow to prove are losses with an open talon too, where the proof is far smaller.
  let easier = board.hasOpenTalon()
    ? null
    : new Search(root.board.withOpenTalon(), relaxation, tableBytes / 4);
  const search = new Search(root.board, relaxation, easier ? (tableBytes * 3) / 4 : tableBytes);
  while (!budget.expired()) {
    const finding = search.run();
    if (finding === "won") {
      const moves = withoutDetours(board, [...root.moves, ...search.winningMoves()]);
      return { verdict: "winnable", actions: toActions(position, moves), shortest: false };
    }
    if (finding === "full") break;
    const easierFinding = finding === "lost" ? finding : easier?.run();
    if (easierFinding === "lost") return { verdict: "unwinnable" };
    if (easierFinding !== "cut") easier = null;
  }
  return { verdict: "unknown" };
}

export const solver: Solver<Klondike> = { game: klondike, solve, certify, simulate };
