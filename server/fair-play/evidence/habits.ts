// What no single win can show, but a player's better wins show together. A habit lasts, so more games make it surer
// and no rarer: each counts for no more than the share of people who may have it.
// The figures for waits are those of the real people in `signs.ts`, with a margin.
import { BUILT_IN_NORMS } from "./norms.ts";
import type { Norms } from "./norms.ts";
import type { Cadence, Reading } from "./reading.ts";
import { formOf, isBatched, leadOf, mistakeRateOf, paceOf, thoughtlessness } from "./signs.ts";
import { clamp, density, deviation, digitsBeyond, mean, quantile, sum } from "./statistics.ts";

/** How strongly people show something that a timer does not, and the share of them who may not show it at all. */
interface Trait {
  readonly usual: number;
  readonly spread: number;
  readonly lacking: number;
}

/** The logarithm of the first look over a usual wait. The real people look for 2 to 7 of those. */
const START: Trait = { usual: 1, spread: 0.35, lacking: 0.04 };
/** The longer of two waits, as the first look is, exceeds a usual one by this many deviations. */
const LONGER_OF_TWO = 0.56;
/** All 14 real people quicken as a game goes on. In another game they might slow down, so either counts. */
const DRIFT: Trait = { usual: 0.42, spread: 0.16, lacking: 0.1 };
/** A hand can be no quicker than it is, but a thought can take any time, so long waits outweigh short ones. */
const SKEW: Trait = { usual: 0.3, spread: 0.1, lacking: 0.1 };
/** A network that bunches more than this share of choices also blurs that. */
const ROUGH_SHARE = 0.06;
/** People have good games and bad ones: their pace varies by `byGame`, beyond what its single waits explain. */
const MOOD = { byGame: 0.11, spread: 0.5, lacking: 0.05 };
/** On a server that has learnt nothing, and only where there is a par. */
const PAR_LENGTH: NonNullable<Norms["length"]> = { usual: -0.03, byPlayer: 0.02, byWin: 0.09 };
/** In a game with few reveals and no repeats, this says little that the drift does not. */
const MOST_FOR_THOUGHT = 0.7;
/** The expert is already at the margin of what people do, so few keep up a pace that is much quicker. */
const SPEED = { byPlayer: 0.03, most: 3.5 };
const MOST_FOR_LENGTH = 2.7;
const MOST_FOR_BATCHES = 2.4;
/** Somebody has to be the best, so standing alone is never enough. */
const MOST_FOR_STANDING = 2;
/** The pace of people's good wins, for a player who is above all the few that a server knows. */
const PEOPLE = { paceMs: 1150, spread: 0.27, slowMs: 1800 };
/** A player's level is that of one win in four, so that poor games, played to mislead, do not set it. */
const GOOD_SHARE = 0.25;
/** Wins whose form is worse than that by more than this are left out. */
const REACH = 0.45;
/** A few short deals make both short lines and high scores. */
const FEWEST_WINS = { usual: 3, forLines: 5 };
const NO_TIMING = { start: 0, thought: 0, drift: 0, skew: 0, mood: 0 };

export const HABITS = [
  "standing",
  "speed",
  "lines",
  "batches",
  "start",
  "thought",
  "drift",
  "skew",
  "mood",
] as const;
export type Habit = (typeof HABITS)[number];
/** In digits. */
export type Habits = Readonly<Record<Habit, number>>;

export function betterWinsOf<Win extends Reading>(wins: readonly Win[]): Win[] {
  const worst = quantile(wins.map(formOf), GOOD_SHARE) + REACH;
  return wins.filter((win) => formOf(win) <= worst);
}

export function goodScoreOf(wins: readonly Reading[]): number {
  return -quantile(
    wins.map(({ score }) => -score),
    GOOD_SHARE,
  );
}

/** How long a win's line was, where 0.1 is about 10%. With a par, it is set against the expert's in the same time. */
export function lengthOf(win: Reading): number {
  const { par, overPar, moves } = win;
  return par ? overPar / par - mistakeRateOf(win, BUILT_IN_NORMS.decisionMs) : Math.log(moves);
}

export function habitsOf(wins: readonly Reading[], norms: Norms): Habits {
  // A booster may be what made a line short or a score high.
  const unaided = wins.filter(({ aided }) => !aided);
  const cadences = wins.flatMap((win) => (win.cadence ? { ...win.cadence, win } : []));
  const isBatching = wins.length >= FEWEST_WINS.usual && wins.filter(isBatched).length > wins.length / 2;
  return {
    standing: unaided.length < FEWEST_WINS.usual ? 0 : standing(unaided, norms),
    speed: wins.length < FEWEST_WINS.usual ? 0 : speed(wins, norms),
    lines: unaided.length < FEWEST_WINS.forLines ? 0 : lines(unaided, norms),
    batches: isBatching ? clamp(-Math.log10(norms.batching), 0, MOST_FOR_BATCHES) : 0,
    ...(cadences.length < FEWEST_WINS.usual ? NO_TIMING : timing(cadences)),
  };
}

