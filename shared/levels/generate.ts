import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Game } from "../contract/game.ts";
import type { Position } from "../contract/rules.ts";
import type { Budget, Solver } from "../contract/solver.ts";
import { quantile } from "../grading/bands.ts";
import { rateLevel } from "../grading/rate-level.ts";
import { layOut } from "../session/deal.ts";
import { levelIdentity, measureOf } from "./pack-review.ts";
import type { Measure } from "./pack-review.ts";
import type { Parsed } from "./parse.ts";

export interface Attempt {
  readonly seed: string;
  readonly config: unknown;
}

/** A deal that is proven and not trivial. */
export interface Candidate extends Attempt {
  readonly identity: string;
  readonly par: number | null;
  readonly winRate: number;
  readonly games: number;
}

export interface PackOrder {
  readonly count: number;
  readonly seed: string;
  readonly configs: readonly unknown[];
  readonly measure: Measure;
  /** Evenly spaced from the first level to the last, and joined by straight lines. */
  readonly points: readonly number[];
  /** Whether the points run from 0, the easiest that the configs deal, to 100, and are not in the measure's own unit. */
  readonly relative: boolean;
}

export interface GeneratedPack {
  readonly levels: readonly Candidate[];
  readonly targets: readonly number[];
  /** How many levels are further from their targets than is tolerated. */
  readonly missed: number;
  readonly tried: number;
}

/** Rates the attempts, perhaps on other threads, and answers in their order. */
export type TryDeals = (attempts: readonly Attempt[]) => Promise<(Candidate | null)[]>;

/** Deals that show what the configs can give, before any is aimed at a level. */
const FIRST_LOOK = { inAll: 90, perConfig: 4 };
/** The ends of a relative curve leave out this share of deals each, which are too rare to fill a pack. */
const RARE_SHARE = 0.05;
const LEAST_PER_ROUND = 16;
const MOST_DEALS = { perLevel: 25, besides: 500 };
/** After so many deals in a row that fit no open place, the rest of the curve is taken to be out of reach. */
const MOST_FRUITLESS_DEALS = 400;
const WIN_RATE_TOLERANCE = 3;
const PAR_TOLERANCE = 0.03;
const PROBES = 5;

/** Only counted work decides, so that a seed gives the same pack on every machine. */
const NO_LAST_RESORT: Budget = { expired: () => true, maxBytes: 2 ** 20 };

function dealSeed(seed: string, index: number): string {
  return bytesToHex(sha256(utf8ToBytes(`${index}:${seed}`)));
}

/** The value of a level file for a deal. */
export function levelOf(game: Game, attempt: Attempt, name: string): unknown {
  return game.level.schema.parse(game.level.fromPosition!(layOut(game, attempt), name));
}

export function usualMeasure(solver: Solver, config: unknown): Measure {
  const positions = Array.from({ length: PROBES }, (_, index) =>
    layOut(solver.game, { seed: dealSeed("", index), config }),
  );
  if (positions.every(({ secret }) => secret !== null)) return "winRate";
  const rated = (position: Position): Parameters<typeof measureOf>[0][number] => ({
    hasHiddenPieces: position.secret !== null,
    rating: rateLevel(solver, position, NO_LAST_RESORT),
  });
  return measureOf(positions.map(rated));
}

/** Rates a deal as its file will be read. By win rate, the proof is a simulated player's win, so nothing is searched. */
export function tryDeal(solver: Solver, attempt: Attempt, measure: Measure): Candidate | null {
  const { game } = solver;
  const level = levelOf(game, attempt, "");
  const prover: Solver = measure === "par" ? solver : { ...solver, solve: () => ({ verdict: "unknown" }) };
  const rating = rateLevel(prover, game.level.toPosition(level), NO_LAST_RESORT);
  if (rating.verdict !== "winnable" || rating.trivial || rating[measure] === null) return null;
  const identity = bytesToHex(sha256(utf8ToBytes(levelIdentity(game, level))));
  return { ...attempt, identity, par: rating.par, winRate: rating.winRate, games: rating.games };
}

function along(points: readonly number[], count: number): number[] {
  return Array.from({ length: count }, (_, index) => {
    const at = (index / Math.max(1, count - 1)) * (points.length - 1);
    const [from, to] = [points[Math.floor(at)]!, points[Math.ceil(at)]!];
    return from + (to - from) * (at % 1);
  });
}

/** The distinct deals found and not yet placed, and what each config has been seen to give. */
class Stock {
  tried = 0;
  readonly values: number[] = [];
  readonly #order: PackOrder;
  readonly #tryDeals: TryDeals;
  #fewestGames = Infinity;
  readonly #identities = new Set<string>();
  readonly #spare = new Map<number, Candidate[]>();
  readonly #yields: Map<unknown, { tried: number; counts: Map<number, number> }>;

  constructor(order: PackOrder, tryDeals: TryDeals) {
    this.#order = order;
    this.#tryDeals = tryDeals;
    this.#yields = new Map(order.configs.map((config) => [config, { tried: 0, counts: new Map() }]));
  }

