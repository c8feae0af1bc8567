import { casesOf, HABITS_BAR, REVIEW_FROM } from "./cases.ts";
import type { Case } from "./cases.ts";
import { habitsOf, oddnessOf } from "./habits.ts";
import { isRemarkable, isUnproven, UNKNOWN_BAR } from "./newcomers.ts";
import { leadingFrom } from "./norms.ts";
import type { Norms } from "./norms.ts";
import { reasonFor, reasonForHabits } from "./reasons.ts";
import { isGround, weigh } from "./record.ts";
import type { Ground, State, Weighed, Win } from "./record.ts";
import { formOf } from "./signs.ts";
import { clamp, sum } from "./statistics.ts";

/** The case that comes nearest to its bar, and what follows from all. */
export interface Verdict extends Pick<Case, "evidence" | "bar" | "habits"> {
  /** The record, with each win in the state that it should now have. */
  readonly wins: readonly Weighed[];
  /** The wins that the evidence rests on, if that is enough to ask an operator to look. */
  readonly suspect: readonly Weighed[];
  readonly inBadCompany: boolean;
}

/** A win bears another out if its form is no more than this much worse. */
const REACH: Readonly<Record<Ground, number>> = { unproven_outlier: 0.55, unlikely_play: 0.3 };
/** How many later wins must bear a result out before its hold is lifted. */
const WINS_TO_LIFT: Readonly<Record<Ground, number>> = { unproven_outlier: 2, unlikely_play: 5 };
/** About what the best players' 30 latest wins can show. Asking more would make a hold last for ever. */
const MOST_TO_OUTWEIGH = 3;

/** `inBadCompany` is for an account that is not established, and looks like one of many that a player has made. */
export function judge(record: readonly Win[], norms: Norms, inBadCompany = false): Verdict {
  const weighed = weigh(record, norms);
  const cases = casesOf(weighed, norms);
  const proven = cases
    .filter(({ evidence, bar }) => evidence >= bar)
    // A run that has been answered stays so, or its wins would come and go as later ones leave the record.
    .filter(
      ({ against, habits }) =>
        habits !== null || against.some(({ weight, state }) => weight > 0 && state !== "lifted"),
    )
    .map(({ against, evidence, habits }) => ({
      evidence,
      // A script's best game may be one that happened to look human.
      from: Math.min(
        leadingFrom(norms),
        ...against.filter(({ weight }) => habits !== null || weight > 0).map(({ score }) => score),
      ),
      later: weighed.slice(weighed.indexOf(against.at(-1)!) + 1),
    }));
  const heldFrom = Math.min(
    ...record.filter(({ state }) => state === "unlikely_play").map(({ score }) => score),
  );

  /** Only wins near its own level speak for a held one, and only by looking like a person's. */
  function isBorneOut(win: Win, others: readonly Weighed[], against: number, ground: Ground): boolean {
    const isNear = (other: Win): boolean => bearsOut(other, win, ground);
    const near = others.filter(isNear);
    return (
      near.length >= WINS_TO_LIFT[ground] &&
      -sum(near.map(({ weight }) => weight)) > clamp(against - REVIEW_FROM, 0, MOST_TO_OUTWEIGH) &&
      oddnessOf(habitsOf(weighed.filter(isNear), norms)) < HABITS_BAR.toLift
    );
  }

  function stateOf(win: Weighed, index: number): State {
    const { state } = win;
    if (state === "fixed" || state === "cleared" || state === "voided") return state;
    const freed = state === "accepted" ? state : "lifted";
    // Each return of a hold is a clawback, so it takes a case to which the newest win adds.
    const charges = proven.filter(
      ({ from, later }) => win.score >= from && (state !== "lifted" || later.length === 0),
    );
    if (charges.length > 0) {
      const isAnswered = charges.every(({ later, evidence }) =>
        isBorneOut(win, later, evidence, "unlikely_play"),
      );
      return isAnswered ? freed : "unlikely_play";
    }
    const isDoubted =
      inBadCompany && !isBorneOut(win, weighed.toSpliced(index, 1), win.weight, "unlikely_play");
    if (isGround(state))
      return !isDoubted && isBorneOut(win, weighed.slice(index + 1), win.weight, state) ? freed : state;
    if (state === "lifted") return state;
    // More of what is held already.
    if (win.score >= heldFrom && win.weight > 0) return "unlikely_play";
    if (isDoubted && isRemarkable(win, norms)) return "unproven_outlier";
    return isUnproven(win, weighed, norms) ? "unproven_outlier" : state;
  }

  const wins = weighed.map((win, index) => ({ ...win, state: stateOf(win, index) }));
  const nearestFirst = cases.toSorted((a, b) => a.bar - a.evidence - (b.bar - b.evidence));
  const suspected = nearestFirst.find(({ evidence, reviewFrom }) => evidence >= reviewFrom);
  const { evidence, bar, habits } = suspected ?? nearestFirst[0]!;
  return { evidence, bar, habits, wins, suspect: suspected?.against ?? [], inBadCompany };
}

/** A sentence for an operator on why a win is held, or with none, why the player is queued. */
export function explain({ evidence, suspect, habits, inBadCompany }: Verdict, win?: Weighed): string {
  if (win?.state === "unproven_outlier") {
    if (inBadCompany)
      return "This new account's win is unusually good, and so are those of too many other new accounts from its address.";
    const why =
      win.weight < UNKNOWN_BAR.weight
        ? `A score of ${win.score} is among the best of all players.`
        : reasonFor([win], win.weight);
    return `${why} This new account has no accepted win near its level.`;
  }
  if (suspect.length === 0)
    return "It is as high as other results of this player's that are held, and like them.";
  return habits ? reasonForHabits(suspect.length, habits, evidence) : reasonFor(suspect, evidence);
}

function bearsOut(other: Win, win: Win, ground: Ground): boolean {
  return other.state !== "voided" && formOf(other) <= formOf(win) + REACH[ground];
}
