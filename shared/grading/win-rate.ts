import type { SimulatedPlayer, Trial } from "../contract/solver.ts";
import type { ClosedBand } from "./bands.ts";

/**
 * In standard errors: how far a win rate must lie outside the middle half of a band to be given up, and how far
 * inside the whole band to need no more games. Chosen together, so that ranked deals' true win rates are no more
 * spread than when every deal plays all its games. Those given up in error cost less to replace than to keep.
 */
const DOUBT = { outside: 2, inside: 1.8 } as const;
const { abs, round, sqrt } = Math;

/** Where a deal's games so far put it, against a band of win rates. */
export function standing(
  wins: number,
  games: number,
  from: number,
  to: number,
): "inside" | "outside" | "open" {
  const middle = (from + to) / 2;
  const reach = to - middle;
  const error = sqrt((middle * (1 - middle)) / games);
  // Nothing lies beyond a band that ends at 100%, and a very easy preset has most of its deals at that end.
  const distance = to === 1 && wins / games > middle ? 0 : abs(wins / games - middle);
  if (distance + DOUBT.inside * error <= reach) return "inside";
  return distance - DOUBT.outside * error > reach / 2 ? "outside" : "open";
}

export interface WinRate<Action> {
  /** In whole percent. */
  readonly grade: number;
  /** The first game that the player won. */
  readonly line: () => readonly Action[];
}

/** Null for a deal that the player does not win, and with `rankedOnly` for one that is well outside the band. */
export function gradeByPlay<Action>(
  player: SimulatedPlayer<Action>,
  trial: Trial,
  ranked: ClosedBand | null = null,
  rankedOnly = false,
): WinRate<Action> | null {
  let line: WinRate<Action>["line"] | null = null;
  let wins = 0;
  let games = 0;
  while (games < (ranked === null ? trial.gradingGames : trial.rankedGames)) {
    games++;
    if (line === null ? (line = player.prove()) !== null : player.wins()) wins++;
    else if (wins === 0 && games === trial.screeningGames) break;
    if (ranked === null) continue;
    const from = ranked.from / 100;
    const to = ranked.to / 100;
    const place = standing(wins, games, from, to);
    if (place === "outside" && rankedOnly) return null;
    const mayBeRanked = wins / games > from - trial.rankedMargin && wins / games < to + trial.rankedMargin;
    if (place === "inside" || (games === trial.gradingGames && !mayBeRanked)) break;
  }
  return line && { grade: round((100 * wins) / games), line };
}
