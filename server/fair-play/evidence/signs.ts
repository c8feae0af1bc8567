// Evidence is counted in digits: each makes a game ten times less likely for the strongest person that we expect.
// The shapes come from 734 attempts by 14 people at Rush Hour, in the experiment data of Wei Ji Ma's lab
// (Jeroen Olieslagers's rush_hour_archive, MIT licence). The expert here takes about 60% of the time of their fastest.
import { leadingFrom } from "./norms.ts";
import type { Norms } from "./norms.ts";
import type { Reading } from "./reading.ts";
import { clamp, digitsBeyond, digitsForNoEffect, poissonAtMost, quantile } from "./statistics.ts";

/** The least that it takes to see a piece that has just appeared. */
const REVEAL_MS = 120;
/** Anyone may start at once. It tells more the shorter the line that they then find. */
const LOOK = { medianMs: 1700, spread: 0.45, most: 0.3 };
/** Of the logarithm of a game's time: from day to day, and from move to move. */
const PACE_SPREAD = { game: 0.14, move: 0.5 };
/** The digits that an honest record may come with. */
const IN_A_RECORD = { pace: 0.7, habits: 0.4 };
/** One win says little of a manner, and each digit puts ten times as many honest newcomers within reach. */
const MOST_FOR_MANNER = 0.7;
/** Wasted moves per move of par. The real people waste 0.23 or more; the expert fewer, and fewer still with time to plan. */
const MISTAKES = { atSpeed: 0.15, planned: 0.06 };
/** Planning takes both time to spare, in multiples of the expert's pace, and a pause. */
const PLANNING = { fromPace: 1.3, fromPauseMs: 3500 };
/** At speed, a person meets par by luck, now and then twice running, and a solver every time. */
const STREAK = { wins: 3, upToPace: 1.5, times: 2.2 };
/** With no par, a win's length is set against other players'. Some deals are simply short, so one counts little. */
const LENGTH = { spread: 0.1, most: 1 };
/** The real people's waits vary by 0.51, and by 0.17 at the least. */
const RHYTHM = { spread: 0.22, variation: 0.3, most: 3 };
/**
 * The share of the variation in an expert's waits that the position explains. Some people's waits never follow it,
 * so each further win counts for less, and what lasts is weighed as a habit.
 */
const THOUGHT = { explained: 0.12, withReveals: 0.2, most: 1.2, mostCredit: 0.7 };
/**
 * Batches hide a player's waits. A bad network makes some too, but leaves more than this share of waits in sight.
 * Where `habitShare` of players send them, they may be the client's habit, and count only against a win at par.
 */
const BATCHES = { timedShare: 0.25, habitShare: 0.05, digits: 1.1 };
/** From the view alone, about one gamble in ten comes off, and one or two turn up in ordinary play. */
const LUCK = { flawless: 0.1, freeEscapes: 1, perEscape: 1.2 };
/** A client may play an obvious piece by itself as soon as it shows, so a few count for nothing. */
const FORESIGHT = { free: 4, each: 0.3, most: 1.5 };
/** People change devices and have good days, so a leap is never much evidence alone. */
const LEAP = { fewestWins: 3, free: 0.35, spread: 0.15, most: 1 };
/** Fewer are too small a sample of anything. */
const FEWEST_DECISIONS = 8;
/** What the expert's own games show on average, so that they add up to nothing. */
const ALLOWANCE = 0.5;
/** No game is worth more in a player's favour, so that a few poor ones cannot wash out a strong one. */
const MOST_CREDIT = 0.6;

export const SIGNS = [
  "pace",
  "efficiency",
  "look",
  "thought",
  "rhythm",
  "batches",
  "luck",
  "foresight",
  "leap",
] as const;
export type Sign = (typeof SIGNS)[number];
export type Signs = Readonly<Record<Sign, number>>;

export function isTelling({ won, decisions }: Reading): boolean {
  return won && decisions >= FEWEST_DECISIONS;
}

export function isBatched({ timed, decisions }: Reading): boolean {
  return timed < BATCHES.timedShare * decisions;
}

/** The time of a decision, less what the expert spends on looking. */
export function paceOf(game: Reading): number {
  const { elapsedMs, decisions } = game;
  return Math.max(elapsedMs - lookingMs(game), elapsedMs / 2, 1) / decisions;
}

/** How well a game was won, for comparing a player with themselves. Lower is better, and 0.1 is about 10%. */
export function formOf(game: Reading): number {
  return Math.log(paceOf(game)) + (game.par ? Math.log(1 + game.overPar / game.par) : 0);
}

/** From 1 for a win at the expert's level to 0 for one that ordinary people match. */
export function strengthOf(game: Reading, decisionMs: number): number {
  const ordinaryFrom = isAtPar(game) ? 2.5 : 1.7;
  return clamp((ordinaryFrom - paceOf(game) / decisionMs) / (ordinaryFrom - 1.25), 0, 1);
}

/** The digits by which a game's waits look drawn without regard to the position. Negative where they follow it. */
export function thoughtlessness({ timed, following, demands, reveals }: Reading): number {
  if (timed < FEWEST_DECISIONS || demands === 0) return 0;
  return digitsForNoEffect(
    following,
    demands,
    timed * (reveals > 0 ? THOUGHT.withReveals : THOUGHT.explained),
  );
}

