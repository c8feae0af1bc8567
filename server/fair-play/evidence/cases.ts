import { betterWinsOf, habitsOf, isOrdinary, oddnessOf } from "./habits.ts";
import type { Habits } from "./habits.ts";
import { shareBeatenBy } from "./norms.ts";
import type { Norms } from "./norms.ts";
import { isVouchedFor, latestOf } from "./record.ts";
import type { Weighed, Win } from "./record.ts";
import { strengthOf } from "./signs.ts";
import { clamp } from "./statistics.ts";

/** Some wins of a record, and what is against them. */
export interface Case {
  readonly against: readonly Weighed[];
  /** In digits: how unlikely they are for a person. */
  readonly evidence: number;
  /** The evidence at which they are held. */
  readonly bar: number;
  /** The evidence at which an operator is asked to look. */
  readonly reviewFrom: number;
  /** Null if it rests on the wins' own weights. */
  readonly habits: Habits | null;
}

export const REVIEW_FROM = 3;
/** For a result at the top of a board, and for one at its foot. */
const BAR = { top: 4.5, foot: 7 };
/** The top is the best 3% of players' bests, which is 1 in 10 to this power. */
const TOP_DIGITS = 1.5;
/** A little evidence in game after game may be one person's habit, so a long run needs more. */
const LONG_RUN = { freeWins: 5, perWin: 0.25, most: 3 };
/** The bars are set for this many wins. */
const SHORT_CAREER = 10;
/** Each as the evidence of habits, but for `toLift`, which leaves out how well the player stands. */
export const HABITS_BAR = { toHold: 4.7, toReview: 3.7, toLift: 2.2 };

export function casesOf(wins: readonly Weighed[], norms: Norms): Case[] {
  const latest = latestOf(wins);
  const run = worstRun(latest, norms);
  const cases = isVouchedFor(wins) ? [run] : [run, caseOfHabits(latest, norms)];
  const extra = allowanceFor(wins);
  return cases.map((each) => ({ ...each, bar: each.bar + extra }));
}

/** Ten times as many wins give chance ten times as many tries, so a long and clean career needs a digit more. */
function allowanceFor(wins: readonly Win[]): number {
  if (wins.some(({ state }) => state === "unlikely_play")) return 0;
  return Math.max(0, Math.log10((wins.at(-1)?.number ?? 0) / SHORT_CAREER));
}

function caseOfHabits(wins: readonly Weighed[], norms: Norms): Case {
  const against = betterWinsOf(wins);
  const habits = habitsOf(against, norms);
  const evidence = habits.standing + oddnessOf(habits);
  // Someone who plays through a switch or by voice may keep time like a script, and takes nobody's place.
  return isOrdinary(against, norms)
    ? { against, habits, evidence, bar: BAR.foot, reviewFrom: BAR.foot }
    : { against, habits, evidence, bar: HABITS_BAR.toHold, reviewFrom: HABITS_BAR.toReview };
}

/** The consecutive wins whose weights add up to the most. */
function worstRun(wins: readonly Weighed[], norms: Norms): Case {
  let worst = { from: 0, to: 0, evidence: 0 };
  let from = 0;
  let evidence = 0;
  for (const [index, { weight }] of wins.entries()) {
    if (evidence <= 0) [from, evidence] = [index, 0];
    evidence += weight;
    if (evidence > worst.evidence) worst = { from, to: index + 1, evidence };
  }
  const run = wins.slice(worst.from, worst.to);
  const extra = clamp(LONG_RUN.perWin * (run.length - LONG_RUN.freeWins), 0, LONG_RUN.most);
  const bar = extra + Math.min(BAR.foot, ...run.map((win) => barFor(win, norms)));
  return { against: run, habits: null, evidence: worst.evidence, bar, reviewFrom: REVIEW_FROM };
}

/** It falls with each tenfold rise up the board. With no population, strong play is taken to lead. */
function barFor(win: Win, norms: Norms): number {
  const beaten = shareBeatenBy(win.score, norms);
  const height = beaten === null ? 0 : clamp(-Math.log10(1 - beaten) / TOP_DIGITS, 0, 1);
  return BAR.foot - (BAR.foot - BAR.top) * (beaten === null ? strengthOf(win, norms.decisionMs) : height);
}
