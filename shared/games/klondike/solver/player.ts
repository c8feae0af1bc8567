import { highest, lowest } from "../../../search/bits.ts";
import type { Dice } from "../../../search/dice.ts";
import { UNLIMITED } from "../legality.ts";
import type { KlondikeView } from "../types.ts";
import { DRAW } from "./actions.ts";
import * as bits from "./bits.ts";
import { HOME, NO_MOVE } from "./board.ts";
import type { Board } from "./board.ts";

// Bound once: V8 looks an imported name up at every use, but folds a constant of the module's own.
const { KINGS, NO_CARD, allIfAny, firstCard, firstGaps, has, safeCards } = bits;

/** By how many face-down cards the player may misjudge which column is best to dig. */
const DEPTH_BLUR = 5;
const EVERY_CARD = -1;

/**
 * A simulated player of ordinary skill. It looks only at the face-up cards, the heights of the columns
 * and the top of the waste, remembers nothing, and never takes a card back from a foundation.
 * It makes a move that has no purpose in sight on the toss of a coin, or with limited passes on any of three tosses.
 * After a pass through the stock without a move it takes whatever it can, and after another it gives up.
 */
export class Player {
  private readonly start: Board;
  private readonly view: KlondikeView;
  private readonly dice: Dice;
  private readonly board: Board;
  /** The places in `Deal.talon` that have not been drawn in this pass. */
  private stock = 0;
  /** The next card of each foundation, and those of them that no column can need. */
  private fitsMajors = 0;
  private fitsMinors = 0;
  private safeMajors = 0;
  private safeMinors = 0;

  constructor(start: Board, view: KlondikeView, dice: Dice) {
    this.start = start;
    this.view = view;
    this.dice = dice;
    this.board = start.clone();
  }

  /** Plays one game from the start, adding its moves to `record`, and tells whether it got as far as auto-complete. */
  play(record: number[] | null): boolean {
    const { view, dice } = this;
    const board = this.board.copy(this.start);
    let { recyclesLeft } = view;
    let moved = view.waste.length > 0;
    /** The cards that the player takes without a toss: none, or all after a pass without a move. */
    let desperate = 0;
    this.stock = board.talon & (-1 << view.waste.length);
    this.lookAtFoundations();
    while (!board.canAutoComplete()) {
      // A toss for each card. No card comes up twice before the next move or recycling.
      let whimMajors = dice.tosses() | desperate;
      let whimMinors = dice.tosses() | desperate;
      if (!board.deal.endless) {
        whimMajors |= dice.tosses() | dice.tosses();
        whimMinors |= dice.tosses() | dice.tosses();
      }
      const uncovered = board.uncovered();
      const placeable = board.placeable(uncovered);
      let move = this.columnMove(uncovered, placeable, whimMajors, whimMinors);
      if (move === NO_MOVE) {
        move = this.wasteMove(placeable, whimMajors, whimMinors, record);
        if (move !== NO_MOVE) board.liftFromTalon(move & (HOME - 1));
      } else {
        board.liftFromColumn(move & (HOME - 1));
      }
      if (move !== NO_MOVE) {
        board.land(move);
        record?.push(move);
        if (move >= HOME) this.lookAtFoundations();
        moved = true;
        desperate = 0;
        continue;
      }
      if (desperate) return false;
      if (!moved) desperate = EVERY_CARD;
      moved = false;
      if (board.talon === 0 || recyclesLeft === 0) continue;
      if (recyclesLeft !== UNLIMITED) recyclesLeft--;
      this.stock = board.talon;
      record?.push(DRAW);
    }
    return true;
  }

  private lookAtFoundations(): void {
    const { homeMajors, homeMinors } = this.board;
    this.fitsMajors = firstGaps(homeMajors);
    this.fitsMinors = firstGaps(homeMinors);
    this.safeMajors = this.fitsMajors & safeCards(homeMajors, homeMinors);
    this.safeMinors = this.fitsMinors & safeCards(homeMinors, homeMajors);
  }

