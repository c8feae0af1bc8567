import type { GameName, GameTypes, Rules, SessionEvent } from "fairdeal-client";
import type { JSX } from "preact";
import type { IconName } from "../design/icon.tsx";
import type { Size } from "./stage/geometry.ts";

export interface TableProps<T extends GameTypes = GameTypes> {
  view: T["view"];
  /** The game's own actions that the rules accept now. */
  legal: readonly T["action"][];
  /** Null makes the table read-only. */
  act: ((action: T["action"]) => void) | null;
  /** Those of the latest action: a new array for each action, and the same array until the next. */
  events: readonly SessionEvent<T>[];
  hint?: T["action"] | null | undefined;
  /** Told why an input moved nothing, and null once that no longer needs saying. */
  onRefusal?: ((reason: string | null) => void) | undefined;
}

/** All that the site knows of one game. */
export interface GameEntry<T extends GameTypes = GameTypes> {
  readonly name: GameName;
  readonly title: string;
  readonly tagline: string;
  /** A CSS background, for the table and the cover. */
  readonly backdrop: string;
  /** How to play, in a few sentences. */
  readonly rules: readonly string[];
  /** Keys besides those that every table has, each with what it does. */
  readonly keys: readonly (readonly [keys: string, effect: string])[];
  /** For a game whose deals players know by number: the highest, and the level that stands for one. */
  readonly numberedDeals?: { readonly last: number; level(number: number): object };
  /** How its boosters look. `target` is what one is used on, such as "Column". */
  readonly boosters?: Readonly<Record<string, { readonly icon: IconName; readonly target?: string }>>;
  /** Marks a studio's own game. The site has its rules only if its table's module brings them. */
  readonly own?: { readonly game: Rules | undefined };
  /** A picture that fills its parent. */
  Cover(this: void): JSX.Element;
  /** Render it through `GameTable`, which measures the room that it has. */
  Table(this: void, props: TableProps<T> & { size: Size }): JSX.Element;
  /** A legal action as an instruction, such as "Move the red ball from tube 1 to tube 4". */
  describe(action: T["action"], view: T["view"]): string;
  /** The legal action that plays out a game that is as good as won. */
  finishOf?(legal: readonly T["action"][], view: T["view"]): T["action"] | undefined;
  /** Whether legal moves remain, but lead nowhere. */
  isStuck?(view: T["view"]): boolean;
}
