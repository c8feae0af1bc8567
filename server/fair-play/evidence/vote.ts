import { casesOf, REVIEW_FROM } from "./cases.ts";
import { betterWinsOf, goodScoreOf, lengthOf } from "./habits.ts";
import { BUILT_IN_NORMS } from "./norms.ts";
import type { Vote } from "./norms.ts";
import { isCounted, weigh } from "./record.ts";
import type { Win } from "./record.ts";
import { isBatched, paceOf } from "./signs.ts";
import { deviation, mean, quantile, rounded } from "./statistics.ts";

const FEWEST_WINS_TO_VOTE = 10;

/**
 * Null unless the player is known and above suspicion. That is judged by the built-in norms, so that
 * those whom learning has let in cannot move it further.
 */
export function voteOf(record: readonly Win[]): Vote | null {
  const isClean = record.every(({ state }) => isCounted(state));
  if (record.length < FEWEST_WINS_TO_VOTE || !isClean) return null;
  const cases = casesOf(weigh(record, BUILT_IN_NORMS), BUILT_IN_NORMS);
  if (cases.some(({ evidence }) => evidence >= REVIEW_FROM)) return null;
  const better = betterWinsOf(record.filter(({ aided }) => !aided));
  if (better.length === 0) return null;
  const lengths = better.map(lengthOf);
  const usual = (figure: (win: Win) => number): number => Math.round(quantile(record.map(figure), 0.5));
  return {
    paceMs: usual(paceOf),
    batches: record.filter(isBatched).length > record.length / 2,
    length: rounded(mean(lengths)),
    lengthSpread: rounded(deviation(lengths)),
    good: goodScoreOf(better),
    best: Math.max(...record.map(({ score }) => score)),
    wins: record.length,
  };
}
