import type { Dice } from "../../../search/dice.ts";
import type { KlondikeView } from "../types.ts";
import {
  KINGS,
  NO_CARD,
  allIfAny,
  bitA,
  bitB,
  firstCard,
  firstGaps,
  has,
  outnumbers,
  safeCards,
} from "./bits.ts";
import { HOME } from "./board.ts";
import type { Board } from "./board.ts";
import { Talon } from "./talon.ts";

/** By how many face-down cards the player may misjudge which column is best to dig. */
const DEPTH_BLUR = 5;
const EVERY_CARD = -1;

/**
 * A simulated player of ordinary skill. It looks only at the face-up cards, the heights of the columns
 * and the top of the waste, remembers nothing, and never takes a card back from a foundation.
 * It makes a move that has no purpose in sight on the toss of a coin. After a pass through the stock
 * without a move it takes whatever it can, and after another it gives up.
 */
export class Player {
  private readonly start: Board;
  private readonly talon: Talon;
  private readonly dice: Dice;
  private readonly startsMidPass: boolean;

  constructor(start: Board, view: KlondikeView, dice: Dice) {
    this.start = start;
    this.talon = new Talon(start.deal.talon, view);
    this.dice = dice;
    this.startsMidPass = view.waste.length > 0;
  }

  /**
   * Plays one game from the start, adding its moves to `record`, and tells whether it got as far as
   * auto-complete. A ranked deal costs hundreds of games, so this keeps a `Board`'s sets in variables.
   */
  play(record: number[] | null): boolean {
    const { start, talon, dice } = this;
    const { beneath, weight, coveringA, coveringB } = start.deal;
    let { pinnedA, pinnedB, looseA, looseB, homeA, homeB, emptyColumns } = start;
    let fitsA = firstGaps(homeA);
    let fitsB = firstGaps(homeB);
    let safeA = fitsA & safeCards(homeA, homeB);
    let safeB = fitsB & safeCards(homeB, homeA);
    let moved = this.startsMidPass;
    /** The cards that the player takes without a toss: none, or all after a pass without a move. */
    let desperate = 0;
    talon.reset();
    while (
      ((pinnedA & coveringA) | (pinnedB & coveringB)) !== 0 ||
      !(start.hasOpenTalon() || talon.isEmpty())
    ) {
      const uncovered = outnumbers(looseA | pinnedA, looseB | pinnedB, looseA << 2, looseB << 2);
      const placeable = (uncovered >> 2) | (KINGS & allIfAny(emptyColumns));
      // A toss for each card. No card comes up twice before the next move or recycling.
      const whimA = dice.tosses() | desperate;
      const whimB = dice.tosses() | desperate;
      // In the columns, a safe card goes home first. Turning up a card is a purpose, and so is room for a King.
      let goesHomeA = fitsA & uncovered;
      let goesHomeB = fitsB & uncovered;
      const sureA = safeA & uncovered & (pinnedA | looseA);
      const sureB = safeB & uncovered & (pinnedB | looseB);
      const kingWaits = allIfAny((pinnedA | pinnedB) & KINGS);
      // The cards to choose from, and later the one that is chosen.
      let a =
        (pinnedA & (goesHomeA | placeable) & (coveringA | kingWaits | whimA)) | (looseA & goesHomeA & whimA);
      let b =
        (pinnedB & (goesHomeB | placeable) & (coveringB | kingWaits | whimB)) | (looseB & goesHomeB & whimB);
      let card: number;
      if ((a | b | sureA | sureB) !== 0) {
        const unsure = ~allIfAny(sureA | sureB);
        a = (a & unsure) | sureA;
        b = (b & unsure) | sureB;
        const several = ((a | b) & ((a | b) - 1)) | (a & b);
        card = (several & unsure) !== 0 ? this.deepest(a, b, pinnedA, pinnedB) : firstCard(a, b);
        a = bitA(card);
        b = bitB(card);
        if (((pinnedA & a) | (pinnedB & b)) === 0) {
          looseA ^= a;
          looseB ^= b;
          if ((a | b) & KINGS) emptyColumns++;
        } else {
          pinnedA ^= a;
          pinnedB ^= b;
          // As in `Board.turnUp`, a King that lies on the table itself is loose.
          const turned = beneath[card]!;
          if (turned === NO_CARD) emptyColumns++;
          else if (weight[turned] === 0) {
            looseA |= bitA(turned);
            looseB |= bitB(turned);
          } else {
            pinnedA |= bitA(turned);
            pinnedB |= bitB(turned);
          }
        }
      } else {
        // A card of the waste has a purpose if it is safe to send home, or if a pinned card could lie on it.
        const bases = placeable & ((pinnedA | pinnedB) << 2);
        goesHomeA = safeA | (fitsA & ~bases);
        goesHomeB = safeB | (fitsB & ~bases);
        a = safeA | bases | ((fitsA | placeable) & whimA);
        b = safeB | bases | ((fitsB | placeable) & whimB);
        card = talon.takeFirst(a, b, record);
        if (card === NO_CARD) {
          if (desperate) return false;
          if (!moved) desperate = EVERY_CARD;
          moved = false;
          talon.recycle(record);
          continue;
        }
        a = bitA(card);
        b = bitB(card);
      }
      if (((a & goesHomeA) | (b & goesHomeB)) !== 0) {
        homeA |= a;
        homeB |= b;
        fitsA = firstGaps(homeA);
        fitsB = firstGaps(homeB);
        safeA = fitsA & safeCards(homeA, homeB);
        safeB = fitsB & safeCards(homeB, homeA);
        record?.push(card + HOME);
      } else {
        looseA |= a;
        looseB |= b;
        emptyColumns -= allIfAny((a | b) & KINGS) & 1;
        record?.push(card);
      }
      moved = true;
      desperate = 0;
    }
    return true;
  }

  /** The card of a set that seems to lie on the most face-down cards. */
  private deepest(a: number, b: number, pinnedA: number, pinnedB: number): number {
    const { depth } = this.start.deal;
    let best = NO_CARD;
    let bestAppeal = -1;
    for (; (a | b) !== 0; a === 0 ? (b &= b - 1) : (a &= a - 1)) {
      const card = firstCard(a, b);
      const appeal = depth[card]! * has(pinnedA, pinnedB, card) + this.dice.roll(DEPTH_BLUR);
      if (appeal <= bestAppeal) continue;
      best = card;
      bestAppeal = appeal;
    }
    return best;
  }
}
