import { KING } from "../../../cards/card.ts";
import type { Card } from "../../../cards/card.ts";
import type { Pile } from "../../../cards/piles.ts";
import type { Position } from "../../../contract/rules.ts";
import { countBits } from "../../../search/bits.ts";
import { UNLIMITED } from "../legality.ts";
import type { Klondike } from "../types.ts";
import * as bits from "./bits.ts";

// Bound once: V8 looks an imported name up at every use, but folds a constant of the module's own.
const { KINGS, NO_CARD, PACKED_CARDS, has, majorBit, minorBit, outnumbers, pack, rank, suit } = bits;

/** A move is a packed card, plus this if it goes to its foundation and not onto a column. */
export const HOME = PACKED_CARDS;
export const NO_MOVE = -1;
const ALL_HOME = KING * 0x1111;
/** What a key of `Visited` has room for. A real deal has 8! layouts and a talon of 24. */
const MAX_LAYOUT = 0xffff;
const MAX_TALON = 24;

/** Copying these is far quicker than making a typed array. */
const ZEROS: readonly number[] = Array.from({ length: PACKED_CARDS }, () => 0);
const NO_CARDS: readonly number[] = Array.from(ZEROS, () => NO_CARD);

/** What stays the same through a search. The tables are indexed by packed card. */
class Deal {
  readonly beneath = NO_CARDS.slice();
  /** How many face-down cards lie under a pinned card. */
  readonly depth = ZEROS.slice();
  /** What a pinned card adds to `Board.layout`. It is 0 for a King that lies on the table itself. */
  readonly weight = ZEROS.slice();
  /** The waste from its bottom, then the stock as it will be drawn. Recycling keeps this order. */
  readonly talon: number[] = [];
  readonly talonBit = ZEROS.slice();
  /** The cards that were dealt onto a face-down card. */
  coveringMajors = 0;
  coveringMinors = 0;
  drawCount = 1;
  /** Whether recycling cannot run out. */
  endless = true;
  /** Whether auto-complete plays the talon too. */
  finishesTalon = true;
}

/**
 * A position without the arrangement of its face-up cards. That loses nothing: a run can always cross
 * to an uncovered twin of its base, so only the count of uncovered cards of each type matters.
 */
export class Board {
  readonly deal: Deal;
  /** Face-up cards that still lie where they were dealt. Moving one turns up a card or empties a column. */
  pinnedMajors = 0;
  pinnedMinors = 0;
  /** The other face-up cards: each lies on a base, or is a King on the table. */
  looseMajors = 0;
  looseMinors = 0;
  homeMajors = 0;
  homeMinors = 0;
  talonMajors = 0;
  talonMinors = 0;
  /** The same cards, as a bit for each place in `Deal.talon`. */
  talon = 0;
  wasteCount = 0;
  recyclesLeft = 0;
  emptyColumns = 0;
  /** How far each column has been dug, as one mixed-radix number that falls to 0. */
  layout = 0;
  /** Four bits a suit. */
  heights = 0;

  constructor(deal: Deal) {
    this.deal = deal;
  }

  copy(other: Board): this {
    this.pinnedMajors = other.pinnedMajors;
    this.pinnedMinors = other.pinnedMinors;
    this.looseMajors = other.looseMajors;
    this.looseMinors = other.looseMinors;
    this.homeMajors = other.homeMajors;
    this.homeMinors = other.homeMinors;
    this.talonMajors = other.talonMajors;
    this.talonMinors = other.talonMinors;
    this.talon = other.talon;
    this.wasteCount = other.wasteCount;
    this.recyclesLeft = other.recyclesLeft;
    this.emptyColumns = other.emptyColumns;
    this.layout = other.layout;
    this.heights = other.heights;
    return this;
  }

  clone(): Board {
    return new Board(this.deal).copy(this);
  }

  /** The same cards in the easier game of draw one without a limit on recycling. */
  withOpenTalon(): Board {
    const board = new Board({ ...this.deal, drawCount: 1, endless: true }).copy(this);
    board.wasteCount = 0;
    return board;
  }

