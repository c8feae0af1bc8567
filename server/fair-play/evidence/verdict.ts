import { BUILT_IN_NORMS, leadingFrom, rarityOf, shareBeatenBy } from "./norms.ts";
import type { Norms, Vote } from "./norms.ts";
import type { Reading } from "./reading.ts";
import { reasonFor } from "./reasons.ts";
import {
  formOf,
  isBatched,
  isTelling,
  mannerOf,
  paceOf,
  signsOf,
  strengthOf,
  thoughtlessness,
  weightOf,
} from "./signs.ts";
import type { Signs } from "./signs.ts";
import { clamp, mean, quantile, sum } from "./statistics.ts";

/** Why the measure holds a result. */
export type Ground = "unlikely_play" | "unproven_outlier";

/**
 * `fixed` is a hold that no later play lifts. `cleared` and `voided` are an operator's decisions.
 * `lifted` was held until later play bore it out.
 */
export type State = "accepted" | Ground | "lifted" | "fixed" | "cleared" | "voided";

/** One win in a player's record of a preset. A record lists the oldest first. */
export interface Win extends Reading {
  readonly state: State;
}

export interface Weighed extends Win {
  readonly signs: Signs;
  readonly weight: number;
}

export interface Verdict {
  /** In digits: how unlikely the worst run of the record is for a person. */
  readonly evidence: number;
  /** The evidence at which that run is held. */
  readonly bar: number;
  /** The record, with each win in the state that it should now have. */
  readonly wins: readonly Weighed[];
  /** The run that the evidence rests on, if that is enough to ask an operator to look. */
  readonly suspect: readonly Weighed[];
}

const REVIEW_FROM = 3;
/** For a result at the top of a board, and for one at its foot. */
const BAR = { top: 4.5, foot: 7 };
/** The top is the best 3% of players' bests, which is 1 in 10 to this power. */
const TOP_DIGITS = 1.5;
/** A little evidence in game after game may be one person's habit, so a long run needs more. */
const HABIT = { freeWins: 5, perWin: 0.25, most: 3 };
/** A record this short is that of an unknown account. */
const FEWEST_WINS_KNOWN = 5;
const FEWEST_WINS_TO_VOTE = 10;
/**
 * A script can make an account for each game, so that nothing adds up. An unknown account's win is therefore held on
 * its own weight, or on the rarity of its score and its manner together. Each catches one newcomer in several thousand.
 */
const UNKNOWN_BAR = { weight: 2.2, outlier: 3.35 };
/** Waits that follow the position this clearly speak for an outlier. Chance makes them so once in several hundred games. */
const CLEAR_THOUGHT = -1.5;
/** A win bears another out if its form is no more than this much worse. */
const REACH: Readonly<Record<Ground, number>> = { unproven_outlier: 0.55, unlikely_play: 0.3 };
/** How many later wins must bear a result out before its hold is lifted. */
const WINS_TO_LIFT: Readonly<Record<Ground, number>> = { unproven_outlier: 2, unlikely_play: 5 };
/** An operator's release excuses as much again in each later game, up to this. */
const MOST_EXCUSED = 3;
const KEPT = { latest: 30, best: 3, held: 20 };

export function isGround(state: State): state is Ground {
  return state === "unlikely_play" || state === "unproven_outlier";
}

/** Adds a game. A record keeps its best and its held wins beyond the latest, so that playing on buries nothing. */
export function withGame(record: readonly Win[], game: Reading, state: State = "accepted"): readonly Win[] {
  if (!isTelling(game)) return record;
  const wins = [...record, { ...game, state }];
  if (wins.length <= KEPT.latest) return wins;
  const byScore = wins.toSorted((a, b) => b.score - a.score);
  const kept = new Set([
    ...wins.slice(-KEPT.latest),
    ...byScore.filter((win) => win.state !== "voided").slice(0, KEPT.best),
    ...byScore.filter((win) => isGround(win.state)).slice(0, KEPT.held),
  ]);
  return wins.filter((win) => kept.has(win));
}

export function judge(record: readonly Win[], norms: Norms): Verdict {
  const weighed = weigh(record, norms);
  const { run, evidence } = worstRun(weighed);
  const habit = clamp(HABIT.perWin * (run.length - HABIT.freeWins), 0, HABIT.most);
  const bar = habit + Math.min(BAR.foot, ...run.map((win) => barFor(win, norms)));
  const telling = run.filter(({ weight }) => weight > 0);
  // A script's best game may be one that happened to look human.
  const suspectFrom =
    evidence >= bar ? Math.min(leadingFrom(norms), ...telling.map(({ score }) => score)) : Infinity;
  const heldFrom = Math.min(
    ...record.filter(({ state }) => state === "unlikely_play").map(({ score }) => score),
  );
  const afterRun = weighed.slice(weighed.indexOf(run.at(-1)!) + 1);

  function stateOf(win: Weighed, index: number): State {
    const { state } = win;
    if (state === "fixed" || state === "cleared" || state === "voided") return state;
    const freed = state === "accepted" ? state : "lifted";
    if (win.score >= suspectFrom)
      return isBorneOut(win, afterRun, evidence, "unlikely_play") ? freed : "unlikely_play";
    if (isGround(state)) return isBorneOut(win, weighed.slice(index + 1), win.weight, state) ? freed : state;
    if (state === "lifted") return state;
    // More of what is held already.
    if (win.score >= heldFrom && win.weight > 0) return "unlikely_play";
    return isUnproven(win, weighed, norms) ? "unproven_outlier" : state;
  }

  const wins = weighed.map((win, index) => ({ ...win, state: stateOf(win, index) }));
  return { evidence, bar, wins, suspect: evidence >= REVIEW_FROM ? run : [] };
}

