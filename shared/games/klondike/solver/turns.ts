// The search moves in *turns*: a move, the supports that it needs, and the forced moves that follow.
//
// This loses no win. Laying a card from a foundation or an open talon on a column can always wait until
// a move needs it, and so can sending a card of an open talon home. Sending a loose card home can be
// forced, because a later turn can take it back as a support.
import { countBits, highest, lowest } from "../../../search/bits.ts";
import type { Dice } from "../../../search/dice.ts";
import { IN_B, bitA, bitB, firstCard, firstGaps, typesBelow } from "./bits.ts";
import { HOME, NO_MOVE } from "./board.ts";
import type { Board } from "./board.ts";
import { Supports } from "./supports.ts";

/** How promising a turn looks. These only order the search; they were tuned to find wins in few nodes. */
const PROMISE = {
  dig: 100,
  perCardBeneath: 11,
  emptyingAColumn: -30,
  digToHome: 10,
  looseToHome: 40,
  talonToHome: 100,
  talonToColumn: 30,
  baseForAPinnedCard: 40,
  /** Only where recycling can run out. */
  perCardPassedOver: -40,
  perSupport: -12,
  perRankOfLead: -5,
} as const;

function forcedMove(board: Board): number {
  const uncovered = board.uncovered();
  const fitsA = firstGaps(board.homeA);
  const fitsB = firstGaps(board.homeB);
  const looseA = fitsA & uncovered & board.looseA;
  const looseB = fitsB & uncovered & board.looseB;
  if ((looseA | looseB) !== 0) return firstCard(looseA, looseB) + HOME;
  let a = uncovered & board.pinnedA;
  let b = uncovered & board.pinnedB;
  if (board.hasOpenTalon()) {
    a |= board.talonA;
    b |= board.talonB;
  } else if (board.deal.endless && board.wasteCount === 0 && board.talon !== 0) {
    // Taking the talon's last card moves no other card out of reach.
    const last = board.deal.talon[highest(board.talon)]!;
    a |= bitA(last);
    b |= bitB(last);
  }
  for (a &= fitsA; a !== 0; a &= a - 1) if (board.lead(lowest(a)) <= 0) return lowest(a) + HOME;
  for (b &= fitsB; b !== 0; b &= b - 1) if (board.lead(IN_B + lowest(b)) <= 0) return IN_B + lowest(b) + HOME;
  return NO_MOVE;
}

function play(board: Board, move: number, record: number[] | null): void {
  board.play(move);
  record?.push(move);
}

export function playForced(board: Board, record: number[] | null): void {
  for (let move = forcedMove(board); move !== NO_MOVE; move = forcedMove(board)) play(board, move, record);
}

/** A turn's place in `Turns.list` holds its move, then these three numbers. */
export const TURN_SIZE = 4;
const SUPPORT_A = 1;
const SUPPORT_B = 2;
const TURN_PROMISE = 3;

/** The turns of every board on the search's path, as one stack. */
export class Turns {
  end = 0;
  private readonly list: number[] = [];
  private readonly supports = new Supports(Infinity);

  /** Adds a board's turns to the stack. */
  push(board: Board): void {
    if (board.hasOpenTalon()) {
      this.pushTable(board, board.talonA, board.talonB);
    } else {
      this.pushTable(board, 0, 0);
      this.pushTalon(board);
    }
  }

  private pushTable(board: Board, spareA: number, spareB: number): void {
    this.supports.use(board, spareA, spareB);
    const uncovered = board.uncovered();
    const placeable = board.placeable();
    const supportable = placeable | ((board.homeA | board.homeB | spareA | spareB) >> 2);
    const fitsA = firstGaps(board.homeA);
    const fitsB = firstGaps(board.homeB);

    let a = firstGaps(board.homeA | spareA) & (board.pinnedA | board.looseA);
    let b = firstGaps(board.homeB | spareB) & (board.pinnedB | board.looseB);
    for (; (a | b) !== 0; a === 0 ? (b &= b - 1) : (a &= a - 1)) {
      const card = firstCard(a, b);
      const pinned = (board.pinnedA & bitA(card)) | (board.pinnedB & bitB(card));
      const promise = pinned ? this.digging(board, card) + PROMISE.digToHome : PROMISE.looseToHome;
      this.add(card + HOME, uncovered, promise + PROMISE.perRankOfLead * board.lead(card));
    }
    // A card that can go home now can come back from there, which covers putting it on a column.
    a = board.pinnedA & supportable & ~(fitsA & uncovered);
    b = board.pinnedB & supportable & ~(fitsB & uncovered);
    for (; (a | b) !== 0; a === 0 ? (b &= b - 1) : (a &= a - 1)) {
      const card = firstCard(a, b);
      this.add(card, placeable, this.digging(board, card));
    }
  }

