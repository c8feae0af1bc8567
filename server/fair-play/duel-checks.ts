import type { Suspicion } from "./reviews.ts";

export interface Side {
  readonly sessionId: string;
  readonly playerId: string;
  /** Whether it was lost without a real try. */
  readonly thrown: boolean;
}

export interface Duel {
  readonly own: Side;
  readonly other: Side;
}

export const DUELS_READ = 20;

/** Anyone is called away now and then, but not from most of their games. */
const LOSING = { duels: 6, ofLatest: 10 };
/** On a small server the same two meet all the time, so meeting is no evidence: only thrown games are. */
const FEWEST_TRADED = 5;

/** `duels` are a player's latest rated ones, the newest first. */
export function deliberateLosing(duels: readonly Duel[]): Suspicion | null {
  const latest = duels.slice(0, LOSING.ofLatest);
  const thrown = latest.filter(({ own, other }) => own.thrown && !other.thrown);
  if (thrown.length < LOSING.duels) return null;
  return {
    kind: "deliberate_losing",
    reason: `${thrown.length} of the last ${latest.length} rated duels were given up without a real try.`,
    sessionIds: thrown.map(({ own }) => own.sessionId),
  };
}

/** It concerns both players, whichever of them did the losing. */
export function winTrading(duels: readonly Duel[], opponentId: string): Suspicion | null {
  const met = duels.filter(({ other }) => other.playerId === opponentId);
  const traded = met.filter(({ own, other }) => own.thrown || other.thrown);
  if (traded.length < FEWEST_TRADED || traded.length * 2 <= met.length) return null;
  return {
    kind: "win_trading",
    reason: `The same two players met in ${met.length} recent rated duels, and ${traded.length} of those were given up without a real try.`,
    sessionIds: traded.flatMap(({ own, other }) => [own.sessionId, other.sessionId]),
  };
}
