/**
 * The editions of `standardScore`. A session keeps the one that it began with, since a studio's game
 * uses the formula without raising its own `rulesVersion` when Fairdeal changes it.
 */
export const FIRST_SCORING = 1;
export const SCORING = 2;

/** What a score may depend on besides the position. */
export interface Tally {
  readonly won: boolean;
  /** The game actions that stand: an undone one counts as an undo instead. */
  readonly moves: number;
  readonly undos: number;
  readonly elapsedMs: number;
  readonly timeLimitMs: number | null;
  readonly par: number | null;
  /** The progress that the deal began with. By default 0. */
  readonly dealtProgress?: number;
  /** By default today's. */
  readonly scoring?: number | undefined;
}

export interface ScoreCosts {
  /** Points that a win loses per move. It pays only for those over par, where there is one. */
  readonly move: number;
  readonly undo: number;
}

const PROGRESS_POINTS = 6000;
/** What a win's moves and undos are paid from. */
const THRIFT_POINTS = 3000;
/** More than a loss can reach, so any win outranks any loss. */
const WIN_POINTS = 4000;
const TIME_POINTS = 5000;
/** Untimed play earns its time bonus against this. */
const UNTIMED_BONUS_MS = 30 * 60_000;

/** The formula that the built-in games share. `progress` runs from 0 to 1. */
export function standardScore(progress: number, tally: Tally, costs: ScoreCosts): number {
  if (!tally.won) {
    return tally.scoring === FIRST_SCORING
      ? Math.round(progress * PROGRESS_POINTS) + thriftOf(tally.moves, tally.undos, costs)
      : Math.round(Math.max(0, progress - (tally.dealtProgress ?? 0)) * PROGRESS_POINTS);
  }
  const thrift = thriftOf(Math.max(0, tally.moves - (tally.par ?? 0)), tally.undos, costs);
  const timeLeft = Math.max(0, 1 - tally.elapsedMs / (tally.timeLimitMs ?? UNTIMED_BONUS_MS));
  return PROGRESS_POINTS + WIN_POINTS + thrift + Math.round(timeLeft * TIME_POINTS);
}

function thriftOf(moves: number, undos: number, costs: ScoreCosts): number {
  return Math.max(0, THRIFT_POINTS - moves * costs.move - undos * costs.undo);
}