/** What is odd in how the wins were played, however good they are. */
export function oddnessOf(habits: Habits): number {
  return sum(HABITS.map((habit) => habits[habit])) - habits.standing;
}

/** Whether such wins are no better than most players'. */
export function isOrdinary(wins: readonly Reading[], { goods }: Norms): boolean {
  return goods.length === 0
    ? quantile(wins.map(paceOf), GOOD_SHARE) > PEOPLE.slowMs
    : goodScoreOf(wins) < quantile(goods, 0.5);
}

function standing(wins: readonly Reading[], { goods }: Norms): number {
  const good = goodScoreOf(wins);
  const above = goods.filter((other) => other > good).length;
  const byPace = digitsBeyond(
    Math.log(PEOPLE.paceMs / quantile(wins.map(paceOf), GOOD_SHARE)) / PEOPLE.spread,
  );
  const byRank = Math.log10((goods.length + 1) / (above + 1));
  return Math.min(MOST_FOR_STANDING, above === 0 ? Math.max(byRank, byPace) : byRank);
}

function speed(wins: readonly Reading[], { decisionMs }: Norms): number {
  const leads = wins.map((win) => leadOf(win, decisionMs));
  const byChance = mean(leads.map(({ spread }) => spread)) / Math.sqrt(wins.length);
  const z = mean(leads.map(({ lead }) => lead)) / Math.hypot(SPEED.byPlayer, byChance);
  return Math.min(SPEED.most, digitsBeyond(z));
}

function lines(wins: readonly Reading[], norms: Norms): number {
  const expert = norms.length ?? (wins.every(({ par }) => par) ? PAR_LENGTH : null);
  if (expert === null) return 0;
  const error = Math.hypot(expert.byPlayer, expert.byWin / Math.sqrt(wins.length));
  return Math.min(MOST_FOR_LENGTH, digitsBeyond((expert.usual - mean(wins.map(lengthOf))) / error));
}

function timing(
  cadences: readonly (Cadence & { readonly win: Reading })[],
): Pick<Habits, keyof typeof NO_TIMING> {
  const waits = sum(cadences.map(({ count }) => count));
  const pooled = (figure: (cadence: Cadence) => number): number =>
    sum(cadences.map((cadence) => cadence.count * figure(cadence))) / waits;
  const variance = Math.max(
    0.01,
    pooled(({ spread }) => spread ** 2),
  );
  const isRough = sum(cadences.map(({ bunched }) => bunched)) > ROUGH_SHARE * waits;
  // How far the games' levels would vary if all their waits came from one timer, and how far they do.
  const byChance = mean(cadences.map(({ count }) => variance / (count - 1)));
  const degrees = cadences.length - 1;
  const byGame = (deviation(cadences.map(({ level }) => level)) ** 2 * cadences.length) / degrees;
  const mood = { ...MOOD, usual: Math.log(1 + MOOD.byGame ** 2 / byChance) };
  const look = mean(
    cadences.map(({ win, level, spread }) => Math.log1p(win.lookMs) - level - LONGER_OF_TWO * spread),
  );
  return {
    start: lackOf(START, look, Math.sqrt(variance / cadences.length)),
    thought: clamp(sum(cadences.map(({ win }) => thoughtlessness(win))), 0, MOST_FOR_THOUGHT),
    drift: lackOf(DRIFT, Math.abs(pooled(({ drift }) => drift)), Math.sqrt((12 * variance) / waits)),
    skew: isRough
      ? 0
      : lackOf(
          SKEW,
          pooled(({ skew }) => skew),
          1 / Math.sqrt(waits),
        ),
    mood: lackOf(mood, Math.log(byGame / byChance), Math.sqrt(2 / degrees)),
  };
}

/** The digits by which a measurement is likelier from a timer, which shows 0, than from a person. */
function lackOf({ usual, spread, lacking }: Trait, measured: number, error: number): number {
  const shown = clamp(measured, 0, usual);
  const likelierShown = density(shown - usual, Math.hypot(spread, error)) / density(shown, error);
  return Math.max(0, -Math.log10(lacking + (1 - lacking) * likelierShown));
}
