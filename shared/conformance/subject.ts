import type { Game } from "../contract/game.ts";
import type { Random } from "../contract/random.ts";
import type { GameTypes, Position, Step } from "../contract/rules.ts";
import type { Solver } from "../contract/solver.ts";

/** What the kit cannot work out from the contract alone. */
export interface Probe<T extends GameTypes = GameTypes> {
  /** A name for every piece in play, withheld ones too, in any order. Like pieces may share a name. */
  pieces(position: Position<T>): readonly string[];
  /** The pieces that a step took out of play, in a game where they vanish. */
  removed?(before: Position<T>, step: Step<T>): readonly string[];
  /** The same position with the pieces not yet seen in other places. A game with no secret leaves it out. */
  shuffleHidden?(position: Position<T>, random: Random): Position<T>;
  /** Actions to try: every one that might be legal here, and some that cannot be. Do not ask the rules. */
  actions(view: T["view"]): readonly T["action"][];
  /** View fields that count what has happened, and so differ after a loop of actions. */
  readonly counters?: readonly string[];
  /** Level files, as a user would write them. Without a solver, random play must be able to win one. */
  readonly levels: readonly unknown[];
}

export interface Subject<T extends GameTypes = GameTypes> {
  readonly game: Game<T>;
  readonly probe: Probe<T>;
  readonly solver?: Solver<T>;
  /** The same seed plays the same games. */
  readonly seed: number;
  /** How many games each check plays on each preset and level. */
  readonly runs: number;
}

/** Rejects if the subject breaks the rule that it is listed under. */
export type Property = (subject: Subject) => Promise<void>;