/** A sentence for an operator on why a win is held, or with none, why the player is queued. */
export function explain({ evidence, suspect }: Verdict, win?: Weighed): string {
  if (win?.state === "unproven_outlier") {
    const why =
      win.weight < UNKNOWN_BAR.weight
        ? `A score of ${win.score} is among the best of all players.`
        : reasonFor([win], win.weight);
    return `${why} This new account has no accepted win near its level.`;
  }
  if (suspect.length === 0)
    return "It is as high as other results of this player's that are held, and like them.";
  return reasonFor(suspect, evidence);
}

/**
 * Null unless the player is known and above suspicion. That is judged by the built-in norms, so that
 * those whom learning has let in cannot move it further.
 */
export function voteOf(record: readonly Win[]): Vote | null {
  const isClean = record.every(({ state }) => ["accepted", "lifted", "cleared"].includes(state));
  if (record.length < FEWEST_WINS_TO_VOTE || !isClean) return null;
  if (worstRun(weigh(record, BUILT_IN_NORMS)).evidence >= REVIEW_FROM) return null;
  const usual = (figure: (win: Win) => number): number => Math.round(quantile(record.map(figure), 0.5));
  return {
    paceMs: usual(paceOf),
    decisions: usual(({ decisions }) => decisions),
    batches: record.filter(isBatched).length > record.length / 2,
    best: Math.max(...record.map(({ score }) => score)),
    wins: record.length,
  };
}

function weigh(record: readonly Win[], norms: Norms): Weighed[] {
  // An operator who has released a win has vouched for the player's form, streaks and leaps included.
  const isVouchedFor = record.some(({ state }) => state === "cleared");
  const wins = record.map((win, index) => {
    const signs = signsOf(win, isVouchedFor ? [] : record.slice(0, index), norms);
    return { ...win, signs, weight: weightOf(signs) };
  });
  const cleared = wins.filter(({ state }) => state === "cleared");
  if (cleared.length === 0) return wins;
  const excused = clamp(mean(cleared.map(({ weight }) => weight)), 0, MOST_EXCUSED);
  return wins.map((win) => ({ ...win, weight: win.state === "cleared" ? 0 : win.weight - excused }));
}

/** The consecutive wins whose weights add up to the most. */
function worstRun(wins: readonly Weighed[]): { run: Weighed[]; evidence: number } {
  let worst = { from: 0, to: 0, evidence: 0 };
  let from = 0;
  let evidence = 0;
  for (const [index, { weight }] of wins.entries()) {
    if (evidence <= 0) [from, evidence] = [index, 0];
    evidence += weight;
    if (evidence > worst.evidence) worst = { from, to: index + 1, evidence };
  }
  return { run: wins.slice(worst.from, worst.to), evidence: worst.evidence };
}

/** It falls with each tenfold rise up the board. With no population, strong play is taken to lead. */
function barFor(win: Win, norms: Norms): number {
  const beaten = shareBeatenBy(win.score, norms);
  const height = beaten === null ? 0 : clamp(-Math.log10(1 - beaten) / TOP_DIGITS, 0, 1);
  return BAR.foot - (BAR.foot - BAR.top) * (beaten === null ? strengthOf(win, norms.decisionMs) : height);
}

function bearsOut(other: Win, win: Win, ground: Ground): boolean {
  return formOf(other) <= formOf(win) + REACH[ground];
}

function isUnproven(win: Weighed, wins: readonly Weighed[], norms: Norms): boolean {
  const vouches = (other: Weighed): boolean =>
    !isGround(other.state) && !standsOut(other, norms) && bearsOut(other, win, "unproven_outlier");
  return wins.length < FEWEST_WINS_KNOWN && standsOut(win, norms) && !wins.some(vouches);
}

function standsOut(win: Weighed, norms: Norms): boolean {
  if (win.weight >= UNKNOWN_BAR.weight) return true;
  // A booster may be what made the score.
  if (win.aided || win.score < leadingFrom(norms)) return false;
  const isCredible = thoughtlessness(win) < CLEAR_THOUGHT && win.weight < 0 && win.score <= norms.bests[0]!;
  return !isCredible && rarityOf(win.score, norms) + mannerOf(win.signs) >= UNKNOWN_BAR.outlier;
}

/** Only wins near its own level speak for a held one, and only by looking like a person's. */
function isBorneOut(win: Win, later: readonly Weighed[], against: number, ground: Ground): boolean {
  const near = later.filter((other) => bearsOut(other, win, ground));
  const credit = -sum(near.map(({ weight }) => weight));
  return near.length >= WINS_TO_LIFT[ground] && credit > Math.max(0, against - REVIEW_FROM);
}
