import type { Game } from "./game.ts";
import type { Random } from "./random.ts";
import type { GameTypes, Position } from "./rules.ts";

/** What a search may spend. The caller owns the clock, which keeps solvers pure. */
export interface Budget {
  /** Costs a clock read, so searches ask once in many nodes. */
  expired(): boolean;
  /** The most memory that a search's tables may take. */
  readonly maxBytes: number;
  /** Given when only a shortest line of at most this many moves is of use. Any other may be `unknown`. */
  readonly maxPar?: number;
  /** Set when a player will follow the line, so that a shorter one is worth some more time. */
  readonly forHints?: boolean;
}

/** A spent budget is always `unknown`. */
export type Solution<Action> =
  | { readonly verdict: "winnable"; readonly actions: readonly Action[]; readonly shortest: boolean }
  | { readonly verdict: "unwinnable" | "unknown" };

export const DIFFICULTIES = ["easy", "medium", "hard"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

export interface Certificate<Action> {
  /** A winning line. The dealer replays it through `reduce` before it believes it. */
  readonly actions: readonly Action[];
  /** The length of the shortest line, in games where that is known and counts in the score. */
  readonly par: number | null;
  /** The measure behind the band: the simulated player's win rate in percent, or the par. */
  readonly grade: number;
  readonly difficulty: Difficulty;
  /** In the preset's one ranked band, and won by a simulated player who saw only the view. */
  readonly ranked: boolean;
}

/** A simulated player at one deal. Each call plays a new game from the start. */
export interface SimulatedPlayer<Action> {
  wins(): boolean;
  /** Null for a loss. A win's actions are spelled out only on demand, since most deals are thrown away. */
  prove(): (() => readonly Action[]) | null;
}

/** How many games a simulated player gets on one deal. A quicker player can afford more. */
export interface Trial {
  /** A deal that none of this many games wins is thrown away, as too unlikely to be won without peeking. */
  readonly screeningGames: number;
  readonly gradingGames: number;
  /** A deal whose rate is this close to the ranked band plays on until it is surely inside, or up to `rankedGames`. */
  readonly rankedMargin: number;
  readonly rankedGames: number;
}

/** Rough microseconds on one core. Work is counted in these and never timed, so that all machines agree. */
export interface Costs {
  /** Laying a deal out and setting the solver up for it. */
  readonly deal: number;
  /** One simulated game. */
  readonly game: number;
  /** The search between two reads of its budget. */
  readonly search: number;
}

/** A game's second module, exported as `solver`. Workers load it; the SDK never does. */
export interface Solver<T extends GameTypes = GameTypes> {
  readonly game: Game<T>;
  /** Searches from any position, with all pieces known. */
  solve(position: Position<T>, budget: Budget): Solution<T["action"]>;
  /** One game, won or not, by a simulated player whose choices depend only on what it has seen. */
  simulate(position: Position<T>, random: Random): readonly T["action"][];
  /** The player of `simulate`, where many games of one deal are quicker than so many calls. */
  seat?(position: Position<T>, random: Random): SimulatedPlayer<T["action"]>;
  readonly trial?: Trial;
  costs?(position: Position<T>): Costs;
  /**
   * For a game that grades the deals of its own presets itself, in place of measured bands. It proves a
   * fresh deal or gives null to have it thrown away, and depends on its arguments alone. With `rankedOnly`,
   * the caller has no use for other deals, so it may give null as soon as one looks unlikely to be ranked.
   */
  certify?(
    position: Position<T>,
    preset: string,
    random: Random,
    rankedOnly?: boolean,
  ): Certificate<T["action"]> | null;
}
