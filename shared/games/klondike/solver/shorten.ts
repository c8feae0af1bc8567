// With an open talon, the search takes any card as if that cost nothing. A player has to draw to each one,
// so a line is rearranged to need fewer passes.
import { countBits } from "../../../search/bits.ts";
import { firstGaps, has, lastCards } from "./bits.ts";
import { HOME } from "./board.ts";
import type { Board } from "./board.ts";

export function isInTalon(board: Board, move: number): boolean {
  return has(board.talonMajors, board.talonMinors, move % HOME) === 1;
}

export function isLegal(board: Board, move: number): boolean {
  const { pinnedMajors, pinnedMinors, homeMajors, homeMinors, talonMajors, talonMinors } = board;
  const card = move % HOME;
  const types = move >= HOME ? board.uncovered() : board.placeable();
  if (move < HOME) {
    const majors = pinnedMajors | talonMajors | lastCards(homeMajors);
    const minors = pinnedMinors | talonMinors | lastCards(homeMinors);
    return has(majors & types, minors & types, card) === 1;
  }
  const majors = talonMajors | (types & (pinnedMajors | board.looseMajors));
  const minors = talonMinors | (types & (pinnedMinors | board.looseMinors));
  return has(majors & firstGaps(homeMajors), minors & firstGaps(homeMinors), card) === 1;
}

/** Whether a line, less its move at one place, is legal as far as auto-complete. The board is played on. */
function winsWithout(board: Board, line: readonly number[], from: number, leftOut: number): boolean {
  for (let at = from; at < line.length && !board.canAutoComplete(); at++) {
    if (at === leftOut) continue;
    if (!isLegal(board, line[at]!)) return false;
    board.play(line[at]!);
  }
  return board.canAutoComplete();
}

/** Stops at auto-complete, and leaves out each move that is not needed to get there. */
function withoutNeedless(start: Board, moves: readonly number[]): number[] {
  const boards = [start.clone()];
  for (let board = start; !board.canAutoComplete(); boards.push(board)) {
    board = board.clone();
    board.play(moves[boards.length - 1]!);
  }
  const line = moves.slice(0, boards.length - 1);
  for (let at = line.length - 1; at >= 0; at--) {
    if (winsWithout(boards[at]!, line, at, at)) line.splice(at, 1);
  }
  return line;
}

/** -1 for a card that is not in the talon, so that it comes before the top of the waste. */
function drawsFor(board: Board, move: number, wasteCount: number): number {
  if (!isInTalon(board, move)) return -1;
  const ahead = board.placeInTalon(move % HOME) + 1 - wasteCount;
  return ahead >= 0 ? ahead : ahead + countBits(board.talon) + 1;
}

/**
 * Before each draw, brings forward the later move that takes the fewest draws and spoils nothing. Which moves
 * qualify does not depend on the waste, so a fresh line after a draw is bound for the same card.
 */
export function withFewerDraws(start: Board, moves: readonly number[], wasteCount: number): number[] {
  const line = withoutNeedless(start, moves);
  const board = start.clone();
  const trial = start.clone();
  for (let next = 0; next < line.length; next++) {
    let best = next;
    let fewest = drawsFor(board, line[next]!, wasteCount);
    for (let at = next + 1; at < line.length && fewest >= 0; at++) {
      const move = line[at]!;
      if (!isLegal(board, move)) continue;
      const draws = drawsFor(board, move, wasteCount);
      if (draws >= fewest) continue;
      trial.copy(board).play(move);
      if (winsWithout(trial, line, next, at)) [best, fewest] = [at, draws];
    }
    line.splice(next, 0, ...line.splice(best, 1));
    if (fewest >= 0) wasteCount = board.placeInTalon(line[next]! % HOME);
    board.play(line[next]!);
    if (board.canAutoComplete()) return line.slice(0, next + 1);
  }
  return line;
}