  async deal(configs: readonly unknown[]): Promise<void> {
    const attempts = configs.map((config) => ({ config, seed: dealSeed(this.#order.seed, this.tried++) }));
    for (const [index, found] of (await this.#tryDeals(attempts)).entries()) {
      const seen = this.#yields.get(configs[index])!;
      seen.tried++;
      if (found === null || this.#identities.has(found.identity)) continue;
      this.#identities.add(found.identity);
      const value = found[this.#order.measure]!;
      this.values.push(value);
      this.#fewestGames = Math.min(this.#fewestGames, found.games);
      seen.counts.set(value, (seen.counts.get(value) ?? 0) + 1);
      if (!this.#spare.has(value)) this.#spare.set(value, []);
      // Its own config, not the copy that another thread has sent back.
      this.#spare.get(value)!.push({ ...found, config: configs[index] });
    }
  }

  /** A win rate from few games moves in steps, and can be no nearer than half a step. */
  toleranceAt(target: number): number {
    if (this.#order.measure === "par") return Math.floor(PAR_TOLERANCE * target);
    return Math.max(WIN_RATE_TOLERANCE, Math.round(50 / this.#fewestGames));
  }

  /** The config whose new deals have most often fallen near the target. */
  likeliestFor(target: number): unknown {
    const width = 1 + this.toleranceAt(target);
    const chances = [...this.#yields.values()].map(({ tried, counts }) => {
      let nearness = 0;
      for (const [value, count] of counts) nearness += count / (1 + ((value - target) / width) ** 2) ** 2;
      return nearness / tried;
    });
    return [...this.#yields.keys()][chances.indexOf(Math.max(...chances))];
  }

  takeNearest(target: number, within: number): Candidate | undefined {
    let nearest: { off: number; deals: Candidate[] } | undefined;
    for (const [value, deals] of this.#spare) {
      const off = Math.abs(value - target);
      if (deals.length > 0 && off <= within && off < (nearest?.off ?? Infinity)) nearest = { off, deals };
    }
    return nearest?.deals.shift();
  }
}

function targetsOf({ points, count, relative, measure }: PackOrder, seen: readonly number[]): number[] {
  if (!relative) return along(points, count).map(Math.round);
  const [low, high] = [quantile(seen, RARE_SHARE), quantile(seen, 1 - RARE_SHARE)];
  const [easiest, hardest] = measure === "par" ? [low, high] : [high, low];
  return along(points, count).map((percent) => Math.round(easiest + ((hardest - easiest) * percent) / 100));
}

/** Deals until each place on the curve has a level near it. A place that is out of reach gets the nearest there is. */
export async function generatePack(
  order: PackOrder,
  tryDeals: TryDeals,
  onProgress: (placed: number) => void,
): Promise<Parsed<GeneratedPack>> {
  const { count, configs, measure } = order;
  const stock = new Stock(order, tryDeals);
  const each = Math.max(FIRST_LOOK.perConfig, Math.ceil(FIRST_LOOK.inAll / configs.length));
  await stock.deal(configs.flatMap((config) => Array<unknown>(each).fill(config)));
  if (stock.values.length === 0) {
    const lack = measure === "par" ? "had a par that could be found" : "was won by the simulated player";
    return { ok: false, message: `none of ${stock.tried} deals ${lack} without being trivial` };
  }

  const targets = targetsOf(order, stock.values);
  const chosen: Candidate[] = [];
  const place = (target: number, within: number): boolean => {
    const found = stock.takeNearest(target, within);
    return found !== undefined && chosen.push(found) > 0;
  };
  let open = targets;
  for (let triedAtLastFit = stock.tried; ;) {
    const left = open
      .filter((target) => !place(target, 0))
      .filter((target) => !place(target, stock.toleranceAt(target)));
    if (left.length < open.length) triedAtLastFit = stock.tried;
    open = left;
    onProgress(chosen.length);
    const isStuck = stock.tried - triedAtLastFit >= MOST_FRUITLESS_DEALS && stock.values.length >= count;
    if (open.length === 0 || isStuck || stock.tried >= MOST_DEALS.perLevel * count + MOST_DEALS.besides)
      break;
    // A few of the open places at a time, since a deal that misses its own place often fits another.
    const length = Math.max(LEAST_PER_ROUND, Math.ceil(open.length / 8));
    await stock.deal(
      Array.from({ length }, (_, at) =>
        stock.likeliestFor(open[Math.floor(((at + 0.5) * open.length) / length)]!),
      ),
    );
  }
  if (!open.every((target) => place(target, Infinity))) {
    return { ok: false, message: `${stock.tried} deals gave only ${chosen.length} distinct, proven levels` };
  }

  // Pairing both in order of size leaves the least distance, and keeps a rising curve rising.
  // Of equals, the one from the earlier config comes first, since a ladder begins with its small boards.
  chosen.sort((a, b) => a[measure]! - b[measure]! || configs.indexOf(a.config) - configs.indexOf(b.config));
  const levels = Array<Candidate>(count);
  [...targets.keys()]
    .sort((a, b) => targets[a]! - targets[b]!)
    .forEach((at, rank) => (levels[at] = chosen[rank]!));
  const missed = targets.filter(
    (target, at) => Math.abs(levels[at]![measure]! - target) > stock.toleranceAt(target),
  );
  return { ok: true, value: { levels, targets, missed: missed.length, tried: stock.tried } };
}
