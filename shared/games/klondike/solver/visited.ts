import type { Board } from "./board.ts";

const WORDS = 3;
const FIRST_SLOTS = 256;
/** A slot's third word: 0 if it is free, else this plus the most draws that any visit had ahead. */
const VISITED = 2;
const FORGOTTEN = 1;
const PLACES_IN_A_PASS = 25;

/** The boards that a search has been to, by exact keys, in an open-addressed table that grows. */
export class Visited {
  private slots = new Int32Array(FIRST_SLOTS * WORDS);
  private mask = FIRST_SLOTS - 1;
  private size = 0;
  /** The keys of the boards whose search is not over. */
  private readonly open: number[] = [];
  openCount = 0;
  private readonly maxBytes: number;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  /** Whether there is room for another board, after growing if that is allowed. */
  makeRoom(): boolean {
    if (this.size * 2 <= this.mask) return true;
    const old = this.slots;
    // The old table and the new one, twice its size, exist together for a moment.
    if (old.byteLength * 3 > this.maxBytes) return false;
    this.slots = new Int32Array(old.length * 2);
    this.mask = this.mask * 2 + 1;
    for (let from = 0; from < old.length; from += WORDS) {
      if (old[from + 2] === 0) continue;
      const to = this.find(old[from]!, old[from + 1]!);
      for (let word = 0; word < WORDS; word++) this.slots[to + word] = old[from + word]!;
    }
    return true;
  }

  /** Opens a board, unless it has been visited with at least as many draws ahead. */
  enter(board: Board): boolean {
    const columns = board.heights | (board.layout << 16);
    // Drawing leads to any later place that is in step, and recycling to any that is in step with the first.
    const phase = board.wasteCount % board.deal.drawCount;
    const talon = board.talon | (phase << 24) | (phase === 0 ? 0 : board.recyclesLeft << 26);
    const draws = VISITED + (board.recyclesLeft + 1) * PLACES_IN_A_PASS - board.wasteCount;
    const at = this.find(columns, talon);
    const { slots } = this;
    if (slots[at + 2]! >= draws) return false;
    if (slots[at + 2] === 0) this.size++;
    slots[at] = columns;
    slots[at + 1] = talon;
    slots[at + 2] = draws;
    this.open[2 * this.openCount] = columns;
    this.open[2 * this.openCount + 1] = talon;
    this.openCount++;
    return true;
  }

  /** After a search that was cut short, leaves only the boards that are proven lost. */
  forgetOpen(): void {
    for (; this.openCount > 0; this.openCount--) {
      const at = this.find(this.open[2 * this.openCount - 2]!, this.open[2 * this.openCount - 1]!);
      this.slots[at + 2] = FORGOTTEN;
    }
  }

  private find(columns: number, talon: number): number {
    const { slots, mask } = this;
    const mixed = Math.imul(columns, 0x9e3779b1) ^ Math.imul(talon, 0x85ebca6b);
    const hash = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
    for (let slot = (hash ^ (hash >>> 16)) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * WORDS;
      if (slots[at + 2] === 0 || (slots[at] === columns && slots[at + 1] === talon)) return at;
    }
  }
}
