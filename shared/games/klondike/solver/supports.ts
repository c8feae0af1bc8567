import { countBits, lowest } from "../../../search/bits.ts";
import { MINOR, KINGS, majorBit, minorBit, outnumbers, typesAbove, typesBelow } from "./bits.ts";
import { HOME } from "./board.ts";
import type { Board } from "./board.ts";

/**
 * Finds the *supports* of a move: the least sets of spare cards that must first be put on the columns
 * so that every card has a base. Laid from the highest rank down, such a set is always legal.
 */
export class Supports {
  /** The majors and the minors of each set found by the last call to `find`. */
  readonly found: number[] = [];
  private board!: Board;
  private spareMajors = 0;
  private spareMinors = 0;
  private stackedMajors = 0;
  private stackedMinors = 0;
  private basesMajors = 0;
  private basesMinors = 0;
  private ridersMajors = 0;
  private ridersMinors = 0;
  private usableMajors = 0;
  private usableMinors = 0;
  private emptyColumns = 0;
  private count = 0;
  private readonly wanted: number;

  /** `wanted` is the number of sets after which a search stops. */
  constructor(wanted: number) {
    this.wanted = wanted;
  }

  /** Cards on the foundations are always spare; `spare` names those of the talon that are too. */
  use(board: Board, spareMajors: number, spareMinors: number): void {
    this.board = board;
    this.spareMajors = board.homeMajors | spareMajors;
    this.spareMinors = board.homeMinors | spareMinors;
    this.stackedMajors = board.homeMajors & ~spareMajors;
    this.stackedMinors = board.homeMinors & ~spareMinors;
  }

  /** Returns the number of sets. A move that needs no support has one, which is empty. */
  find(move: number): number {
    const { board } = this;
    const card = move & (HOME - 1);
    this.basesMajors = board.looseMajors | board.pinnedMajors;
    this.basesMinors = board.looseMinors | board.pinnedMinors;
    this.ridersMajors = board.looseMajors;
    this.ridersMinors = board.looseMinors;
    this.usableMajors = this.spareMajors;
    this.usableMinors = this.spareMinors;
    this.emptyColumns = board.emptyColumns;
    if (move >= HOME) {
      this.basesMajors &= ~majorBit(card);
      this.basesMinors &= ~minorBit(card);
      if (card < MINOR) this.usableMajors &= ~typesBelow(card);
      else this.usableMinors &= ~typesBelow(card);
    } else {
      this.basesMajors |= majorBit(card);
      this.basesMinors |= minorBit(card);
      this.ridersMajors |= majorBit(card);
      this.ridersMinors |= minorBit(card);
      if ((1 << card) & KINGS) this.emptyColumns--;
    }
    this.count = 0;
    this.extend(0, 0);
    return this.count;
  }

  /** Gives the lowest type that is short of bases one more, in each way that it can. */
  private extend(majors: number, minors: number): void {
    if (countBits(majors & KINGS) + countBits(minors & KINGS) > this.emptyColumns) return;
    const short = outnumbers(
      ((this.ridersMajors | majors) & ~KINGS) << 2,
      ((this.ridersMinors | minors) & ~KINGS) << 2,
      this.basesMajors | majors,
      this.basesMinors | minors,
    );
    if (short === 0) {
      this.found[2 * this.count] = majors;
      this.found[2 * this.count + 1] = minors;
      this.count++;
      return;
    }
    const bit = short & -short;
    // A card leaves its foundation only after those on top of it.
    const above = typesAbove(lowest(bit));
    if (this.usableMajors & ~majors & bit) this.extend(majors | bit | (this.stackedMajors & above), minors);
    if (this.usableMinors & ~minors & bit && this.count < this.wanted)
      this.extend(majors, minors | bit | (this.stackedMinors & above));
  }
}
