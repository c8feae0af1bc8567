import { countBits, lowest } from "../../../search/bits.ts";
import { IN_B, KINGS, bitA, bitB, outnumbers, typesAbove, typesBelow } from "./bits.ts";
import { HOME } from "./board.ts";
import type { Board } from "./board.ts";

/**
 * Finds the *supports* of a move: the least sets of spare cards that must first be put on the columns
 * so that every card has a base. Laid from the highest rank down, such a set is always legal.
 */
export class Supports {
  /** Words A and B of each set found by the last call to `find`. */
  readonly found: number[] = [];
  private board!: Board;
  private spareA = 0;
  private spareB = 0;
  private stackedA = 0;
  private stackedB = 0;
  private basesA = 0;
  private basesB = 0;
  private ridersA = 0;
  private ridersB = 0;
  private usableA = 0;
  private usableB = 0;
  private emptyColumns = 0;
  private count = 0;
  private readonly wanted: number;

  /** `wanted` is the number of sets after which a search stops. */
  constructor(wanted: number) {
    this.wanted = wanted;
  }

  /** Cards on the foundations are always spare; `spare` names those of the talon that are too. */
  use(board: Board, spareA: number, spareB: number): void {
    this.board = board;
    this.spareA = board.homeA | spareA;
    this.spareB = board.homeB | spareB;
    this.stackedA = board.homeA & ~spareA;
    this.stackedB = board.homeB & ~spareB;
  }

  /** Returns the number of sets. A move that needs no support has one, which is empty. */
  find(move: number): number {
    const { board } = this;
    const card = move & (HOME - 1);
    this.basesA = board.looseA | board.pinnedA;
    this.basesB = board.looseB | board.pinnedB;
    this.ridersA = board.looseA;
    this.ridersB = board.looseB;
    this.usableA = this.spareA;
    this.usableB = this.spareB;
    this.emptyColumns = board.emptyColumns;
    if (move >= HOME) {
      this.basesA &= ~bitA(card);
      this.basesB &= ~bitB(card);
      if (card < IN_B) this.usableA &= ~typesBelow(card);
      else this.usableB &= ~typesBelow(card);
    } else {
      this.basesA |= bitA(card);
      this.basesB |= bitB(card);
      this.ridersA |= bitA(card);
      this.ridersB |= bitB(card);
      if ((1 << card) & KINGS) this.emptyColumns--;
    }
    this.count = 0;
    this.extend(0, 0);
    return this.count;
  }

  /** Gives the lowest type that is short of bases one more, in each way that it can. */
  private extend(a: number, b: number): void {
    if (countBits(a & KINGS) + countBits(b & KINGS) > this.emptyColumns) return;
    const short = outnumbers(
      ((this.ridersA | a) & ~KINGS) << 2,
      ((this.ridersB | b) & ~KINGS) << 2,
      this.basesA | a,
      this.basesB | b,
    );
    if (short === 0) {
      this.found[2 * this.count] = a;
      this.found[2 * this.count + 1] = b;
      this.count++;
      return;
    }
    const bit = short & -short;
    // A card leaves its foundation only after those on top of it.
    const above = typesAbove(lowest(bit));
    if (this.usableA & ~a & bit) this.extend(a | bit | (this.stackedA & above), b);
    if (this.usableB & ~b & bit && this.count < this.wanted)
      this.extend(a, b | bit | (this.stackedB & above));
  }
}
