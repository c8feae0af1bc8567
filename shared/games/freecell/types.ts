import type { Card } from "../../cards/card.ts";
import type { Foundations } from "../../cards/piles.ts";
import type { GameTypes } from "../../contract/rules.ts";

export interface FreeCellConfig {
  readonly cellCount: number;
}

export interface FreeCellLevel extends FreeCellConfig {
  /** Bottom first. */
  readonly columns: readonly (readonly Card[])[];
  /** For a board that starts in mid-game: the cards in the cells, and each suit's height on its foundation. */
  readonly cells?: readonly Card[];
  readonly foundations?: Readonly<Record<string, number>>;
}

export interface FreeCellView {
  /** Bottom first. */
  readonly tableau: readonly (readonly Card[])[];
  /** Each is a pile of one card or none. */
  readonly cells: readonly (readonly Card[])[];
  readonly foundations: Foundations;
}

export interface FreeCellPlace {
  readonly zone: "tableau" | "cell" | "foundation";
  readonly col: number;
}

export interface FreeCellMove {
  readonly type: "move";
  readonly from: FreeCellPlace;
  readonly to: FreeCellPlace;
  /** 1 unless given. */
  readonly count?: number;
}

export type FreeCellAction = FreeCellMove | { readonly type: "autoComplete" };

type FreeCellEvent =
  | {
      readonly type: "moved";
      readonly from: FreeCellPlace;
      readonly to: FreeCellPlace;
      readonly count: number;
    }
  | { readonly type: "autoCompleted" };

export interface FreeCell extends GameTypes {
  readonly view: FreeCellView;
  readonly secret: null;
  readonly action: FreeCellAction;
  readonly event: FreeCellEvent;
  readonly config: FreeCellConfig;
  readonly level: FreeCellLevel;
}
