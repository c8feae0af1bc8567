import { randomBytes } from "node:crypto";
import { seededRandom } from "../../../shared/contract/random.ts";
import type { Random } from "../../../shared/contract/random.ts";
import type { GameTypes, Position, Step } from "../../../shared/contract/rules.ts";
import { DIFFICULTIES } from "../../../shared/contract/solver.ts";
import type { Difficulty, Solver } from "../../../shared/contract/solver.ts";
import type { Bands } from "../../../shared/grading/bands.ts";
import { certify } from "../../../shared/grading/certify.ts";
import { continueSurvey } from "../../../shared/grading/measure.ts";
import type { Survey, SurveyStep } from "../../../shared/grading/measure.ts";
import { rateLevel } from "../../../shared/grading/rate-level.ts";
import type { LevelRating } from "../../../shared/grading/rate-level.ts";
import { layOut } from "../../../shared/session/deal.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { timeBudget } from "./budget.ts";
import { positionKey } from "./position-key.ts";

export type Band = Difficulty | "ranked";

/** What is kept of a deal. The seed and the config decide the rest. */
export interface Certified {
  readonly seed: string;
  readonly par: number | null;
  readonly difficulty: Difficulty;
}

/** Measured bands, or those that a solver with a `certify` of its own keeps for one of its game's presets. */
export type Grading = Bands | { readonly by: "solver"; readonly preset: string };

export interface Order {
  readonly config: unknown;
  readonly bands: Grading;
  readonly wanted: Readonly<Partial<Record<Band, number>>>;
  /** When to come back with what there is, so that more urgent work gets its turn. */
  readonly sliceMs: number;
}

export interface Batch {
  /** Each deal is in one band only, so a practice deal is never a ranked one. */
  readonly deals: Readonly<Partial<Record<Band, Certified[]>>>;
  readonly tried: number;
  /** The seeds for which the solver gave a line that does not win. They are not dealt. */
  readonly disproved: readonly string[];
}

/** Each action of a winning line, after the key of the position that it is played in. */
export type HintLine = readonly (readonly [position: string, action: GameTypes["action"]])[];

export type Search =
  | { readonly verdict: "winnable"; readonly line: HintLine; readonly par: number | null }
  | { readonly verdict: "unwinnable" | "unknown" };

/** A level is the median of this many deals, so that luck does not undo the ladder's order. */
const LADDER_CANDIDATES = 5;
/** Past this, the candidates found so far will do, since a player may be waiting. */
const LADDER_CHOOSING_MS = 400;
const LADDER_SOLVE_MS = 1000;
const LADDER_GIVE_UP_MS = 4000;
/** A level with hidden pieces is one that a simulated player wins within this many tries. */
const LADDER_TRIES = 30;
/** For a level that neither a quick search nor a simulated player has won. */
const STUBBORN_LEVEL_MS = 10_000;

const SEED_BYTES = 32;
/** Asking the system for one seed costs as much as laying out its deal. */
const SEEDS_PER_DRAW = 64;

function* freshSeeds(): Generator<string, never> {
  for (;;) {
    const bytes = randomBytes(SEED_BYTES * SEEDS_PER_DRAW);
    for (let at = 0; at < bytes.length; at += SEED_BYTES) yield bytes.toString("hex", at, at + SEED_BYTES);
  }
}

const seeds = freshSeeds();

/** A stream for the simulated players, apart from those that deal. */
function playersRandom(): Random {
  return seededRandom(seeds.next().value);
}

function freshDeal({ game }: Solver, config: unknown): { seed: string; position: Position } {
  const seed = seeds.next().value;
  return { seed, position: layOut(game, { seed, config }) };
}

function fillOrder(solver: Solver, { config, bands, wanted, sliceMs }: Order): Batch {
  const slice = timeBudget(sliceMs);
  const deals: Partial<Record<Band, Certified[]>> = {};
  const disproved: string[] = [];
  const lacks = (band: Band): boolean => (deals[band]?.length ?? 0) < (wanted[band] ?? 0);
  const random = playersRandom();
  let tried = 0;
  do {
    tried++;
    const { seed, position } = freshDeal(solver, config);
    const rankedOnly = !DIFFICULTIES.some(lacks);
    const certificate =
      bands.by === "solver"
        ? solver.certify!(position, bands.preset, random, rankedOnly)
        : certify(solver, position, bands, random, rankedOnly);
    if (certificate === null) continue;
    const { actions, par, difficulty, ranked } = certificate;
    const band = ranked && lacks("ranked") ? "ranked" : difficulty;
    if (!lacks(band)) continue;
    if (lineWins(solver.game, position, actions)) (deals[band] ??= []).push({ seed, par, difficulty });
    else disproved.push(seed);
  } while ((Object.keys(wanted) as Band[]).some(lacks) && !slice.expired());
  return { deals, tried, disproved };
}

function search(
  solver: Solver,
  { position, budgetMs, forHints = false }: { position: Position; budgetMs: number; forHints?: boolean },
): Search {
  const { game } = solver;
  const solution = solver.solve(position, { ...timeBudget(budgetMs), forHints });
  if (solution.verdict !== "winnable") return solution;
  if (!lineWins(game, position, solution.actions))
    throw new Error(`A line of ${game.name}'s solver does not win.`);
  let next = position;
  const line = solution.actions.map((action) => {
    const key = positionKey(next);
    next = (game.reduce(next, action) as Step).position;
    return [key, action] as const;
  });
  return { verdict: "winnable", line, par: solution.shortest ? line.length : null };
}

function winnableFromView(solver: Solver, position: Position, random: Random): boolean {
  if (position.secret === null) return true;
  for (let tries = 0; tries < LADDER_TRIES; tries++) {
    if (lineWins(solver.game, position, solver.simulate(position, random))) return true;
  }
  return false;
}

/** Null if none was found in time. */
function chooseLevel(solver: Solver, { config }: { config: unknown }): Omit<Certified, "difficulty"> | null {
  const choosing = timeBudget(LADDER_CHOOSING_MS);
  const trying = timeBudget(LADDER_GIVE_UP_MS);
  const candidates: { seed: string; par: number | null; length: number }[] = [];
  const random = playersRandom();
  while (candidates.length < LADDER_CANDIDATES && !(candidates.length > 0 ? choosing : trying).expired()) {
    const { seed, position } = freshDeal(solver, config);
    if (!winnableFromView(solver, position, random)) continue;
    const found = search(solver, { position, budgetMs: LADDER_SOLVE_MS });
    if (found.verdict === "winnable") candidates.push({ seed, par: found.par, length: found.line.length });
  }
  const median = candidates.sort((a, b) => a.length - b.length)[candidates.length >> 1];
  return median === undefined ? null : { seed: median.seed, par: median.par };
}

/** One slice of measuring a config. The first has no survey. */
function measure(
  solver: Solver,
  { config, survey, sliceMs }: { config: unknown; survey?: Survey; sliceMs: number },
): SurveyStep {
  return continueSurvey(solver, config, survey, timeBudget(sliceMs));
}

function rate(solver: Solver, { position }: { position: Position }): LevelRating {
  return rateLevel(solver, position, timeBudget(STUBBORN_LEVEL_MS));
}

function certifiesItself(solver: Solver, _input: null): boolean {
  return solver.certify !== undefined;
}

/** All that a worker thread does. */
export const TASKS = { fillOrder, search, chooseLevel, measure, rateLevel: rate, certifiesItself };
export type Tasks = typeof TASKS;