/** Of a telling game. `earlier` are the player's telling games before it, and `inARow` those that lead up to it with no gap. */
export function signsOf(
  game: Reading,
  earlier: readonly Reading[],
  inARow: readonly Reading[],
  norms: Norms,
): Signs {
  const { decisionMs } = norms;
  // Habits differ so much that they count only where the play is strong enough to need explaining.
  const strength = game.score >= leadingFrom(norms) && !game.aided ? 1 : strengthOf(game, decisionMs);
  const look = digitsBeyond(Math.log(LOOK.medianMs / Math.max(1, game.lookMs)) / LOOK.spread);
  const efficiency =
    game.par === null ? strength * shortness(game, norms) : nearnessToPar(game, game.par, decisionMs);
  return {
    pace: pace(game, decisionMs),
    efficiency: efficiency * (isStreak([...inARow, game], decisionMs) ? STREAK.times : 1),
    look: strength * Math.min(look, LOOK.most + efficiency),
    thought:
      strength * clamp(thoughtlessness(game), -THOUGHT.mostCredit, THOUGHT.most / (1 + earlier.length)),
    rhythm: rhythm(game),
    batches:
      isBatched(game) && (norms.batching < BATCHES.habitShare || isAtPar(game))
        ? strength * BATCHES.digits
        : 0,
    luck:
      Number(game.flawless) * LUCK.flawless + Math.max(0, game.escapes - LUCK.freeEscapes) * LUCK.perEscape,
    foresight: strength * clamp((game.foreseen - FORESIGHT.free) * FORESIGHT.each, 0, FORESIGHT.most),
    leap: strength * leap(game, earlier),
  };
}

export function weightOf(signs: Signs): number {
  return Math.max(
    -MOST_CREDIT,
    SIGNS.reduce((total, sign) => total + signs[sign], -ALLOWANCE),
  );
}

/** What is odd in how a game was played, beyond what any very high score comes with. */
export function mannerOf({ pace, look, thought, rhythm, batches, foresight }: Signs): number {
  const odd = Math.max(0, pace - IN_A_RECORD.pace) + look + thought + rhythm + batches + foresight;
  return clamp(odd - IN_A_RECORD.habits, 0, MOST_FOR_MANNER);
}

function isAtPar({ par, overPar }: Reading): boolean {
  return par !== null && overPar === 0;
}

function isStreak(wins: readonly Reading[], decisionMs: number): boolean {
  const isQuickPar = (win: Reading): boolean => isAtPar(win) && paceOf(win) < STREAK.upToPace * decisionMs;
  return wins.slice(-STREAK.wins).filter(isQuickPar).length === STREAK.wins;
}

function lookingMs({ reveals }: Reading): number {
  return LOOK.medianMs + reveals * REVEAL_MS;
}

/** The logarithm of the expert's time for a game over the player's, and how much that varies by chance. */
export function leadOf(game: Reading, decisionMs: number): { lead: number; spread: number } {
  const { elapsedMs, decisions } = game;
  return {
    lead: Math.log((lookingMs(game) + decisions * decisionMs) / Math.max(1, elapsedMs)),
    spread: Math.hypot(PACE_SPREAD.game, PACE_SPREAD.move / Math.sqrt(decisions)),
  };
}

function pace(game: Reading, decisionMs: number): number {
  const { lead, spread } = leadOf(game, decisionMs);
  return digitsBeyond(lead / spread);
}

/** The moves that the expert would waste for each move of par, in the time that this game took. */
export function mistakeRateOf(game: Reading, decisionMs: number): number {
  const haste = Math.max(
    (PLANNING.fromPace * decisionMs) / paceOf(game),
    PLANNING.fromPauseMs / game.pauseMs,
  );
  return clamp(MISTAKES.atSpeed * haste, MISTAKES.planned, MISTAKES.atSpeed);
}

function nearnessToPar(game: Reading, par: number, decisionMs: number): number {
  return -Math.log10(poissonAtMost(game.overPar, mistakeRateOf(game, decisionMs) * par));
}

function shortness({ aided, moves }: Reading, { length }: Norms): number {
  if (aided || length === null) return 0;
  return Math.min(LENGTH.most, digitsBeyond((length.usual - Math.log(moves)) / LENGTH.spread));
}

function rhythm({ timed, spread }: Reading): number {
  if (timed < FEWEST_DECISIONS) return 0;
  const variation = Math.hypot(RHYTHM.variation / 2, 1 / Math.sqrt(timed));
  return Math.min(RHYTHM.most, digitsBeyond(Math.log(RHYTHM.spread / Math.max(0.01, spread)) / variation));
}

function leap(game: Reading, earlier: readonly Reading[]): number {
  if (earlier.length < LEAP.fewestWins) return 0;
  const gain = quantile(earlier.map(formOf), 0.2) - formOf(game);
  return Math.min(LEAP.most, digitsBeyond((gain - LEAP.free) / LEAP.spread));
}
