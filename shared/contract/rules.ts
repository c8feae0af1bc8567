import type { Random } from "./random.ts";

/** The types that one game brings. Views, actions, events, configs and levels are plain JSON. */
export interface GameTypes {
  readonly view: object;
  /** The withheld pieces. */
  readonly secret: unknown;
  readonly action: { readonly type: string };
  readonly event: { readonly type: string };
  readonly config: unknown;
  readonly level: unknown;
}

/**
 * A view plus what is withheld from it. A client has no secret, so there a revealed piece stays
 * null until the server names it.
 */
export type Position<T extends GameTypes = GameTypes> = T["view"] & { readonly secret: T["secret"] | null };

export interface Refusal {
  readonly ok: false;
  /** Stable and namespaced, such as `move.tube_full`. */
  readonly code: string;
}

export interface Step<T extends GameTypes = GameTypes> {
  readonly ok: true;
  readonly position: Position<T>;
  readonly events: readonly T["event"][];
  /** Whether the player saw a piece for the first time. Ranked play cannot undo such a step. */
  readonly revealed: boolean;
}

export interface Outcome {
  readonly outcome: "won" | "lost";
  readonly reason: string;
}

/**
 * How a field travels. `whole` is sent again whenever it changes. `byId` is for a long list of
 * objects in code-unit order of their string `id`, of which only the changed ones are sent.
 */
export type FieldKind = "whole" | "byId";

/**
 * A help that a player spends. The session keeps the count, and closes undo behind it. Of `apply` and
 * `draw` a game gives one. Neither mutates, and both keep the identity of unchanged fields.
 */
export interface Booster<T extends GameTypes = GameTypes> {
  /** Whether it could do any good here. If not, it is refused unspent. */
  helps?(view: T["view"]): boolean;
  /** What the player may use it on, such as columns. */
  targets?(view: T["view"]): number[];
  /** The reason of a loss that it gets the player out of. No other booster can be used in a lost position. */
  readonly rescues?: string;
  /** Whether that loss waits for it, in a session that has one left. */
  readonly keepsOpen?: boolean;
  /** An effect that clients predict. */
  apply?(position: Position<T>, target: number): Step<T>;
  /** An effect that draws on the session's secret seed. The rules that a client has may leave it out. */
  draw?(position: Position<T>, random: Random, target: number): Step<T>;
}

/** The pure rules of play, which the server and the SDK both run. */
export interface Rules<T extends GameTypes = GameTypes> {
  readonly name: string;
  /** The allow-list: only these fields of a position ever leave the server. */
  readonly fields: Readonly<Record<string, FieldKind>>;
  /**
   * Never throws on an action that fits the schema and never mutates. Legality is decided without
   * reading `secret`. Unchanged fields keep their identity, which is how changes are found.
   */
  reduce(position: Position<T>, action: T["action"]): Step<T> | Refusal;
  legalActions(view: T["view"]): T["action"][];
  /** Null while play goes on. Called after every action, so it is cheap. */
  outcome(view: T["view"]): Outcome | null;
  /** By name. Every timed game also has `extraTime`. */
  readonly boosters?: Readonly<Record<string, Booster<T>>>;
}

/** The allow-list of a view. `satisfies ViewFields<V>` keeps a game's list complete. */
export type ViewFields<View> = { readonly [Field in keyof View]-?: FieldKind };

export function refuse(code: string): Refusal {
  return { ok: false, code };
}

export function viewOf<T extends GameTypes>(rules: Rules<T>, position: Position<T>): T["view"] {
  const view: Record<string, unknown> = {};
  for (const field in rules.fields) view[field] = Reflect.get(position, field);
  return view;
}

/** A position that knows no more than the view does. */
export function withoutSecret<T extends GameTypes>(view: T["view"]): Position<T> {
  return { ...view, secret: null };
}
