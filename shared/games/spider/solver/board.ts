import { KING } from "../../../cards/card.ts";
import type { Card } from "../../../cards/card.ts";
import { Columns, EMPTY, RANK_STEP, pack } from "../../../cards/packed-columns.ts";
import type { Pile } from "../../../cards/piles.ts";
import type { Position } from "../../../contract/rules.ts";
import { kindOf } from "../level.ts";
import type { Spider, SpiderAction } from "../types.ts";
import { WEIGHTS } from "./weights.ts";

/** Added to a card that lies face down. */
const FACE_DOWN = 128;
/** A card that the player has not seen. Its rank is one that neither builds nor is built on. */
const UNKNOWN = 20 << 2;
/** The cost of being shallow fades by one for each 8 that the cards underneath cost. */
const SHALLOW_FADE_BITS = 3;
const { max } = Math;

export const DEAL = 1 << 16;

export function packMove(from: number, to: number, count: number): number {
  return from | (to << 4) | (count << 8);
}

export function toAction(move: number): SpiderAction {
  return move === DEAL
    ? { type: "deal" }
    : { type: "move", from: move & 15, to: (move >> 4) & 15, count: move >> 8 };
}

/** A position in numbers: the columns, and then the number of cards in the stock. */
export class Board {
  readonly columns = new Columns();
  readonly words: Int32Array;
  readonly width: number;
  /** The columns loaded last. Most are the same at the next plan. */
  private readonly loaded: { cards: Pile; secret: unknown; column: number }[] = [];
  private stock: readonly number[] = [];

  constructor(width: number) {
    this.width = width;
    this.words = new Int32Array(width + 1);
  }

  get stockCount(): number {
    return this.words[this.width]!;
  }

  /** Without a secret, the face-down cards are all `UNKNOWN`, and nothing can be dealt. */
  load({ tableau, stockCount, stacking, secret }: Position<Spider>): void {
    const packed = (card: Card | undefined): number => (card ? pack(card, kindOf(card, stacking)) : UNKNOWN);
    for (let col = 0; col < this.width; col++) {
      const cards = tableau[col]!;
      const known = this.loaded[col];
      if (known?.cards === cards && known.secret === secret) {
        this.words[col] = known.column;
        continue;
      }
      let column = EMPTY;
      for (let row = 0; row < cards.length; row++) {
        const card = cards[row];
        column = this.laid(column, card ? packed(card) : FACE_DOWN + packed(secret?.tableau[col]![row]));
      }
      this.words[col] = column;
      this.loaded[col] = { cards, secret, column };
    }
    this.words[this.width] = stockCount;
    this.stock = secret?.stock.map(packed).reverse() ?? [];
  }

  /** Zero once the table is clear, and more the further that looks. */
  cost(): number {
    const { columns, words } = this;
    let cost = 0;
    for (let col = 0; col < this.width; col++) cost += columns.cost(words[col]!);
    return cost;
  }

  /** What it costs that a card lies on this column. */
  costOn(column: number, card: number): number {
    const base = this.columns.top(column);
    if (base === card + RANK_STEP && card < UNKNOWN) return 0;
    const shallow = max(0, WEIGHTS.shallow - (this.columns.cost(column) >> SHALLOW_FADE_BITS));
    const place = column === EMPTY ? shallow + WEIGHTS.column : shallow;
    if (card >= FACE_DOWN) return place + WEIGHTS.faceDown;
    if (card === UNKNOWN) return place + WEIGHTS.unknown;
    const rank = card >> 2;
    if (base >> 2 === rank + 1) return (place >> 1) + WEIGHTS.offKind;
    const lead = rank === KING ? place + WEIGHTS.king : place;
    if (column === EMPTY) return lead;
    if (base >= FACE_DOWN) return lead + WEIGHTS.onFaceDown;
    return lead + WEIGHTS.broken + (rank >= base >> 2 ? WEIGHTS.inverted : 0);
  }

  /** The column, with its top card turned up if that is face down. */
  private turnedUp(column: number): number {
    const top = this.columns.top(column);
    return top < FACE_DOWN ? column : this.laid(this.columns.below(column), top - FACE_DOWN);
  }

  play(move: number): void {
    const { columns, words, width } = this;
    if (move === DEAL) {
      for (let col = 0; col < width; col++) this.lay(col, this.stock[--words[width]!]!, 1);
      return;
    }
    const from = move & 15;
    const count = move >> 8;
    const top = columns.top(words[from]!);
    words[from] = this.lifted(words[from]!, count);
    this.lay((move >> 4) & 15, top, count);
  }

  /** The column without its top cards. */
  lifted(column: number, count: number): number {
    let rest = column;
    for (let left = count; left > 0; left--) rest = this.columns.below(rest);
    return this.turnedUp(rest);
  }

  /** Lays the run of `count` cards that ends in `top`. */
  private lay(col: number, top: number, count: number): void {
    let column = this.words[col]!;
    for (let card = top + (count - 1) * RANK_STEP; card >= top; card -= RANK_STEP)
      column = this.laid(column, card);
    this.words[col] = this.columns.run(column) === KING ? this.lifted(column, KING) : column;
  }

  private laid(column: number, card: number): number {
    const { columns } = this;
    const run = card >= UNKNOWN ? 0 : columns.top(column) === card + RANK_STEP ? columns.run(column) + 1 : 1;
    return columns.with(column, card, run, this.costOn(column, card));
  }
}
