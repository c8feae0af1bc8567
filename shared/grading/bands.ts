import { DIFFICULTIES } from "../contract/solver.ts";
import type { Difficulty, Trial } from "../contract/solver.ts";

/** Whole grades, with both ends included. An end that is left out is open. */
export interface Band {
  readonly from?: number;
  readonly to?: number;
}

export type ClosedBand = Required<Band>;

/**
 * Plain JSON. A grade is a deal's par, or the percentage of its games that a simulated player wins.
 * Where a config's deals are too alike to be told apart, the difficulties overlap.
 */
export type Bands = Readonly<Record<Difficulty, Band>> & { readonly ranked: ClosedBand } & (
    | { readonly by: "winRate" }
    | {
        readonly by: "par";
        /** Of `PAR_GAMES`. It keeps out the deals of a ranked par that are full of traps. */
        readonly rankedWins: number;
      }
  );

/** The games that a simulated player gets on a deal that is graded by its par. */
export const PAR_GAMES = 8;

/** The share of proven deals that is meant to be easy, and likewise hard. By win rate, it is the least. */
const TAIL_SHARE = { par: 0.25, winRate: 0.15 };
/** A band with less than this share would keep its players waiting. */
const LEAST_SHARE = 0.1;
/** Ranked pars lie within this share of the mean par, or else there is only the nearest. */
const RANKED_PAR_REACH = 0.018;
/** Deals at about even odds tell players apart best, so ranked ones are drawn towards this win rate. */
const TELLING_RATE = 47;
/** The ranked band of win rates is meant to hold this share of the proven deals. */
const RANKED_SHARE = 0.14;
/** In points to each side of the centre. A wider ranked band would hold deals that are not alike. */
const REACH = { medium: 20, mostRanked: 15 };

export function isIn({ from = -Infinity, to = Infinity }: Band, grade: number): boolean {
  return grade >= from && grade <= to;
}

/** At least one. */
export function difficultiesOf(bands: Bands, grade: number): Difficulty[] {
  return DIFFICULTIES.filter((difficulty) => isIn(bands[difficulty], grade));
}

/** The value that this share of the others lie below. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function shareIn(band: Band, grades: readonly number[]): number {
  return grades.filter((grade) => isIn(band, grade)).length / grades.length;
}

/** The last grade of the lowest `share`. Equal grades stay together, on the side that comes nearer to it. */
function endOfTail(grades: readonly number[], share: number): number {
  const edge = quantile(grades, share);
  const without = shareIn({ to: edge - 1 }, grades);
  const isNearerWithout = share - without < shareIn({ to: edge }, grades) - share;
  return isNearerWithout && without >= LEAST_SHARE ? edge - 1 : edge;
}

/** The middle band covers `core`, as far as that leaves the outer two their share. */
function thirds(grades: readonly number[], tailShare: number, core?: ClosedBand): [Band, Band, Band] {
  const mirrored = grades.map((grade) => -grade);
  const to = Math.max(endOfTail(grades, tailShare), (core?.from ?? -Infinity) - 1);
  const from = Math.min(0 - endOfTail(mirrored, tailShare), (core?.to ?? Infinity) + 1);
  const between = { from: to + 1, to: from - 1 };
  if (shareIn(between, grades) >= LEAST_SHARE) return [{ to }, between, { from }];
  const widened = {
    from: Math.min(between.from, quantile(grades, 1 / 3)),
    to: Math.max(between.to, quantile(grades, 2 / 3)),
  };
  return [{ to }, widened, { from }];
}

function nearest(grades: readonly number[], goal: number): number {
  return grades.reduce((best, grade) => (Math.abs(grade - goal) < Math.abs(best - goal) ? grade : best));
}

/** Ranked deals have the usual par, and are won from the view as often as the usual deal of that par. */
export function bandsByPar(deals: readonly { grade: number; wins: number }[]): Bands {
  const pars = deals.map(({ grade }) => grade);
  const [easy, medium, hard] = thirds(pars, TAIL_SHARE.par);
  const usual = mean(pars);
  const centre = nearest(pars, usual);
  const ranked = {
    from: Math.min(centre, Math.ceil(usual * (1 - RANKED_PAR_REACH))),
    to: Math.max(centre, Math.floor(usual * (1 + RANKED_PAR_REACH))),
  };
  const wins = deals.filter(({ grade }) => isIn(ranked, grade)).map((deal) => deal.wins);
  // Even a very easy deal is allowed one slip.
  const rankedWins = Math.min(PAR_GAMES - 1, Math.max(1, Math.ceil(mean(wins))));
  return { by: "par", easy, medium, hard, ranked, rankedWins };
}

/** The centre lies halfway from the mean win rate to even odds, but within the middle half of the deals. */
export function bandsByWinRate(rates: readonly number[], { rankedGames }: Trial): Bands {
  const halfway = (mean(rates) + TELLING_RATE) / 2;
  const centre = nearest(rates, Math.min(quantile(rates, 0.75), Math.max(quantile(rates, 0.25), halfway)));
  const around = (reach: number): ClosedBand => ({
    from: Math.max(0, centre - reach),
    to: Math.min(100, centre + reach),
  });
  const [hard, medium, easy] = thirds(rates, TAIL_SHARE.winRate, around(REACH.medium));
  const distances = rates.map((rate) => Math.abs(rate - centre));
  // A band that is narrow beside a grade's standard error would pick its deals by luck.
  const leastReach = Math.round(3 + 70 / Math.sqrt(rankedGames));
  const reach = Math.min(REACH.mostRanked, Math.max(leastReach, quantile(distances, RANKED_SHARE)));
  return { by: "winRate", easy, medium, hard, ranked: around(reach) };
}
