import { Dice } from "../../../search/dice.ts";
import { Board } from "./board.ts";
import type { Relaxation } from "./relaxation.ts";
import { TURN_SIZE, Turns, playForced } from "./turns.ts";
import { Visited } from "./visited.ts";

/** `cut`: the run used up its nodes. `full`: the memory is spent. */
type Finding = "won" | "lost" | "cut" | "full";

/** Several times the longest path, so that every run gets to prove something. */
const NODES_PER_RUN = 200;
/** About the gap in promise between the best turn and the worst, so that any of them may come first. */
const BLUR = 140;

/**
 * Depth-first search in short runs, each in another order, so that one early mistake cannot take all the
 * time. What a run proves lost stays known, so together the runs are as complete as one long search.
 */
export class Search {
  private readonly start: Board;
  private readonly visited: Visited;
  private readonly turns = new Turns();
  private readonly dice = new Dice(1);
  /** The board at each depth, and the place of the turn taken from it. */
  private readonly boards: Board[];
  private readonly path: number[] = [];
  private readonly relaxation: Relaxation;
  private nodesLeft = 0;
  private runs = 0;

  constructor(start: Board, relaxation: Relaxation, maxBytes: number) {
    this.relaxation = relaxation;
    this.start = start;
    this.visited = new Visited(maxBytes);
    this.boards = [start.clone()];
    playForced(this.boards[0]!, null);
  }

  run(): Finding {
    this.runs++;
    this.nodesLeft = NODES_PER_RUN;
    this.turns.end = 0;
    this.visited.forgetOpen();
    return this.visit(0);
  }

  /** The single moves of the win that the last run found. */
  winningMoves(): number[] {
    const moves: number[] = [];
    const board = this.start.clone();
    playForced(board, moves);
    for (let depth = 0; !board.isWon(); depth++) this.turns.play(this.path[depth]!, board, moves);
    return moves;
  }

  private visit(depth: number): Finding {
    const { turns, visited } = this;
    const board = this.boards[depth]!;
    if (board.isWon()) return "won";
    // Most deals are won in the first run, sooner than the relaxation could be worked out.
    if (this.runs > 1 && !this.relaxation.canClear(board)) return "lost";
    if (!visited.makeRoom()) return "full";
    if (!visited.enter(board)) return "lost";
    if (this.nodesLeft-- === 0) return "cut";
    const next = (this.boards[depth + 1] ??= new Board(board.deal));
    const first = turns.end;
    turns.push(board);
    if (this.runs > 1) turns.blur(first, this.dice, BLUR);
    for (let at = first; at < turns.end; at += TURN_SIZE) {
      turns.promote(at);
      turns.play(at, next.copy(board), null);
      this.path[depth] = at;
      const { openCount } = visited;
      const finding = this.visit(depth + 1);
      if (finding !== "lost") return finding;
      // Past a turn that cannot be taken back, nothing leads to an open board, so the loss is proven.
      if (!next.isWithinReachOf(board)) visited.openCount = openCount;
    }
    turns.end = first;
    return "lost";
  }
}
