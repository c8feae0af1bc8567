import type { Card } from "../../cards/card.ts";
import type { SplitColumn } from "../../cards/notation.ts";
import type { Pile } from "../../cards/piles.ts";
import type { GameTypes } from "../../contract/rules.ts";

/** What the cards of a run have in common. */
export type Stacking = "suit" | "colour";

export interface SpiderConfig {
  readonly suits: 1 | 2 | 4;
  readonly columns: 8 | 10;
  readonly stacking: Stacking;
}

export interface SpiderLevel {
  readonly tableau: readonly SplitColumn[];
  /** The stock, as the rows that are dealt from it: first row first, each from the left. */
  readonly deals: readonly (readonly Card[])[];
  readonly stacking: Stacking;
}

export interface SpiderView {
  /** Null is a face-down card. In a prediction, a card just dealt or turned up is null too. */
  readonly tableau: readonly Pile[];
  /** The completed runs, each from its Ace up. */
  readonly foundations: readonly (readonly Card[])[];
  readonly stockCount: number;
  readonly stacking: Stacking;
  /** How many cards of the columns were face down at the start. */
  readonly dealtFaceDown: number;
}

/** The view says how much of each pile is left, so this never changes. */
interface SpiderSecret {
  /** Each column's face-down cards as dealt: a null in the view is the card at the same place here. */
  readonly tableau: readonly (readonly Card[])[];
  /** First dealt first. Its last `stockCount` cards remain. */
  readonly stock: readonly Card[];
}

export interface SpiderMove {
  readonly type: "move";
  readonly from: number;
  readonly to: number;
  /** 1 unless given. */
  readonly count?: number;
}

export type SpiderAction = SpiderMove | { readonly type: "deal" };

export type SpiderEvent =
  | { readonly type: "dealt" }
  | { readonly type: "moved"; readonly from: number; readonly to: number; readonly count: number }
  | { readonly type: "flipped" | "completed"; readonly col: number };

export interface Spider extends GameTypes {
  readonly view: SpiderView;
  readonly secret: SpiderSecret;
  readonly action: SpiderAction;
  readonly event: SpiderEvent;
  readonly config: SpiderConfig;
  readonly level: SpiderLevel;
}
