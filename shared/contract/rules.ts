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
