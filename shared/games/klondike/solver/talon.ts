import type { KlondikeView } from "../types.ts";
import { DRAW } from "./actions.ts";
import { NO_CARD, has } from "./bits.ts";

/** The stock and the waste, as a player goes through them one draw at a time. */
export class Talon {
  private readonly dealt: readonly number[];
  private readonly view: KlondikeView;
  private readonly drawCount: number;
  /** The waste, then a gap for the cards that have left it, then the stock. */
  private readonly cards: number[];
  private wasteEnd = 0;
  private stockStart = 0;
  private stockEnd = 0;
  private recyclesLeft = 0;

  constructor(dealt: readonly number[], view: KlondikeView) {
    this.dealt = dealt;
    this.view = view;
    this.drawCount = view.drawCount;
    this.cards = dealt.slice();
  }

  reset(): void {
    const { cards, dealt, view } = this;
    for (let at = 0; at < dealt.length; at++) cards[at] = dealt[at]!;
    this.wasteEnd = this.stockStart = view.waste.length;
    this.stockEnd = dealt.length;
    this.recyclesLeft = view.recyclesLeft;
  }

  isEmpty(): boolean {
    return this.wasteEnd === 0 && this.stockStart === this.stockEnd;
  }

  /** Draws until a card of the set is on top of the waste, and takes it. `NO_CARD` if the stock runs out first. */
  takeFirst(a: number, b: number, record: number[] | null): number {
    const { cards, stockEnd, drawCount } = this;
    let { wasteEnd, stockStart } = this;
    let found = wasteEnd > 0 && has(a, b, cards[wasteEnd - 1]!) === 1;
    while (!found && stockStart < stockEnd) {
      let top = (cards[wasteEnd++] = cards[stockStart++]!);
      for (let left = drawCount; left > 1 && stockStart < stockEnd; left--) {
        top = cards[wasteEnd++] = cards[stockStart++]!;
      }
      record?.push(DRAW);
      found = has(a, b, top) === 1;
    }
    const card = found ? cards[--wasteEnd]! : NO_CARD;
    this.wasteEnd = wasteEnd;
    this.stockStart = stockStart;
    return card;
  }

  /** Turns the waste over, if there is one and the rules allow it. */
  recycle(record: number[] | null): void {
    if (this.wasteEnd === 0 || this.recyclesLeft === 0) return;
    if (this.recyclesLeft > 0) this.recyclesLeft--;
    this.stockEnd = this.wasteEnd;
    this.wasteEnd = this.stockStart = 0;
    record?.push(DRAW);
  }
}
