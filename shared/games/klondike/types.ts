import type { Card } from "../../cards/card.ts";
import type { Foundations, Pile } from "../../cards/piles.ts";
import type { GameTypes } from "../../contract/rules.ts";

export interface KlondikeConfig {
  readonly drawCount: 1 | 3;
  /** How often the waste may become the stock again, or -1 for no limit. */
  readonly stockRecycleLimit: number;
}

export interface KlondikeLevel extends KlondikeConfig {
  /** Bottom first. Only the top card of a column starts face up. */
  readonly tableau: readonly (readonly Card[])[];
  /** First drawn first. */
  readonly stock: readonly Card[];
}

export interface KlondikeView {
  /** Null is a face-down card. In a prediction, a null on top is face up but not yet named. */
  readonly tableau: readonly Pile[];
  /** The last card is the playable one. It holds nulls only in a prediction. */
  readonly waste: Pile;
  readonly foundations: Foundations;
  readonly stockCount: number;
  readonly drawCount: 1 | 3;
  /** -1 for no limit. */
  readonly recyclesLeft: number;
  /** Whether the waste has been recycled, after which a draw shows nothing new. */
  readonly stockSeen: boolean;
  /** The card that the last action turned up in a column. */
  readonly lastFlipped: Card | null;
  /** Whether no column has a face-down card. */
  readonly allFaceUp: boolean;
  /** The face-down cards that the `reveal` booster has shown. A card is null only in a prediction. */
  readonly peeked: readonly { readonly col: number; readonly row: number; readonly card: Card | null }[];
}

/** The view says how much of each pile is left, so neither a draw nor a flip has to copy this. */
export interface KlondikeSecret {
  /** Each column's cards as dealt: a null in the view is the card at the same place here. */
  readonly tableau: readonly (readonly Card[])[];
  /** The stock as this pass began, first drawn first. Its last `stockCount` cards remain. */
  readonly stock: readonly Card[];
}

export type KlondikePlace =
  | { readonly zone: "tableau" | "foundation"; readonly col: number }
  | { readonly zone: "waste"; readonly col?: number };

export interface KlondikeMove {
  readonly type: "move";
  readonly from: KlondikePlace;
  readonly to: KlondikePlace;
  /** 1 unless given. */
  readonly count?: number;
}

export type KlondikeAction = { readonly type: "draw" } | KlondikeMove | { readonly type: "autoComplete" };

export type KlondikeEvent =
  | { readonly type: "drawn"; readonly count: number }
  | { readonly type: "recycled" }
  | {
      readonly type: "moved";
      readonly from: KlondikePlace;
      readonly to: KlondikePlace;
      readonly count: number;
    }
  | { readonly type: "flipped"; readonly col: number }
  | { readonly type: "peeked"; readonly col: number; readonly row: number }
  | { readonly type: "autoCompleted" };

export interface Klondike extends GameTypes {
  readonly view: KlondikeView;
  readonly secret: KlondikeSecret;
  readonly action: KlondikeAction;
  readonly event: KlondikeEvent;
  readonly config: KlondikeConfig;
  readonly level: KlondikeLevel;
}
