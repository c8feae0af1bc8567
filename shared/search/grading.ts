import type { Certificate } from "../contract/solver.ts";
import { standing } from "./win-rate.ts";

/** Win rates of a simulated player. */
export interface Bands {
  readonly easyFrom: number;
  readonly mediumFrom: number;
  readonly rankedFrom: number;
  readonly rankedTo: number;
}

/** How many games a simulated player gets on one deal. */
export interface Trial {
  /** A deal that none of this many games wins is thrown away, as too unlikely to be won without peeking. */
  readonly screeningGames: number;
  readonly gradingGames: number;
  /** A deal whose rate is this close to the ranked band plays on until it is surely inside, or up to `rankedGames`. */
  readonly rankedMargin: number;
  readonly rankedGames: number;
}

export interface SimulatedPlayer<Action> {
  /** Plays a new game of the deal, and gives its actions if it was won. */
  prove(): readonly Action[] | null;
  /** Plays a new game of the deal, and only says whether it was won. */
  wins(): boolean;
}

/** The proof is the first game that the player wins, and the grade is its win rate. */
export function gradeByPlay<Action>(
  player: SimulatedPlayer<Action>,
  { easyFrom, mediumFrom, rankedFrom, rankedTo }: Bands,
  trial: Trial,
  rankedOnly = false,
): Certificate<Action> | null {
  let actions: readonly Action[] | null = null;
  let wins = 0;
  let grade = 0;
  for (let games = 1; games <= trial.rankedGames; games++) {
    if (actions === null ? (actions = player.prove()) !== null : player.wins()) wins++;
    else if (wins === 0 && games === trial.screeningGames) break;
    grade = wins / games;
    const place = standing(wins, games, rankedFrom, rankedTo);
    if (place === "outside" && rankedOnly) return null;
    const mayBeRanked = grade > rankedFrom - trial.rankedMargin && grade < rankedTo + trial.rankedMargin;
    if (place === "inside" || (games === trial.gradingGames && !mayBeRanked)) break;
  }
  if (actions === null) return null;
  return {
    actions,
    par: null,
    grade,
    difficulty: grade >= easyFrom ? "easy" : grade >= mediumFrom ? "medium" : "hard",
    ranked: grade >= rankedFrom && grade < rankedTo,
  };
}
