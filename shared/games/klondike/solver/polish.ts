// The search counts no draws, and sends home whatever it can. For a line that a person will follow, moves are
// left out or made at another time for as long as that saves actions. That takes far longer than most searches.
import type { Budget } from "../../../contract/solver.ts";
import { countBits } from "../../../search/bits.ts";
import { HOME } from "./board.ts";
import type { Board } from "./board.ts";
import { isInTalon, isLegal } from "./shorten.ts";

/** The draws that bring a card of the talon to the top, a recycling among them. Infinity if none do. */
function drawsTo(board: Board, card: number): number {
  const { wasteCount, recyclesLeft, deal } = board;
  const size = countBits(board.talon);
  const index = board.placeInTalon(card);
  const draws = (cards: number): number => Math.ceil(cards / deal.drawCount);
  if (board.comesThisPass(index, size)) return draws(index + 1 - wasteCount);
  if (recyclesLeft === 0 || (index + 1) % deal.drawCount !== 0) return Infinity;
  return draws(size - wasteCount) + 1 + draws(index + 1);
}

/** The actions that a line takes as far as auto-complete, or Infinity if it does not get there. The board is played on. */
function actionsIn(board: Board, line: readonly number[]): number {
  let actions = 0;
  for (const move of line) {
    if (board.canAutoComplete()) break;
    actions += isInTalon(board, move) ? 1 + drawsTo(board, move % HOME) : 1;
    if (actions === Infinity || !isLegal(board, move)) return Infinity;
    board.play(move);
  }
  return board.canAutoComplete() ? actions : Infinity;
}

/** The line without its move at one place: as it is, without that card's next move too, or with the move elsewhere. */
function* variations(line: readonly number[], at: number): Generator<readonly number[]> {
  const move = line[at]!;
  const rest = line.toSpliced(at, 1);
  yield rest;
  const again = rest.findIndex((later, place) => place >= at && later % HOME === move % HOME);
  if (again >= 0) yield rest.toSpliced(again, 1);
  for (let to = 0; to <= rest.length; to++) yield rest.toSpliced(to, 0, move);
}

export function polished(
  from: Board,
  moves: readonly number[],
  wasteCount: number,
  budget: Budget,
): readonly number[] {
  const start = from.withCountedDraws(wasteCount);
  const trial = start.clone();
  let line = moves;
  let fewest = actionsIn(trial, line);
  for (let before = Infinity; fewest < before && !budget.expired();) {
    before = fewest;
    for (let at = 0; at < line.length; at++) {
      for (const variation of variations(line, at)) {
        const actions = actionsIn(trial.copy(start), variation);
        if (actions >= fewest) continue;
        [line, fewest] = [variation, actions];
        break;
      }
    }
  }
  return line;
}
