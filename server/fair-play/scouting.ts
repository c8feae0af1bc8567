import type { Suspicion } from "./play-checks.ts";

/** An attempt at one daily challenge. */
export interface Visit {
  readonly sessionId: string;
  readonly startedAt: number;
  /** When its last action came. Infinity while it is open. */
  readonly leftAt: number;
  readonly score: number;
  /** Whether the account was made just for it, and has played nothing else. */
  readonly throwaway: boolean;
}

/** Two could be a household. */
const FEWEST_SCOUTS = 3;

/**
 * `others` came from the same source as `own`. A class shares a source too, but plays side by side,
 * whereas one person looks at the deal with one account after another.
 */
export function dailyScouting(own: Visit, others: readonly Visit[]): Suspicion | null {
  const isAlone = (visit: Visit): boolean =>
    [own, ...others].every(
      (other) => other === visit || other.leftAt < visit.startedAt || other.startedAt > visit.leftAt,
    );
  const earlier = others.filter(({ startedAt }) => startedAt <= own.startedAt);
  const scouts = earlier.filter((visit) => visit.throwaway && visit.score < own.score && isAlone(visit));
  if (scouts.length < FEWEST_SCOUTS || scouts.length * 2 <= earlier.length) return null;
  return {
    kind: "daily_scouting",
    reason: `${scouts.length} new accounts from this player's address tried the daily one after another and played nothing else. Then this player beat them all.`,
    sessionIds: [own, ...scouts].map(({ sessionId }) => sessionId),
  };
}
