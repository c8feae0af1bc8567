import type { KlondikeView } from "../types.ts";
import { DRAW } from "./actions.ts";
import { KINGS, bitA, bitB, firstCard, firstGaps } from "./bits.ts";
import { HOME, NO_MOVE } from "./board.ts";
import type { Board } from "./board.ts";
import type { Dice } from "../../../search/dice.ts";

/** By how many face-down cards the player may misjudge which column is best to dig. */
const DEPTH_BLUR = 5;
/** The chance, in percent, of making a move that has no purpose in sight. */
const WHIM_PERCENT = 50;

/**
 * A simulated player of ordinary skill. It looks only at the face-up cards, the heights of the columns
 * and the top of the waste, remembers nothing, and never takes a card back from a foundation.
 * It puts off moves without a purpose at random. After a pass through the stock without a move it
 * takes whatever it can, and after another it gives up.
 */
export class Player {
  private readonly start: Board;
  private readonly view: KlondikeView;
  private readonly dice: Dice;
  private readonly board: Board;
  private desperate = false;

  constructor(start: Board, view: KlondikeView, dice: Dice) {
    this.start = start;
    this.view = view;
    this.dice = dice;
    this.board = start.clone();
  }

  /** Plays one game from the start, adding its moves to `record`, and tells whether it was won. */
  play(record: number[] | null): boolean {
    const board = this.board.copy(this.start);
    const talon = board.deal.talon.slice();
    let wasteCount = this.view.waste.length;
    let { recyclesLeft } = this.view;
    let moved = wasteCount > 0;
    let tableChanged = true;
    this.desperate = false;
    while (!board.isWon()) {
      let move: number = tableChanged ? this.tableMove() : NO_MOVE;
      if (move === NO_MOVE && wasteCount > 0) {
        move = this.wasteMove(talon[wasteCount - 1]!);
        if (move !== NO_MOVE) talon.splice(--wasteCount, 1);
      }
      tableChanged = move !== NO_MOVE;
      if (tableChanged) {
        board.play(move);
        record?.push(move);
        moved = true;
        this.desperate = false;
      } else if (wasteCount < talon.length) {
        wasteCount = Math.min(talon.length, wasteCount + board.deal.drawCount);
        record?.push(DRAW);
      } else {
        if (this.desperate) return false;
        this.desperate = !moved;
        moved = false;
        tableChanged = true;
        if (wasteCount === 0 || recyclesLeft === 0) continue;
        if (recyclesLeft > 0) recyclesLeft--;
        wasteCount = 0;
        record?.push(DRAW);
      }
    }
    return true;
  }

  private onAWhim(): boolean {
    return this.desperate || this.dice.roll(100) < WHIM_PERCENT;
  }

  private tableMove(): number {
    const { board } = this;
    const uncovered = board.uncovered();
    const placeable = board.placeable();
    const fitsA = firstGaps(board.homeA) & uncovered;
    const fitsB = firstGaps(board.homeB) & uncovered;
    let a = (board.pinnedA & (fitsA | placeable)) | (board.looseA & fitsA);
    let b = (board.pinnedB & (fitsB | placeable)) | (board.looseB & fitsB);
    let best = NO_MOVE;
    let bestAppeal = -1;
    for (; (a | b) !== 0; a === 0 ? (b &= b - 1) : (a &= a - 1)) {
      const card = firstCard(a, b);
      const fitsHome = ((fitsA & bitA(card)) | (fitsB & bitB(card))) !== 0;
      if (fitsHome && board.lead(card) <= 0) return card + HOME;
      const pinned = ((board.pinnedA & bitA(card)) | (board.pinnedB & bitB(card))) !== 0;
      const depth = pinned ? board.deal.depth[card]! : 0;
      const hasPurpose = depth > 0 || (pinned && ((board.pinnedA | board.pinnedB) & KINGS) !== 0);
      if (!hasPurpose && !this.onAWhim()) continue;
      const appeal = depth + this.dice.roll(DEPTH_BLUR);
      if (appeal <= bestAppeal) continue;
      best = fitsHome ? card + HOME : card;
      bestAppeal = appeal;
    }
    return best;
  }

  private wasteMove(card: number): number {
    const { board } = this;
    const fitsHome = ((firstGaps(board.homeA) & bitA(card)) | (firstGaps(board.homeB) & bitB(card))) !== 0;
    if (fitsHome && board.lead(card) <= 0) return card + HOME;
    const fitsColumn = (board.placeable() & (1 << card)) !== 0;
    if (fitsColumn && ((board.pinnedA | board.pinnedB) << 2) & (1 << card)) return card;
    if (!(fitsHome || fitsColumn) || !this.onAWhim()) return NO_MOVE;
    return fitsHome ? card + HOME : card;
  }
}
