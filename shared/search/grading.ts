import type { Certificate } from "../solver.ts";
import { isOutOfReach } from "./win-rate.ts";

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
  /** A deal whose rate is this close to the ranked band plays on, up to `rankedGames` in all. */
  readonly rankedMargin: number;
  readonly rankedGames: number;
}

export interface SimulatedPlayer<Action> {
  /** Plays a new game of the deal, and gives its actions if it was won. */
  prove(): readonly Action[] | null;
  /** Plays a new game of the deal, and only says whether it was won. */
  wins(): boolean;
}

function winRate(
  player: SimulatedPlayer<unknown>,
  { rankedFrom, rankedTo }: Bands,
  trial: Trial,
  rankedOnly: boolean,
): number | null {
  let wins = 0;
  for (let games = 1; games <= trial.rankedGames; games++) {
    if (player.wins()) wins++;
    if (rankedOnly && isOutOfReach(wins, games, rankedFrom, rankedTo)) return null;
    const rate = wins / games;
    const mayBeRanked = rate > rankedFrom - trial.rankedMargin && rate < rankedTo + trial.rankedMargin;
    if (games === trial.gradingGames && !mayBeRanked) return rate;
  }
  return wins / trial.rankedGames;
}

/** The proof is the first game that the player wins, and the grade is its win rate in later ones. */
export function gradeByPlay<Action>(
  player: SimulatedPlayer<Action>,
  bands: Bands,
  trial: Trial,
  rankedOnly = false,
): Certificate<Action> | null {
  let actions: readonly Action[] | null = null;
  for (let games = 0; actions === null && games < trial.screeningGames; games++) {
    if (rankedOnly && isOutOfReach(0, games, bands.rankedFrom, bands.rankedTo)) return null;
    actions = player.prove();
  }
  if (actions === null) return null;
  const grade = winRate(player, bands, trial, rankedOnly);
  if (grade === null) return null;
  return {
    actions,
    par: null,
    grade,
    difficulty: grade >= bands.easyFrom ? "easy" : grade >= bands.mediumFrom ? "medium" : "hard",
    ranked: grade >= bands.rankedFrom && grade < bands.rankedTo,
  };
}
