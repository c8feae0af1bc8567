import type { GameTypes } from "fairdeal-client";
import type { Card } from "./card.ts";

export interface Pile {
  /** What actions call it, such as `tableau 3`. */
  readonly id: string;
  /** What players call it, such as `column 4`. */
  readonly name: string;
  /**
   * A `column` is in the lower row and fans downwards; the others are in the top row, or at the
   * sides of a short table. A tap sends
   * a card `home` if it can, and to a `spare` place, such as a free cell, only as a last resort.
   * A `stock` lies face down and shows its count.
   */
  readonly kind: "column" | "home" | "spare" | "stock";
  /** From the left, in card places. It may be fractional. */
  readonly x: number;
  /** Bottom first. */
  readonly cards: readonly Card[];
  /** How many cards can be lifted together from the top. Face-up cards under those in a column are dimmed. */
  readonly liftable: number;
  /** How many of its top cards fan out. */
  readonly fanned?: number;
  /** An outline, in a square of 100 around the origin, for the empty place. */
  readonly mark?: string | undefined;
  /** What to tell a player who presses it in vain, if there is more to say than that nothing can move. */
  readonly refusal?: string | undefined;
  readonly key?: string | undefined;
}

/** How a player asks for an action. */
export type Gesture =
  | { readonly kind: "move"; readonly from: string; readonly to: string; readonly count: number }
  /** With `repeats`, players press it in quick succession, so a double click counts twice. */
  | { readonly kind: "press"; readonly pile: string; readonly text: string; readonly repeats?: boolean }
  /** The button that plays out a game that is as good as won. */
  | { readonly kind: "finish" };

/** All that a card game tells the table. */
export interface CardLayout<T extends GameTypes> {
  /** The height that a game usually needs, in card widths. Longer columns close up. */
  readonly height: number;
  /** In reading order, and the same piles in the same order all game long. */
  piles(view: T["view"]): Pile[];
  gestureOf(action: T["action"], view: T["view"]): Gesture;
}
