import type { MatchInfo } from "../../../shared/protocol/matches.ts";
import type { Status } from "../../../shared/protocol/sessions.ts";
import { isAborted } from "../../../shared/session/session.ts";
import { afterIdling, rate, UNRATED } from "./glicko.ts";
import type { ChangeRow, RatingKey, RatingRow } from "./tables.ts";

interface Scored {
  readonly score: number;
  readonly status: Status;
  readonly reason: string | null;
}

export interface Side extends Scored {
  readonly rating: RatingRow;
  /** The player's latest change from this duel. */
  readonly change: ChangeRow | undefined;
}

export interface Adjustment {
  readonly rating: RatingRow;
  readonly change: ChangeRow;
}

const TALLIES = { won: "wins", drew: "draws", lost: "losses" } as const;
const POINTS = { won: 1, drew: 0.5, lost: 0 } as const;

/**
 * Accounts are free, so beating new ones proves little. Past the rating that one or two such wins give, a win over
 * a newcomer is tallied and moves nothing: not even the deviation, which would put the winner on the board.
 */
const NEWCOMERS = { duels: 5, worthUpTo: 1700 };

export function keyOf({ player_id, game, preset }: RatingKey): string {
  return `${player_id} ${game} ${preset}`;
}

export function unrated(key: RatingKey, now: number): RatingRow {
  const { player_id, game, preset } = key;
  return { player_id, game, preset, ...UNRATED, wins: 0, draws: 0, losses: 0, rated_at: now };
}

/** Only the best results' statuses matter, so that being held or voided never spares a player a loss. */
export function verdictOf(a: Scored, b: Scored): NonNullable<MatchInfo["ratings"]> {
  // Nobody knows what a game that the server cut short would have scored.
  if ([a, b].some(isAborted)) return "annulled";
  const best = [a, b].filter(({ score }) => score === Math.max(a.score, b.score)).map(({ status }) => status);
  if (best.includes("void")) return "annulled";
  return best.includes("held") ? "held" : "rated";
}

/** What brings two ratings into line with their duel's verdict: nothing, if they are already. */
export function adjustments(matchId: string, a: Side, b: Side, now: number): Adjustment[] {
  const counts = verdictOf(a, b) === "rated";
  return (
    [
      [a, b],
      [b, a],
    ] as const
  ).flatMap(([own, other]) => {
    const { change } = own;
    if (change === undefined) return counts ? [count(matchId, own, other, now)] : [];
    if (counts === (change.cause !== "annulled")) return [];
    // Later duels have built on this one, so it is never rated afresh: each correction undoes the change before it.
    const outcome = outcomeOf(own, other);
    const tally = TALLIES[outcome];
    const rating = own.rating.rating - (change.rating_after - change.rating_before);
    const after = { ...own.rating, rating, [tally]: own.rating[tally] + (counts ? 1 : -1) };
    return [adjustment(matchId, counts ? outcome : "annulled", own.rating, after, now)];
  });
}

function outcomeOf(own: Scored, other: Scored): keyof typeof TALLIES {
  return own.score === other.score ? "drew" : own.score > other.score ? "won" : "lost";
}

function count(matchId: string, own: Side, other: Side, now: number): Adjustment {
  const cause = outcomeOf(own, other);
  const before = own.rating;
  const opponent = afterIdling(other.rating, now - other.rating.rated_at);
  const idle = afterIdling(before, now - before.rated_at);
  const { wins, draws, losses } = other.rating;
  const isEasyWin =
    cause === "won" && wins + draws + losses < NEWCOMERS.duels && before.rating >= NEWCOMERS.worthUpTo;
  const skill = isEasyWin ? idle : rate(idle, [{ opponent, points: POINTS[cause] }]);
  const after = { ...before, ...skill, [TALLIES[cause]]: before[TALLIES[cause]] + 1, rated_at: now };
  return adjustment(matchId, cause, before, after, now);
}

function adjustment(
  match_id: string,
  cause: ChangeRow["cause"],
  before: RatingRow,
  rating: RatingRow,
  changed_at: number,
): Adjustment {
  const { player_id, game, preset, deviation } = rating;
  const moved = { rating_before: before.rating, rating_after: rating.rating };
  return { rating, change: { player_id, game, preset, match_id, cause, ...moved, deviation, changed_at } };
}
