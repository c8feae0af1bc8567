import { KING, SUITS, suitOf } from "../../../cards/card.ts";
import type { Card } from "../../../cards/card.ts";
import { Columns, EMPTY, pack } from "../../../cards/packed-columns.ts";
import type { FreeCellMove, FreeCellPlace, FreeCellView } from "../types.ts";
import { WEIGHTS } from "./weights.ts";

/** Where a move goes, unless it goes onto a card. */
export const [TO_HOME, TO_CELL, TO_EMPTY] = [1, 2, 3];

/** By suit, and back again: this order makes a card's lowest bit its colour. */
const KINDS = [0, 1, 3, 2] as const;

/** A move names cards and not places, so it means the same however the columns and cells are ordered. */
export function packMove(top: number, count: number, target: number): number {
  return top | (target << 8) | (count << 16);
}

function fits(card: number, base: number): boolean {
  return (base >> 2) - (card >> 2) === 1 && ((base ^ card) & 1) === 1;
}

function packCard(card: Card): number {
  return pack(card, KINDS[suitOf(card)]!);
}

/** A position in numbers: the columns, then the cards in the cells, then the foundations' heights. */
export class Board {
  readonly columns = new Columns();
  readonly words: Int32Array;
  readonly firstCell: number;
  readonly firstHome: number;

  constructor({ tableau, cells, foundations }: FreeCellView) {
    this.firstCell = tableau.length;
    this.firstHome = tableau.length + cells.length;
    this.words = new Int32Array([
      ...tableau.map((cards) => cards.reduce((column, card) => this.laid(column, packCard(card)), EMPTY)),
      ...cells.map(([card]) => (card ? packCard(card) : EMPTY)),
      ...SUITS.map((_, kind) => foundations[KINDS[kind]!]!.length),
    ]);
  }

  /** What it costs that a card lies on this column. Zero or more. */
  costOn(column: number, card: number): number {
    const { columns } = this;
    if (column === EMPTY) return ((KING - (card >> 2)) * WEIGHTS.lowBase) >> 2;
    const blocks = card >> 2 > columns.lowest(column) >> 2;
    if (fits(card, columns.top(column))) return blocks ? WEIGHTS.blockingRun : 0;
    return blocks ? WEIGHTS.blocking : WEIGHTS.loose;
  }

  canGoHome(card: number): boolean {
    return this.words[this.firstHome + (card & 3)] === (card >> 2) - 1;
  }

  /** Whether it can go home, and so can at once whatever might be built on it, or on that in turn. */
  isSafeHome(card: number): boolean {
    if (!this.canGoHome(card)) return false;
    const { words, firstHome } = this;
    const rank = card >> 2;
    const kind = card & 3;
    const one = words[firstHome + (kind ^ 1)]!;
    const other = words[firstHome + (kind ^ 3)]!;
    const opposite = one < other ? one : other;
    return opposite >= rank - 1 || (opposite === rank - 2 && words[firstHome + (kind ^ 2)]! >= rank - 3);
  }

  /** Whether no card lies on a lower one, so that the game can be finished in one action. */
  isSorted(): boolean {
    const { columns, words } = this;
    for (let at = 0; at < this.firstCell; at++) {
      for (let column = words[at]!; column !== EMPTY; column = columns.below(column)) {
        if (columns.top(column) >> 2 > columns.lowest(column) >> 2) return false;
      }
    }
    return true;
  }

  play(move: number, log: FreeCellMove[] | null): void {
    const target = (move >> 8) & 255;
    const from = this.find(move & 255, 0);
    if (target === TO_HOME) return this.carry(from, this.firstHome + (move & 3), 1, log);
    const to =
      target > TO_EMPTY ? this.find(target, 0) : this.find(EMPTY, target === TO_CELL ? this.firstCell : 0);
    this.carry(from, to, move >> 16, log);
  }

  /** Sends home all that is safe to send. A line that is logged stops where the finish can take over. */
  playSafeMoves(log: FreeCellMove[] | null): void {
    for (let at = 0; at < this.firstHome; at++) {
      const card = this.topAt(at);
      if (card === EMPTY || !this.isSafeHome(card)) continue;
      if (log && this.isSorted()) return;
      this.carry(at, this.firstHome + (card & 3), 1, log);
      at = -1;
    }
  }

  /** Makes boards alike that differ only in the order of their columns or cells. */
  normalise(): void {
    const { words, firstCell } = this;
    for (let next = 1; next < this.firstHome; next++) {
      const word = words[next]!;
      const start = next < firstCell ? 0 : firstCell;
      let at = next;
      for (; at > start && words[at - 1]! > word; at--) words[at] = words[at - 1]!;
      words[at] = word;
    }
  }

  topAt(at: number): number {
    return at < this.firstCell ? this.columns.top(this.words[at]!) : this.words[at]!;
  }

  private find(top: number, start: number): number {
    let at = start;
    while (this.topAt(at) !== top) at++;
    return at;
  }

  private laid(column: number, card: number): number {
    const { columns } = this;
    const run = fits(card, columns.top(column)) ? columns.run(column) + 1 : 1;
    return columns.with(column, card, run, this.costOn(column, card));
  }

  private carry(from: number, to: number, count: number, log: FreeCellMove[] | null): void {
    const { words } = this;
    log?.push({ type: "move", from: this.placeOf(from), to: this.placeOf(to), count });
    const card = this.topAt(from);
    words[from] = from < this.firstCell ? this.columns.below(words[from]!) : EMPTY;
    if (count > 1) this.carry(from, to, count - 1, null);
    if (to < this.firstCell) words[to] = this.laid(words[to]!, card);
    else words[to] = to < this.firstHome ? card : card >> 2;
  }

  private placeOf(at: number): FreeCellPlace {
    if (at < this.firstCell) return { zone: "tableau", col: at };
    if (at < this.firstHome) return { zone: "cell", col: at - this.firstCell };
    return { zone: "foundation", col: KINDS[at - this.firstHome]! };
  }
}
