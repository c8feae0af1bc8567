import { countBits } from "../../../search/bits.ts";
import { ALL_TYPES, KINGS, NO_CARD, beforeGaps, majorBit, minorBit, firstCard, firstGaps } from "./bits.ts";
import { Board, HOME } from "./board.ts";
import { Supports } from "./supports.ts";

const UNKNOWN = 0;
const CLEARABLE = 1;
const BLOCKED = 2;

/**
 * An easier game, in which all cards that have been dug out may be arranged anew between moves, and a
 * card of the talon may go back there. Its position is `Board.layout` alone, so it has at most 8! of
 * them. A layout that cannot be cleared even so is lost in the real game.
 */
export class Relaxation {
  private readonly verdicts: Uint8Array;
  private readonly supports = new Supports(1);
  private readonly start: Board;

  constructor(start: Board) {
    this.start = start;
    this.verdicts = new Uint8Array(start.layout + 1);
    this.verdicts[0] = CLEARABLE;
  }

  get bytes(): number {
    return this.verdicts.byteLength;
  }

  canClear(board: Board): boolean {
    if (this.verdicts[board.layout] === UNKNOWN) {
      this.verdicts[board.layout] = this.search(this.atItsBest(board)) ? CLEARABLE : BLOCKED;
    }
    return this.verdicts[board.layout] === CLEARABLE;
  }

  /** The same layout with all that can be at home there, and all else of the talon back in it. */
  private atItsBest(board: Board): Board {
    const best = new Board(board.deal);
    best.layout = board.layout;
    best.pinnedMajors = board.pinnedMajors;
    best.pinnedMinors = board.pinnedMinors;
    let outMajors = ALL_TYPES;
    let outMinors = ALL_TYPES;
    for (let majors = board.pinnedMajors, minors = board.pinnedMinors; (majors | minors) !== 0;) {
      let card = firstCard(majors, minors);
      majors ^= majorBit(card);
      minors ^= minorBit(card);
      for (; card !== NO_CARD; card = board.deal.beneath[card]!) {
        outMajors ^= majorBit(card);
        outMinors ^= minorBit(card);
      }
    }
    best.homeMajors = beforeGaps(outMajors);
    best.homeMinors = beforeGaps(outMinors);
    best.looseMajors = outMajors & ~best.homeMajors & ~this.start.talonMajors;
    best.looseMinors = outMinors & ~best.homeMinors & ~this.start.talonMinors;
    best.emptyColumns = board.emptyColumns + looseKings(board) - looseKings(best);
    return best;
  }

  private search(board: Board): boolean {
    const next = new Board(board.deal);
    const fitsMajors = firstGaps(board.homeMajors);
    const fitsMinors = firstGaps(board.homeMinors);
    for (let majors = board.pinnedMajors, minors = board.pinnedMinors; (majors | minors) !== 0;) {
      const card = firstCard(majors, minors);
      majors ^= majorBit(card);
      minors ^= minorBit(card);
      if (this.verdicts[board.layout - board.deal.weight[card]!] === BLOCKED) continue;
      this.supports.use(board, this.start.talonMajors, this.start.talonMinors);
      const fitsHome = ((fitsMajors & majorBit(card)) | (fitsMinors & minorBit(card))) !== 0;
      if (!(fitsHome && this.supports.find(card + HOME) > 0) && this.supports.find(card) === 0) continue;
      next.copy(board).play(card);
      if (this.canClear(next)) return true;
    }
    return false;
  }
}

function looseKings(board: Board): number {
  return countBits(board.looseMajors & KINGS) + countBits(board.looseMinors & KINGS);
}
