import type { Random } from "../../contract/random.ts";
import type { Position } from "../../contract/rules.ts";
import type { Budget, Solution, Solver } from "../../contract/solver.ts";
import { diceFrom } from "../../search/dice.ts";
import { klondike } from "./game.ts";
import { toActions } from "./solver/actions.ts";
import { toBoard } from "./solver/board.ts";
import { Player } from "./solver/player.ts";
import { polished } from "./solver/polish.ts";
import { Relaxation } from "./solver/relaxation.ts";
import { highestWithinReach, withoutDetours } from "./solver/reversible.ts";
import { Search } from "./solver/search.ts";
import { withFewerDraws } from "./solver/shorten.ts";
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
      const found = search.winningMoves();
      const line = board.hasOpenTalon() ? withFewerDraws(root.board, found, position.waste.length) : found;
      const direct = withoutDetours(board, [...root.moves, ...line]);
      const moves = budget.forHints ? polished(board, direct, position.waste.length, budget) : direct;
      return { verdict: "winnable", actions: toActions(position, moves), shortest: false };
    }
    if (finding === "full") break;
    const easierFinding = finding === "lost" ? finding : easier?.run();
    if (easierFinding === "lost") return { verdict: "unwinnable" };
    if (easierFinding !== "cut") easier = null;
  }
  return { verdict: "unknown" };
}

function playerAt(position: Position<Klondike>, random: Random): Player {
  return new Player(toBoard(position), position, diceFrom(random));
}

export const solver: Solver<Klondike> = {
  game: klondike,
  solve,
  simulate(position, random) {
    const moves: number[] = [];
    playerAt(position, random).play(moves);
    return toActions(position, moves);
  },
  seat(position, random) {
    const player = playerAt(position, random);
    return {
      wins: () => player.play(null),
      prove() {
        const moves: number[] = [];
        return player.play(moves) ? () => toActions(position, moves) : null;
      },
    };
  },
  // A grade's standard error is 6 points or less, which tells the difficulties apart, and 3 near the ranked band.
  trial: { screeningGames: 32, gradingGames: 64, rankedMargin: 0.08, rankedGames: 256 },
  costs: () => ({ deal: 20, game: 3, search: 1000 }),
};
