import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import type { Game } from "../contract/game.ts";
import { seededRandom } from "../contract/random.ts";
import type { Random } from "../contract/random.ts";
import type { Position } from "../contract/rules.ts";
import type { Budget, Solver } from "../contract/solver.ts";
import { bandsByPar, bandsByWinRate, PAR_GAMES, quantile } from "./bands.ts";
import type { Bands } from "./bands.ts";
import { certify, searchForPar } from "./certify.ts";
import { costsOf, metered, seat, trialOf } from "./effort.ts";
import { isTrivial } from "./trivial.ts";
import { gradeByPlay } from "./win-rate.ts";

/** What a sample of a config's deals has shown. Plain JSON, and the same on every machine. */
export interface Measurement {
  /** Null if too few deals can be proven to deal any. Otherwise each difficulty gives deals. */
  readonly bands: Bands | null;
  /** Null if the config can be ranked. */
  readonly unrankable: {
    readonly reason: "never_won" | "too_slow" | "trivial";
    readonly message: string;
  } | null;
  readonly sampled: number;
  readonly proven: number;
  /** The proven deals' grades at the 10th, 50th and 90th percentiles. */
  readonly grades: readonly [low: number, median: number, high: number] | null;
  /** Roughly what one core spends on finding a ranked deal, from counted work. Null if none was found. */
  readonly rankedDealMs: number | null;
}

/** Deals that were tried, and the microseconds that they are taken to have cost. */
interface Spent {
  deals: number;
  work: number;
}

/** A measurement under way. It first grades a sample to find the bands, and then deals by them. */
export interface Survey {
  by: Bands["by"];
  readonly sampling: Spent;
  /** `wins` is of `PAR_GAMES`, and only for a deal that is graded by its par. */
  proven: { grade: number; wins: number }[];
  /** Deals that may be winnable, but whose shortest line was not found. */
  parless: number;
  /** Of the first few proven deals. */
  trivial: boolean[];
  bands: Bands | null;
  readonly dealing: Spent;
  ranked: number;
}

export type SurveyStep =
  | { readonly measurement: Measurement }
  | { readonly survey: Survey; /** From 0 to 1. */ readonly progress: number };

/** Each stage ends when it has found enough deals, or has done this much work. */
const SAMPLING = { enough: 1000, ms: 2500 };
const DEALING = { enough: 40, ms: 1200 };
/** Fewer say little of the bands, and would keep a player waiting for a deal. */
const LEAST_PROVEN = 20;
/** A player waits four seconds at most, and a pool holds hundreds of deals. */
const MAX_RANKED_DEAL_MS = 300;
const TRIVIALITY_DEALS = 9;
/** Par is given up once this many deals, and most of the winnable ones, have shown none. */
const PARLESS_DEALS = 3;

/** The same for all spellings of one config. */
export function configKey(game: Game, config: unknown): string {
  return `${game.name} ${canonicalize(game.configSchema.parse(config))}`;
}

function sample(survey: Survey, solver: Solver, position: Position, random: Random): void {
  // A par that needs a look at hidden pieces says little of how hard a deal is to play.
  if (position.secret !== null) survey.by = "winRate";
  let moves: () => number;
  if (survey.by === "winRate") {
    const played = gradeByPlay(seat(solver, position, random), trialOf(solver));
    if (played === null) return;
    survey.proven.push({ grade: played.grade, wins: 0 });
    moves = () => played.line().length;
  } else {
    const solution = searchForPar(solver, position);
    if (solution.verdict === "unwinnable") return;
    if (solution.verdict !== "winnable" || !solution.shortest) return missPar(survey);
    const player = seat(solver, position, random);
    const wins = Array.from({ length: PAR_GAMES }, () => player.wins()).filter(Boolean).length;
    survey.proven.push({ grade: solution.actions.length, wins });
    moves = () => solution.actions.length;
  }
  if (survey.trivial.length < TRIVIALITY_DEALS) {
    survey.trivial.push(isTrivial(solver.game, position, moves(), random));
  }
}

function missPar(survey: Survey): void {
  if (++survey.parless < PARLESS_DEALS || survey.parless <= survey.proven.length) return;
  survey.by = "winRate";
  survey.proven = [];
  survey.sampling.deals = 0;
}

