import { countBits } from "../../../search/bits.ts";
import { ALL_TYPES, KINGS, NO_CARD, beforeGaps, bitA, bitB, firstCard, firstGaps } from "./bits.ts";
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
    best.pinnedA = board.pinnedA;
    best.pinnedB = board.pinnedB;
    let outA = ALL_TYPES;
    let outB = ALL_TYPES;
    for (let a = board.pinnedA, b = board.pinnedB; (a | b) !== 0;) {
      let card = firstCard(a, b);
      a ^= bitA(card);
      b ^= bitB(card);
      for (; card !== NO_CARD; card = board.deal.beneath[card]!) {
        outA ^= bitA(card);
        outB ^= bitB(card);
      }
    }
    best.homeA = beforeGaps(outA);
    best.homeB = beforeGaps(outB);
    best.looseA = outA & ~best.homeA & ~this.start.talonA;
    best.looseB = outB & ~best.homeB & ~this.start.talonB;
    best.emptyColumns = board.emptyColumns + looseKings(board) - looseKings(best);
    return best;
  }

  private search(board: Board): boolean {
    const next = new Board(board.deal);
    const fitsA = firstGaps(board.homeA);
    const fitsB = firstGaps(board.homeB);
    for (let a = board.pinnedA, b = board.pinnedB; (a | b) !== 0;) {
      const card = firstCard(a, b);
      a ^= bitA(card);
      b ^= bitB(card);
      if (this.verdicts[board.layout - board.deal.weight[card]!] === BLOCKED) continue;
      this.supports.use(board, this.start.talonA, this.start.talonB);
      const fitsHome = ((fitsA & bitA(card)) | (fitsB & bitB(card))) !== 0;
      if (!(fitsHome && this.supports.find(card + HOME) > 0) && this.supports.find(card) === 0) continue;
      next.copy(board).play(card);
      if (this.canClear(next)) return true;
    }
    return false;
  }
}

function looseKings(board: Board): number {
  return countBits(board.looseA & KINGS) + countBits(board.looseB & KINGS);
}