  /** The same game, on a board that keeps its true place in the talon even where that makes no difference to a win. */
  withCountedDraws(wasteCount: number): Board {
    const board = new Board({ ...this.deal, endless: false }).copy(this);
    board.wasteCount = wasteCount;
    if (this.deal.endless) board.recyclesLeft = MAX_TALON;
    return board;
  }

  /** For a board that comes from `earlier`: whether every move between them can be taken back. */
  isWithinReachOf(earlier: Board): boolean {
    return this.layout === earlier.layout && this.talon === earlier.talon;
  }

  isWon(): boolean {
    return this.heights === ALL_HOME;
  }

  canAutoComplete(): boolean {
    const { deal } = this;
    const covering = (this.pinnedMajors & deal.coveringMajors) | (this.pinnedMinors & deal.coveringMinors);
    return covering === 0 && (deal.finishesTalon || this.talon === 0);
  }

  /** Whether every card of the stock and waste can be had at any time, at no cost. */
  hasOpenTalon(): boolean {
    return this.deal.endless && this.deal.drawCount === 1;
  }

  /** The types that have an uncovered card. */
  uncovered(): number {
    const { looseMajors, looseMinors } = this;
    return outnumbers(
      looseMajors | this.pinnedMajors,
      looseMinors | this.pinnedMinors,
      looseMajors << 2,
      looseMinors << 2,
    );
  }

  /** The types that can be put on a column. */
  placeable(uncovered = this.uncovered()): number {
    return (uncovered >> 2) | (this.emptyColumns > 0 ? KINGS : 0);
  }

  /**
   * How far a card is ahead of the other foundations. At 0 or less it is safe to send home: whatever could
   * lie on it, or on that, can go home instead. Blake and Gent prove these bounds.
   */
  lead(card: number): number {
    const own = suit(card);
    return (
      rank(card) - Math.min(this.height(own ^ 1) + 2, this.height(own ^ 3) + 2, this.height(own ^ 2) + 3)
    );
  }

  /** The card's index among those that are left in the talon. */
  placeInTalon(card: number): number {
    return countBits(this.talon & (this.deal.talonBit[card]! - 1));
  }

  /** The places of `talon` that have not been drawn in this pass. */
  stock(): number {
    let stock = this.talon;
    for (let left = this.wasteCount; left > 0; left--) stock &= stock - 1;
    return stock;
  }

  /** Whether the talon's card at this index, of those left, comes to the top before the next recycling. */
  comesThisPass(index: number, size: number): boolean {
    const ahead = index + 1 - this.wasteCount;
    return ahead >= 0 && (ahead % this.deal.drawCount === 0 || index === size - 1);
  }

  /** Makes a legal move. A card of the talon is first drawn to. */
  play(move: number): void {
    const card = move & (HOME - 1);
    if (has(this.talonMajors, this.talonMinors, card) === 1) {
      this.drawTo(card);
      this.liftFromTalon(card);
    } else if (has(this.homeMajors, this.homeMinors, card) === 1) {
      this.homeMajors ^= majorBit(card);
      this.homeMinors ^= minorBit(card);
      this.heights -= 1 << (4 * suit(card));
    } else {
      this.liftFromColumn(card);
    }
    this.land(move);
  }

  /** Leaves `wasteCount` alone, for a caller that keeps its own place in the talon. */
  liftFromTalon(card: number): void {
    this.talonMajors ^= majorBit(card);
    this.talonMinors ^= minorBit(card);
    this.talon ^= this.deal.talonBit[card]!;
  }

  liftFromColumn(card: number): void {
    if (has(this.looseMajors, this.looseMinors, card) === 0) return this.unpin(card);
    this.looseMajors ^= majorBit(card);
    this.looseMinors ^= minorBit(card);
    if ((1 << card) & KINGS) this.emptyColumns++;
  }

  /** Ends a move whose card has been lifted. */
  land(move: number): void {
    const card = move & (HOME - 1);
    if (move >= HOME) {
      this.homeMajors |= majorBit(card);
      this.homeMinors |= minorBit(card);
      this.heights += 1 << (4 * suit(card));
    } else {
      this.looseMajors |= majorBit(card);
      this.looseMinors |= minorBit(card);
      this.emptyColumns -= (KINGS >> card) & 1;
    }
  }