  /** A safe card goes home first. Turning up a card is a purpose, and so is room for a King. */
  private columnMove(uncovered: number, placeable: number, whimMajors: number, whimMinors: number): number {
    const { pinnedMajors, pinnedMinors, looseMajors, looseMinors, deal } = this.board;
    const sureMajors = this.safeMajors & uncovered & (pinnedMajors | looseMajors);
    const sureMinors = this.safeMinors & uncovered & (pinnedMinors | looseMinors);
    if ((sureMajors | sureMinors) !== 0) return firstCard(sureMajors, sureMinors) + HOME;
    const goesHomeMajors = this.fitsMajors & uncovered;
    const goesHomeMinors = this.fitsMinors & uncovered;
    const kingWaits = allIfAny((pinnedMajors | pinnedMinors) & KINGS);
    const majors =
      (pinnedMajors & (goesHomeMajors | placeable) & (deal.coveringMajors | kingWaits | whimMajors)) |
      (looseMajors & goesHomeMajors & whimMajors);
    const minors =
      (pinnedMinors & (goesHomeMinors | placeable) & (deal.coveringMinors | kingWaits | whimMinors)) |
      (looseMinors & goesHomeMinors & whimMinors);
    const types = majors | minors;
    if (types === 0) return NO_MOVE;
    const areSeveral = ((types & (types - 1)) | (majors & minors)) !== 0;
    const card = areSeveral ? this.deepest(majors, minors) : firstCard(majors, minors);
    return card + HOME * has(goesHomeMajors, goesHomeMinors, card);
  }

  /** A card of the waste has a purpose if it is safe to send home, or if a pinned card could lie on it. */
  private wasteMove(
    placeable: number,
    whimMajors: number,
    whimMinors: number,
    record: number[] | null,
  ): number {
    const { board, fitsMajors, fitsMinors, safeMajors, safeMinors } = this;
    const bases = placeable & ((board.pinnedMajors | board.pinnedMinors) << 2);
    const card = this.drawTo(
      safeMajors | bases | ((fitsMajors | placeable) & whimMajors),
      safeMinors | bases | ((fitsMinors | placeable) & whimMinors),
      record,
    );
    if (card === NO_CARD) return NO_MOVE;
    return card + HOME * has(safeMajors | (fitsMajors & ~bases), safeMinors | (fitsMinors & ~bases), card);
  }

  /** Draws until a card of the set is on top of the waste. `NO_CARD` if the stock runs out first. */
  private drawTo(majors: number, minors: number, record: number[] | null): number {
    const { board } = this;
    const { talon, drawCount } = board.deal;
    // Unless its draws are recorded, a pass that will find nothing need not be played out.
    if (record === null && ((majors & board.talonMajors) | (minors & board.talonMinors)) === 0) {
      this.stock = 0;
      return NO_CARD;
    }
    let { stock } = this;
    const waste = board.talon & ~stock;
    let top = waste === 0 ? NO_CARD : talon[highest(waste)]!;
    let found = waste !== 0 && has(majors, minors, top) === 1;
    while (!found && stock !== 0) {
      let drawn = stock;
      stock &= stock - 1;
      for (let left = drawCount; left > 1 && stock !== 0; left--) {
        drawn = stock;
        stock &= stock - 1;
      }
      record?.push(DRAW);
      top = talon[lowest(drawn)]!;
      found = has(majors, minors, top) === 1;
    }
    this.stock = stock;
    return found ? top : NO_CARD;
  }

  /** The card of a set that seems to lie on the most face-down cards. */
  private deepest(majors: number, minors: number): number {
    const { pinnedMajors, pinnedMinors, deal } = this.board;
    let best = NO_CARD;
    let bestAppeal = -1;
    for (; (majors | minors) !== 0; majors === 0 ? (minors &= minors - 1) : (majors &= majors - 1)) {
      const card = firstCard(majors, minors);
      const appeal = deal.depth[card]! * has(pinnedMajors, pinnedMinors, card) + this.dice.roll(DEPTH_BLUR);
      if (appeal <= bestAppeal) continue;
      best = card;
      bestAppeal = appeal;
    }
    return best;
  }
}
