/** What a score may depend on besides the position. */
export interface Tally {
  readonly won: boolean;
  /** The game actions that stand: an undone one counts as an undo instead. */
  readonly moves: number;
  readonly undos: number;
  readonly elapsedMs: number;
  readonly timeLimitMs: number | null;
  readonly par: number | null;
}

export interface ScoreCosts {
  /** Points lost per move. A win pays only for those over par, where there is one. */
  readonly move: number;
  readonly undo: number;
}

const PROGRESS_POINTS = 6000;
/** What moves and undos are paid from, so that they count even before any progress. */
const THRIFT_POINTS = 3000;
/** More than a loss can reach, so any win outranks any loss. */
const WIN_POINTS = 4000;
const TIME_POINTS = 5000;
/** Untimed play earns its time bonus against this. */
const UNTIMED_BONUS_MS = 30 * 60_000;

/** The formula that the built-in games share. `progress` runs from 0 to 1. */
export function standardScore(progress: number, tally: Tally, costs: ScoreCosts): number {
  const paidMoves = tally.won ? Math.max(0, tally.moves - (tally.par ?? 0)) : tally.moves;
  const thrift = Math.max(0, THRIFT_POINTS - paidMoves * costs.move - tally.undos * costs.undo);
  if (!tally.won) return Math.round(progress * PROGRESS_POINTS) + thrift;
  const timeLeft = Math.max(0, 1 - tally.elapsedMs / (tally.timeLimitMs ?? UNTIMED_BONUS_MS));
  return PROGRESS_POINTS + WIN_POINTS + thrift + Math.round(timeLeft * TIME_POINTS);
}
