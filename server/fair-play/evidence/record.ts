import type { Norms } from "./norms.ts";
import type { Reading } from "./reading.ts";
import { isTelling, signsOf, weightOf } from "./signs.ts";
import type { Signs } from "./signs.ts";
import { clamp, mean } from "./statistics.ts";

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
  /** Its place among all of the player's wins that were weighed, from 1. */
  readonly number: number;
}

export interface Weighed extends Win {
  readonly signs: Signs;
  readonly weight: number;
}

/** An operator's release excuses as much again in each later game, up to this. */
const MOST_EXCUSED = 3;
const KEPT = { latest: 30, best: 3, held: 20, cleared: 3 };

export function isGround(state: State): state is Ground {
  return state === "unlikely_play" || state === "unproven_outlier";
}

export function isCounted(state: State): boolean {
  return state === "accepted" || state === "lifted" || state === "cleared";
}

/**
 * Adds a game. Beyond its latest wins, a record keeps its best and its held ones, so that they can still
 * be held or lifted, and some that an operator has released, so that the decision lasts.
 */
export function withGame(record: readonly Win[], game: Reading, state: State = "accepted"): readonly Win[] {
  if (!isTelling(game)) return record;
  const wins = [...record, { ...game, state, number: (record.at(-1)?.number ?? 0) + 1 }];
  if (wins.length <= KEPT.latest) return wins;
  const byScore = wins.toSorted((a, b) => b.score - a.score);
  const kept = new Set([
    ...latestOf(wins),
    ...wins.filter((win) => win.state === "cleared").slice(-KEPT.cleared),
    ...byScore.filter((win) => win.state !== "voided").slice(0, KEPT.best),
    ...byScore.filter((win) => isGround(win.state)).slice(0, KEPT.held),
  ]);
  return wins.filter((win) => kept.has(win));
}

/** Only these are evidence. The older ones were kept for being the best of any number, so together they would damn anyone. */
export function latestOf<Each extends Win>(record: readonly Each[]): Each[] {
  return record.slice(-KEPT.latest);
}

/** An operator who has released a win has vouched for the player's form: their streaks, leaps and habits. */
export function isVouchedFor(record: readonly Win[]): boolean {
  return record.some(({ state }) => state === "cleared");
}

export function weigh(record: readonly Win[], norms: Norms): Weighed[] {
  const isVouched = isVouchedFor(record);
  const older = Math.max(0, record.length - KEPT.latest);
  const wins = record.map((win, index) => {
    const earlier = isVouched ? [] : record.slice(0, index);
    const signs = signsOf(win, earlier, earlier.slice(older), norms);
    return { ...win, signs, weight: weightOf(signs) };
  });
  const cleared = wins.filter(({ state }) => state === "cleared");
  if (cleared.length === 0) return wins;
  const excused = clamp(mean(cleared.map(({ weight }) => weight)), 0, MOST_EXCUSED);
  return wins.map((win) => ({ ...win, weight: win.state === "cleared" ? 0 : win.weight - excused }));
}