function whyUnrankable(survey: Survey, rankedDealMs: number | null): Measurement["unrankable"] {
  const { by, sampling, proven, trivial } = survey;
  if (proven.every(({ wins }) => by === "par" && wins === 0)) {
    const message = `A simulated player who sees only the view won none of ${sampling.deals} deals.`;
    return { reason: "never_won", message };
  }
  if (trivial.filter(Boolean).length > trivial.length / 2) {
    return {
      reason: "trivial",
      message: "Its deals take only a few moves, or random moves win them as quickly.",
    };
  }
  if (rankedDealMs !== null && rankedDealMs <= MAX_RANKED_DEAL_MS) return null;
  const found = `${proven.length} of ${sampling.deals} sampled deals were proven`;
  const message = `Its deals cannot be certified fast enough: ${found}, and a ranked one takes more than ${MAX_RANKED_DEAL_MS} ms to find.`;
  return { reason: "too_slow", message };
}

function conclude(survey: Survey): Measurement {
  const { bands, sampling, dealing, ranked } = survey;
  const grades = survey.proven.map(({ grade }) => grade);
  const rankedDealMs = ranked === 0 ? null : Number((dealing.work / 1000 / ranked).toPrecision(2));
  return {
    bands,
    unrankable: whyUnrankable(survey, rankedDealMs),
    sampled: sampling.deals,
    proven: grades.length,
    grades:
      grades.length === 0 ? null : [quantile(grades, 0.1), quantile(grades, 0.5), quantile(grades, 0.9)],
    rankedDealMs,
  };
}

function progressOf(stage: typeof SAMPLING, { work }: Spent, found: number): number {
  return Math.min(1, Math.max(found / stage.enough, work / 1000 / stage.ms));
}

function newSurvey(): Survey {
  const [sampling, dealing] = [
    { deals: 0, work: 0 },
    { deals: 0, work: 0 },
  ];
  return { by: "par", sampling, proven: [], parless: 0, trivial: [], bands: null, dealing, ranked: 0 };
}

/**
 * Measures a config until the slice has expired, and for one deal at least. Each deal is seeded by the game,
 * the config and its own number, so where the slices end changes nothing.
 */
export function continueSurvey(
  solver: Solver,
  config: unknown,
  earlier: Survey | undefined,
  slice: Pick<Budget, "expired">,
): SurveyStep {
  const { game } = solver;
  const survey = earlier === undefined ? newSurvey() : structuredClone(earlier);
  const settings = game.configSchema.parse(config);
  const key = configKey(game, config);

  function nextDeal(stage: "sampling" | "dealing"): [Solver, Position, Random] {
    const spent = survey[stage];
    const random = seededRandom(bytesToHex(sha256(utf8ToBytes(`${key} ${stage} ${spent.deals++}`))));
    const position = game.deal(settings, random);
    const costs = costsOf(solver, position);
    spent.work += costs.deal;
    return [metered(solver, costs, (microseconds) => (spent.work += microseconds)), position, random];
  }
  const sampled = (): number => progressOf(SAMPLING, survey.sampling, survey.proven.length);
  const dealt = (): number => progressOf(DEALING, survey.dealing, survey.ranked);

  do {
    if (survey.bands === null) {
      sample(survey, ...nextDeal("sampling"));
      if (sampled() < 1) continue;
      if (survey.proven.length < LEAST_PROVEN) return { measurement: conclude(survey) };
      const grades = survey.proven.map(({ grade }) => grade);
      survey.bands =
        survey.by === "par" ? bandsByPar(survey.proven) : bandsByWinRate(grades, trialOf(solver));
    } else {
      const [counting, position, random] = nextDeal("dealing");
      if (certify(counting, position, survey.bands, random, true)?.ranked) survey.ranked++;
      if (dealt() === 1) return { measurement: conclude(survey) };
    }
  } while (!slice.expired());
  return { survey, progress: (sampled() * SAMPLING.ms + dealt() * DEALING.ms) / (SAMPLING.ms + DEALING.ms) };
}

/** All of a measurement at once, which takes a few seconds at most. */
export function measure(solver: Solver, config: unknown): Measurement {
  const step = continueSurvey(solver, config, undefined, { expired: () => false });
  return (step as { measurement: Measurement }).measurement;
}
