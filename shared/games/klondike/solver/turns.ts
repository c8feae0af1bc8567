// The search moves in *turns*: a move, the supports that it needs, and the forced moves that follow.
//
// This loses no win. Laying a card from a foundation or an open talon on a column can always wait until
// a move needs it, and so can sending a card of an open talon home. Sending a loose card home can be
// forced, because a later turn can take it back as a support.
import { countBits, highest, lowest } from "../../../search/bits.ts";
import type { Dice } from "../../../search/dice.ts";
import { MINOR, majorBit, minorBit, firstCard, firstGaps, typesBelow } from "./bits.ts";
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
  const fitsMajors = firstGaps(board.homeMajors);
  const fitsMinors = firstGaps(board.homeMinors);
  const looseMajors = fitsMajors & uncovered & board.looseMajors;
  const looseMinors = fitsMinors & uncovered & board.looseMinors;
  if ((looseMajors | looseMinors) !== 0) return firstCard(looseMajors, looseMinors) + HOME;
  let majors = uncovered & board.pinnedMajors;
  let minors = uncovered & board.pinnedMinors;
  if (board.hasOpenTalon()) {
    majors |= board.talonMajors;
    minors |= board.talonMinors;
  } else if (board.deal.endless && board.wasteCount === 0 && board.talon !== 0) {
    // Taking the talon's last card moves no other card out of reach.
    const last = board.deal.talon[highest(board.talon)]!;
    majors |= majorBit(last);
    minors |= minorBit(last);
  } else if (board.deal.drawCount === 1) {
    // Taking the top of the waste, or the next card of the stock, buries nothing.
    const stock = board.stock();
    for (const places of [board.talon ^ stock, stock & (0 - stock)]) {
      if (places === 0) continue;
      majors |= majorBit(board.deal.talon[highest(places)]!);
      minors |= minorBit(board.deal.talon[highest(places)]!);
    }
  }
  for (majors &= fitsMajors; majors !== 0; majors &= majors - 1)
    if (board.lead(lowest(majors)) <= 0) return lowest(majors) + HOME;
  for (minors &= fitsMinors; minors !== 0; minors &= minors - 1)
    if (board.lead(MINOR + lowest(minors)) <= 0) return MINOR + lowest(minors) + HOME;
  return NO_MOVE;
}

/**
 * In draw one, the cards that are passed over on the way to the first that is safe to send home in this pass.
 * Nothing is gained by drawing past it.
 */
function drawsToSafeCard(board: Board): number {
  let nearest = Infinity;
  let majors = firstGaps(board.homeMajors) & board.talonMajors;
  let minors = firstGaps(board.homeMinors) & board.talonMinors;
  for (; (majors | minors) !== 0; majors === 0 ? (minors &= minors - 1) : (majors &= majors - 1)) {
    const card = firstCard(majors, minors);
    const passedOver = board.placeInTalon(card) - board.wasteCount;
    if (passedOver >= -1 && passedOver < nearest && board.lead(card) <= 0) nearest = passedOver;
  }
  return nearest;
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
const SUPPORT_MAJORS = 1;
const SUPPORT_MINORS = 2;
const TURN_PROMISE = 3;

/** The turns of every board on the search's path, as one stack. */
export class Turns {
  end = 0;
  private readonly list: number[] = [];
  private readonly supports = new Supports(Infinity);

  /** Adds a board's turns to the stack. */
  push(board: Board): void {
    if (board.hasOpenTalon()) {
      this.pushTable(board, board.talonMajors, board.talonMinors);
    } else {
      this.pushTable(board, 0, 0);
      this.pushTalon(board);
    }
  }

  private pushTable(board: Board, spareMajors: number, spareMinors: number): void {
    this.supports.use(board, spareMajors, spareMinors);
    const uncovered = board.uncovered();
    const placeable = board.placeable();
    const supportable = placeable | ((board.homeMajors | board.homeMinors | spareMajors | spareMinors) >> 2);
    const fitsMajors = firstGaps(board.homeMajors);
    const fitsMinors = firstGaps(board.homeMinors);

    let majors = firstGaps(board.homeMajors | spareMajors) & (board.pinnedMajors | board.looseMajors);
    let minors = firstGaps(board.homeMinors | spareMinors) & (board.pinnedMinors | board.looseMinors);
    for (; (majors | minors) !== 0; majors === 0 ? (minors &= minors - 1) : (majors &= majors - 1)) {
      const card = firstCard(majors, minors);
      const pinned = (board.pinnedMajors & majorBit(card)) | (board.pinnedMinors & minorBit(card));
      const promise = pinned ? this.digging(board, card) + PROMISE.digToHome : PROMISE.looseToHome;
      this.add(card + HOME, uncovered, promise + PROMISE.perRankOfLead * board.lead(card));
    }
    // A card that can go home now can come back from there, which covers putting it on a column.
    majors = board.pinnedMajors & supportable & ~(fitsMajors & uncovered);
    minors = board.pinnedMinors & supportable & ~(fitsMinors & uncovered);
    for (; (majors | minors) !== 0; majors === 0 ? (minors &= minors - 1) : (majors &= majors - 1)) {
      const card = firstCard(majors, minors);
      this.add(card, placeable, this.digging(board, card));
    }
  }

  private pushTalon(board: Board): void {
    const reach = board.deal.drawCount === 1 ? drawsToSafeCard(board) : Infinity;
    const placeable = board.placeable();
    const supportable = placeable | ((board.homeMajors | board.homeMinors) >> 2);
    const fitsMajors = firstGaps(board.homeMajors);
    const fitsMinors = firstGaps(board.homeMinors);
    const size = countBits(board.talon);
    const { drawCount, talon } = board.deal;
    const wanted = (board.pinnedMajors | board.pinnedMinors) << 2;
    for (let rest = board.talon, index = 0; rest !== 0; rest &= rest - 1, index++) {
      const card = talon[lowest(rest)]!;
      const fitsHome = (fitsMajors & majorBit(card)) | (fitsMinors & minorBit(card));
      if (!fitsHome && !(supportable & (1 << card))) continue;
      const comesNextPass = board.recyclesLeft > 0 && (index + 1) % drawCount === 0;
      if (!comesNextPass && !board.comesThisPass(index, size)) continue;
      const passedOver = board.comesThisPass(index, size)
        ? index - board.wasteCount
        : size - board.wasteCount + index;
      if (passedOver > reach) continue;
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
    for (
      let majors = this.list[at + SUPPORT_MAJORS]!, minors = this.list[at + SUPPORT_MINORS]!;
      (majors | minors) !== 0;
    ) {
      const card = majors > minors ? highest(majors) : MINOR + highest(minors);
      majors ^= majorBit(card);
      minors ^= minorBit(card);
      play(board, card, record);
    }
    if (move >= HOME) {
      const word = move & MINOR;
      const lower = typesBelow(move - HOME) & (word === 0 ? board.talonMajors : board.talonMinors);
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
      const majors = this.supports.found[2 * index]!;
      const minors = this.supports.found[2 * index + 1]!;
      this.append(
        move,
        majors,
        minors,
        promise + PROMISE.perSupport * (countBits(majors) + countBits(minors)),
      );
    }
  }

  private append(move: number, majors: number, minors: number, promise: number): void {
    const { list, end } = this;
    list[end] = move;
    list[end + SUPPORT_MAJORS] = majors;
    list[end + SUPPORT_MINORS] = minors;
    list[end + TURN_PROMISE] = promise;
    this.end += TURN_SIZE;
  }
}
