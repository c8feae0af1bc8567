// A script can make an account for each game, so that no record adds up. These rules are for such accounts.
import { REVIEW_FROM } from "./cases.ts";
import { BUILT_IN_NORMS, leadingFrom, rarityOf } from "./norms.ts";
import type { Norms } from "./norms.ts";
import { isCounted, weigh } from "./record.ts";
import type { Weighed, Win } from "./record.ts";
import { formOf, mannerOf, strengthOf, thoughtlessness } from "./signs.ts";
import { binomialAtLeast } from "./statistics.ts";

/** A record this short is that of an unknown account. */
const FEWEST_WINS_KNOWN = 5;
/**
 * An unknown account's win is held on its own weight, or on the rarity of its score and its manner together.
 * The first catches one newcomer in many thousands, and the second one in two or three thousand.
 */
export const UNKNOWN_BAR = { weight: 2.2, outlier: 3.5 };
/** Waits that follow the position this clearly speak for an outlier. Chance makes them so once in several hundred games. */
const CLEAR_THOUGHT = -1.5;
/** A newcomer warms up, so a slower win than that will do to keep an outlier from being held at all. */
const VOUCHING_REACH = 0.8;
/**
 * A win is remarkable if it leads or, where no scores are known yet, is quick and has this `weight`.
 * At most this `share` of honest accounts have a leading score, such a first win or a hold.
 */
const REMARKABLE = { weight: 0.4, share: 0.15 };

export function isUnproven(win: Weighed, wins: readonly Weighed[], norms: Norms): boolean {
  const vouches = (other: Weighed): boolean =>
    isCounted(other.state) && !standsOut(other, norms) && formOf(other) <= formOf(win) + VOUCHING_REACH;
  return wins.length < FEWEST_WINS_KNOWN && standsOut(win, norms) && !wins.some(vouches);
}

function standsOut(win: Weighed, norms: Norms): boolean {
  if (win.weight >= UNKNOWN_BAR.weight) return true;
  // A booster may be what made the score.
  if (win.aided || win.score < leadingFrom(norms)) return false;
  const isCredible = thoughtlessness(win) < CLEAR_THOUGHT && win.weight < 0 && win.score <= norms.bests[0]!;
  return !isCredible && rarityOf(win.score, norms) + mannerOf(win.signs) >= UNKNOWN_BAR.outlier;
}

/** Whether a win is one that few newcomers make. That is no evidence alone. */
export function isRemarkable(win: Weighed, norms: Norms): boolean {
  if (norms.bests.length > 0) return win.score >= leadingFrom(norms);
  return win.weight >= REMARKABLE.weight && strengthOf(win, norms.decisionMs) > 0;
}

/** Whether an account has a hold, or began with a remarkable win. It does not change as the server learns. */
export function hasStoodOut(record: readonly Win[]): boolean {
  return (
    record.some(({ state }) => !isCounted(state)) ||
    weigh(record.slice(0, 1), BUILT_IN_NORMS).some((win) => isRemarkable(win, BUILT_IN_NORMS))
  );
}

/**
 * Accounts are free, but addresses are not. Of the other new `accounts` at an
 * address, `remarkable` have stood out or have a leading score. In a school, or behind a carrier, few do.
 */
export function isBadCompany({ accounts, remarkable }: { accounts: number; remarkable: number }): boolean {
  return binomialAtLeast(remarkable, accounts, REMARKABLE.share) <= 10 ** -REVIEW_FROM;
}
