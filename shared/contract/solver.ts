import type { Game } from "./game.ts";
import type { Random } from "./random.ts";
import type { GameTypes, Position } from "./rules.ts";

/** What a search may spend. The caller owns the clock, which keeps solvers pure. */
export interface Budget {
  /** Costs a clock read, so searches ask once in many nodes. */
  expired(): boolean;
  /** The most memory that a search's tables may take. */
  readonly maxBytes: number;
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
  /** The measure behind the band: the simulated players' win rate, or the par. */
  readonly grade: number;
  readonly difficulty: Difficulty;
  /** In the preset's one ranked band, and won by a simulated player who saw only the view. */
  readonly ranked: boolean;
}

/** A game's second module, exported as `solver`. Workers load it; the SDK never does. */
export interface Solver<T extends GameTypes = GameTypes> {
  readonly game: Game<T>;
  /** Searches from any position, with all pieces known. */
  solve(position: Position<T>, budget: Budget): Solution<T["action"]>;
  /**
   * Proves and grades a fresh deal of a preset, or gives null to have it thrown away. The work is
   * bounded by counting nodes, so the answer depends on the arguments alone. With `rankedOnly`, the
   * caller has no use for other deals, so it may give null as soon as one looks unlikely to be ranked.
   */
  certify(
    position: Position<T>,
    preset: string,
    random: Random,
    rankedOnly?: boolean,
  ): Certificate<T["action"]> | null;
  /** One game, won or not, by a simulated player whose choices depend only on what it has seen. */
  simulate(position: Position<T>, random: Random): readonly T["action"][];
}
