import type { Game } from "../contract/game.ts";
import type { GameTypes, Outcome, Position, Step } from "../contract/rules.ts";
import type { Dice } from "../search/dice.ts";

type Action = GameTypes["action"];

/** A position that a search has come to. */
export interface Node {
  readonly position: Position;
  readonly progress: number;
  readonly outcome: Outcome["outcome"] | null;
  /** Whether the action that led here showed a piece for the first time. */
  readonly revealed: boolean;
  readonly came: { readonly from: Node; readonly by: Action } | null;
}

export type KeyOf = (position: Position) => string;

/** Positions whose progress differs by less than one part in this many count as equally good. */
const PROGRESS_LEVELS = 256;
/** Going on only from the best positions can spend a whole search behind one early mistake. */
const DETOUR_EVERY = 4;

export function lineTo(end: Node): Action[] {
  const line: Action[] = [];
  for (let { came } = end; came !== null; { came } = came.from) line.push(came.by);
  return line.reverse();
}

/** The view's fields that seem to count moves, since every legal action adds one. They hide that a move goes in a circle. */
export function countersOf(game: Game, position: Position): string[] {
  const steps = game.legalActions(position).map((action) => game.reduce(position, action) as Step);
  return Object.keys(game.fields).filter((field) => {
    const value: unknown = Reflect.get(position, field);
    return (
      typeof value === "number" && steps.every((step) => Reflect.get(step.position, field) === value + 1)
    );
  });
}

/** Tells apart the positions that come from `start`, by all but the fields that are left out. */
export function keysFrom(game: Game, start: Position, leftOut: readonly string[]): KeyOf {
  const fields = Object.keys(game.fields).filter((field) => !leftOut.includes(field));
  return (position) => {
    const values: unknown[] = fields.map((field) => Reflect.get(position, field));
    // Most games keep their secret as it was dealt, and it is often the larger part.
    if (position.secret !== start.secret) values.push(position.secret);
    return JSON.stringify(values);
  };
}

/** Positions that wait to be gone on from, by their progress. */
class Waiting {
  readonly #levels: Node[][] = [];
  /** The places in `#levels` that hold a node. */
  readonly #filled: number[] = [];

  add(node: Node): void {
    const place = Math.round(Math.min(1, Math.max(0, node.progress)) * PROGRESS_LEVELS);
    if ((this.#levels[place] ??= []).push(node) === 1) this.#filled.push(place);
  }

  /** One of those with the most progress or, to get out of a dead end, one of any progress. */
  take(which: "best" | "any", dice: Dice): Node | undefined {
    const filled = this.#filled;
    if (filled.length === 0) return undefined;
    const at = which === "best" ? filled.indexOf(Math.max(...filled)) : dice.roll(filled.length);
    const level = this.#levels[filled[at]!]!;
    if (level.length === 1) filled.splice(at, 1);
    const chosen = (dice.tosses() >>> 0) % level.length;
    const node = level[chosen];
    level[chosen] = level.at(-1)!;
    level.pop();
    return node;
  }
}

export interface Exploration {
  readonly keyOf: KeyOf;
  readonly dice: Dice;
  /** For a start without its secret, where a piece that has just been revealed has no name. */
  readonly stopsAtReveals: boolean;
}

/** Gives each position that can be reached from `start` once, mostly going on from those with the most progress. */
export function* explore(
  game: Game,
  start: Position,
  { keyOf, dice, stopsAtReveals }: Exploration,
): Generator<Node, void> {
  const seen = new Set([keyOf(start)]);
  const waiting = new Waiting();
  let from: Node | undefined = {
    position: start,
    progress: game.progress(start),
    outcome: null,
    revealed: false,
    came: null,
  };
  for (let turn = 1; from !== undefined; from = waiting.take(turn++ % DETOUR_EVERY ? "best" : "any", dice)) {
    for (const by of game.legalActions(from.position)) {
      const { position, revealed } = game.reduce(from.position, by) as Step;
      const isBlind = revealed && stopsAtReveals;
      // Two pieces that have no name yet may differ, though they look alike.
      if (!isBlind && seen.size === seen.add(keyOf(position)).size) continue;
      const outcome = game.outcome(position)?.outcome ?? null;
      const node: Node = {
        position,
        progress: game.progress(position),
        outcome,
        revealed,
        came: { from, by },
      };
      yield node;
      if (outcome === null && !isBlind) waiting.add(node);
    }
  }
}