  /** Turns up a card of a column. */
  turnUp(card: number): void {
    if (this.deal.weight[card] === 0) {
      this.looseMajors |= majorBit(card);
      this.looseMinors |= minorBit(card);
    } else {
      this.pinnedMajors |= majorBit(card);
      this.pinnedMinors |= minorBit(card);
    }
  }

  /** Merges the places in an endless talon from which drawing reaches the same cards. */
  setWasteCount(count: number, size: number): void {
    const { endless, drawCount } = this.deal;
    this.wasteCount = endless && (count % drawCount === 0 || count === size) ? 0 : count;
  }

  private height(suitIndex: number): number {
    return (this.heights >> (4 * suitIndex)) & 15;
  }

  private unpin(card: number): void {
    this.pinnedMajors ^= majorBit(card);
    this.pinnedMinors ^= minorBit(card);
    this.layout -= this.deal.weight[card]!;
    const beneath = this.deal.beneath[card]!;
    if (beneath === NO_CARD) this.emptyColumns++;
    else this.turnUp(beneath);
  }

  /** Leaves the waste as it will be once the card has gone from its top. */
  private drawTo(card: number): void {
    const size = countBits(this.talon);
    const index = this.placeInTalon(card);
    if (!this.deal.endless && !this.comesThisPass(index, size)) this.recyclesLeft--;
    this.setWasteCount(index, size - 1);
  }
}

/** Adds a column, whose pinned cards each add `weight` to the layout, and tells how many of those it has. */
function addColumn(board: Board, column: Pile, dealt: readonly Card[], weight: number): number {
  const { deal } = board;
  const faceDown = column.lastIndexOf(null) + 1;
  let pinnable = 0;
  for (let index = 0, beneath = NO_CARD; index < column.length; index++) {
    const card = pack(column[index] ?? dealt[index]!);
    if (index <= faceDown && (index > 0 || rank(card) !== KING)) {
      deal.beneath[card] = beneath;
      deal.depth[card] = index;
      deal.weight[card] = weight;
      pinnable++;
    }
    if (index <= faceDown && index > 0) {
      deal.coveringMajors |= majorBit(card);
      deal.coveringMinors |= minorBit(card);
    }
    if (index >= faceDown) board.turnUp(card);
    beneath = card;
  }
  if (column.length === 0) board.emptyColumns++;
  board.layout += pinnable * weight;
  return pinnable;
}

function addToTalon(board: Board, card: number): void {
  const { deal } = board;
  deal.talonBit[card] = 1 << deal.talon.length;
  deal.talon.push(card);
  board.talonMajors |= majorBit(card);
  board.talonMinors |= minorBit(card);
  board.talon |= deal.talonBit[card];
}

export function toBoard(position: Position<Klondike>): Board {
  const { tableau, secret, stockCount, recyclesLeft } = position;
  if (secret === null) throw new TypeError("A solver needs a position with its withheld cards");
  const deal = new Deal();
  const board = new Board(deal);
  for (let col = 0, weight = 1; col < tableau.length; col++) {
    weight *= addColumn(board, tableau[col]!, secret.tableau[col]!, weight) + 1;
  }
  for (const foundation of position.foundations) {
    for (const name of foundation) {
      const card = pack(name);
      board.homeMajors |= majorBit(card);
      board.homeMinors |= minorBit(card);
      board.heights += 1 << (4 * suit(card));
    }
  }
  for (const name of position.waste) addToTalon(board, pack(name!));
  for (const name of secret.stock.slice(secret.stock.length - stockCount)) addToTalon(board, pack(name));
  if (board.layout > MAX_LAYOUT || deal.talon.length > MAX_TALON) {
    throw new RangeError("This position has more face-down cards than a deal of Klondike can have");
  }
  deal.drawCount = position.drawCount;
  // Reaching any one card takes at most one recycling.
  deal.endless = recyclesLeft === UNLIMITED || recyclesLeft >= deal.talon.length;
  deal.finishesTalon = position.drawCount === 1 && recyclesLeft === UNLIMITED;
  board.recyclesLeft = deal.endless ? 1 : recyclesLeft;
  board.setWasteCount(position.waste.length, deal.talon.length);
  return board;
}
