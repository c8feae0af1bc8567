// Loose cards can go home and come back freely. Hints must not go round in these moves, so a search starts
// from one fixed board of all that they reach, and a line crosses them by the shortest way.
import { lowest } from "../../../search/bits.ts";
import { MINOR, firstGaps, lastCards } from "./bits.ts";
import { HOME } from "./board.ts";
import type { Board } from "./board.ts";

interface Reached {
  readonly board: Board;
  readonly moves: readonly number[];
}

function reversibleMoves(board: Board): number[] {
  const moves: number[] = [];
  const add = (types: number, rest: number): void => {
    for (let bits = types; bits !== 0; bits &= bits - 1) moves.push(lowest(bits) + rest);
  };
  add(firstGaps(board.homeMajors) & board.looseMajors & board.uncovered(), HOME);
  add(firstGaps(board.homeMinors) & board.looseMinors & board.uncovered(), HOME + MINOR);
  add(lastCards(board.homeMajors) & board.placeable(), 0);
  add(lastCards(board.homeMinors) & board.placeable(), MINOR);
  return moves;
}

/** Every board within reach, nearest first. They differ only in the heights of their foundations. */
function* reach(start: Board): Generator<Reached> {
  const reached = new Map<number, Reached>([[start.heights, { board: start, moves: [] }]]);
  for (const from of reached.values()) {
    yield from;
    for (const move of reversibleMoves(from.board)) {
      const board = from.board.clone();
      board.play(move);
      if (!reached.has(board.heights)) reached.set(board.heights, { board, moves: [...from.moves, move] });
    }
  }
}

/** The same board, whichever of those within reach is given. */
export function highestWithinReach(start: Board): Reached {
  let best: Reached = { board: start, moves: [] };
  for (const reached of reach(start)) if (reached.board.heights > best.board.heights) best = reached;
  return best;
}

function shortestWay(from: Board, to: Board): readonly number[] {
  for (const { board, moves } of reach(from)) if (board.heights === to.heights) return moves;
  throw new Error("The boards are not within reach of each other");
}

/** The same line, without cards that go home only to come straight back, or the reverse. */
export function withoutDetours(start: Board, moves: readonly number[]): number[] {
  const line: number[] = [];
  let board = start;
  let stretchStart = start;
  let stretch: number[] = [];
  for (const move of moves) {
    const next = board.clone();
    next.play(move);
    if (next.isWithinReachOf(board)) {
      stretch.push(move);
    } else {
      const isStraight = stretch.every((made) => made >= HOME);
      line.push(...(isStraight ? stretch : shortestWay(stretchStart, board)), move);
      stretchStart = next;
      stretch = [];
    }
    board = next;
  }
  return [...line, ...stretch];
}
