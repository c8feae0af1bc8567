import type { Suspicion } from "./reviews.ts";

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

/** Two could be a household, so fewer than this hold only a result that leads the day. */
const FEWEST_SCOUTS = 3;

/**
 * `others` came from the same source as `own`. A class shares a source too, but plays side by side,
 * whereas one person looks at the deal with one account after another.
 */
export function scoutsBefore(own: Visit, others: readonly Visit[]): Visit[] {
  const isAlone = (visit: Visit): boolean =>
    [own, ...others].every(
      (other) => other === visit || other.leftAt < visit.startedAt || other.startedAt > visit.leftAt,
    );
  const earlier = others.filter(({ startedAt }) => startedAt <= own.startedAt);
  const scouts = earlier.filter((visit) => visit.throwaway && visit.score < own.score && isAlone(visit));
  return scouts.length * 2 > earlier.length ? scouts : [];
}

export function dailyScouting(own: Visit, scouts: readonly Visit[], leads: boolean): Suspicion | null {
  if (scouts.length < (leads ? 1 : FEWEST_SCOUTS)) return null;
  const accounts = scouts.length === 1 ? "A new account" : `${scouts.length} new accounts`;
  return {
    kind: "scouted_daily",
    reason: `${accounts} from this player's address tried the daily first and played nothing else. Then this player did better${leads ? ", and took one of the first places" : ""}.`,
    sessionIds: [own, ...scouts].map(({ sessionId }) => sessionId),
  };
}
