import { DIFFICULTIES } from "../../../shared/contract/solver.ts";
import type { Variant } from "../catalogue/catalogue.ts";
import type { GameCore } from "../core.ts";
import type { Deal } from "../sessions/deal.ts";
import { orderingFrom } from "./order.ts";
import { Pool } from "./pool.ts";
import type { PoolPorts, Targets } from "./pool.ts";
import { PracticeShelf } from "./practice-shelf.ts";
import { Refiller } from "./refiller.ts";
import type { Band, Certified } from "./tasks.ts";
import type { Workers } from "./workers.ts";

export interface PoolSize {
  readonly game: string;
  readonly preset: string;
  readonly band: Band;
  readonly size: number;
}

/** Covers a rush of ranked starts, and takes some seconds of one core to fill. */
export const DEFAULT_POOL_SIZE = 256;
/** Practice needs no more, since it shares deals in a rush. */
const MAX_PRACTICE_POOL = 32;
/** A pool that nobody has asked for is filled to this share only, so that a new server is soon idle. */
const UNASKED_SHARE = 8;

function targetsOf(size: number): Targets {
  return { asked: size, unasked: Math.floor(size / UNASKED_SHARE) };
}

/** The pools of every preset that can be certified. */
export class Pools {
  readonly #all: Pool[] = [];
  readonly #sources = new Map<string, { take(): Promise<Certified> }>();
  readonly #refiller: Refiller;

  constructor(core: GameCore, workers: Workers) {
    const { store, settings, games, clock, log } = core;
    const order = orderingFrom(workers, log);
    this.#refiller = new Refiller(core, order);
    const ports: PoolPorts = {
      store,
      order,
      threads: workers.threads,
      onDrawn: (pool) => this.#refiller.wake(pool),
    };
    const size = settings.poolSize ?? DEFAULT_POOL_SIZE;
    const variants = games.modules
      .flatMap(({ game }) => Object.keys(game.presets).map((preset) => games.variant(game.name, preset)))
      .filter(({ rankedSeconds }) => rankedSeconds !== null);
    for (const variant of variants) {
      for (const band of ["ranked", ...DIFFICULTIES] as const) {
        const ranked = band === "ranked";
        const pool = new Pool(
          ports,
          variant,
          band,
          targetsOf(ranked ? size : Math.min(size, MAX_PRACTICE_POOL)),
        );
        this.#all.push(pool);
        this.#sources.set(keyOf(variant, band), ranked ? pool : new PracticeShelf(pool, clock));
      }
    }
  }

  /** Starts on what the pools lack, default presets first. */
  fill(): void {
    const isDefault = ({ variant }: Pool): number => Number(variant.preset === variant.game.defaultPreset);
    for (const pool of this.#all.toSorted((a, b) => isDefault(b) - isDefault(a))) this.#refiller.wake(pool);
  }

  async take(variant: Variant, band: Band): Promise<Deal> {
    const { seed, par, difficulty } = await this.#sources.get(keyOf(variant, band))!.take();
    return { source: { seed, config: variant.config }, proven: true, par, difficulty, level: null };
  }

  async sizes(): Promise<PoolSize[]> {
    const sizes: PoolSize[] = [];
    for (const pool of this.#all) {
      const { variant, band } = pool;
      sizes.push({ game: variant.game.name, preset: variant.preset, band, size: await pool.size() });
    }
    return sizes;
  }

  stop(): Promise<void> {
    return this.#refiller.stop();
  }
}

function keyOf({ game, preset }: Variant, band: Band): string {
  return `${game.name}/${preset}/${band}`;
}