  private pushTalon(board: Board): void {
    const placeable = board.placeable();
    const supportable = placeable | ((board.homeA | board.homeB) >> 2);
    const fitsA = firstGaps(board.homeA);
    const fitsB = firstGaps(board.homeB);
    const size = countBits(board.talon);
    const { drawCount, talon } = board.deal;
    const wanted = (board.pinnedA | board.pinnedB) << 2;
    for (let rest = board.talon, index = 0; rest !== 0; rest &= rest - 1, index++) {
      const card = talon[lowest(rest)]!;
      const fitsHome = (fitsA & bitA(card)) | (fitsB & bitB(card));
      if (!fitsHome && !(supportable & (1 << card))) continue;
      const comesNextPass = board.recyclesLeft > 0 && (index + 1) % drawCount === 0;
      if (!comesNextPass && !board.comesThisPass(index, size)) continue;
      const passedOver = board.comesThisPass(index, size)
        ? index - board.wasteCount
        : size - board.wasteCount + index;
      const cost = board.deal.endless ? 0 : PROMISE.perCardPassedOver * passedOver;
      const enabling = wanted & (1 << card) ? PROMISE.baseForAPinnedCard : 0;
      if (fitsHome)
        this.append(card + HOME, 0, 0, PROMISE.talonToHome + PROMISE.perRankOfLead * board.lead(card) + cost);
      else this.add(card, placeable, PROMISE.talonToColumn + enabling + cost);
    }
  }

  /** Blurs the promise of the turns from `start` on, so that a new run tries another order. */
  blur(start: number, dice: Dice, amount: number): void {
    for (let at = start; at < this.end; at += TURN_SIZE) this.list[at + TURN_PROMISE]! += dice.roll(amount);
  }

  /** Brings the most promising of the turns from `start` on to that place. */
  promote(start: number): void {
    const { list } = this;
    let best = start;
    for (let at = start + TURN_SIZE; at < this.end; at += TURN_SIZE) {
      if (list[at + TURN_PROMISE]! > list[best + TURN_PROMISE]!) best = at;
    }
    for (let field = 0; best !== start && field < TURN_SIZE; field++) {
      const value = list[start + field]!;
      list[start + field] = list[best + field]!;
      list[best + field] = value;
    }
  }

  /** Plays the turn at a place in the stack, adding its single moves to `record`. */
  play(at: number, board: Board, record: number[] | null): void {
    const move = this.list[at]!;
    for (let a = this.list[at + SUPPORT_A]!, b = this.list[at + SUPPORT_B]!; (a | b) !== 0;) {
      const card = a > b ? highest(a) : IN_B + highest(b);
      a ^= bitA(card);
      b ^= bitB(card);
      play(board, card, record);
    }
    if (move >= HOME) {
      const word = move & IN_B;
      const lower = typesBelow(move - HOME) & (word === 0 ? board.talonA : board.talonB);
      for (let rest = lower; rest !== 0; rest &= rest - 1) play(board, word + lowest(rest) + HOME, record);
    }
    play(board, move, record);
    playForced(board, record);
  }

  private digging(board: Board, card: number): number {
    const depth = board.deal.depth[card]!;
    return PROMISE.dig + (depth === 0 ? PROMISE.emptyingAColumn : PROMISE.perCardBeneath * depth);
  }

  /** Adds a move once if its type is `ready`, or else once for each of its supports. */
  private add(move: number, ready: number, promise: number): void {
    if (ready & (1 << move)) return this.append(move, 0, 0, promise);
    const count = this.supports.find(move);
    for (let index = 0; index < count; index++) {
      const a = this.supports.found[2 * index]!;
      const b = this.supports.found[2 * index + 1]!;
      this.append(move, a, b, promise + PROMISE.perSupport * (countBits(a) + countBits(b)));
    }
  }

  private append(move: number, a: number, b: number, promise: number): void {
    const { list, end } = this;
    list[end] = move;
    list[end + SUPPORT_A] = a;
    list[end + SUPPORT_B] = b;
    list[end + TURN_PROMISE] = promise;
    this.end += TURN_SIZE;
  }
}
