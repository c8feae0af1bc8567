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

const BANDS = ["ranked", ...DIFFICULTIES] as const;

interface Source {
  readonly pool: Pool;
  take(): Promise<Certified>;
}

/** The pools of every preset that can be certified. A retired one keeps them for the contests that are still open. */
export class Pools {
  readonly #core: GameCore;
  readonly #ports: PoolPorts;
  readonly #refiller: Refiller;
  /** By game and edition. */
  readonly #sources = new Map<string, ReadonlyMap<Band, Source>>();

  constructor(core: GameCore, workers: Workers) {
    const order = orderingFrom(workers, core.log);
    this.#core = core;
    this.#refiller = new Refiller(core, order);
    this.#ports = {
      store: core.store,
      order,
      threads: workers.threads,
      onDrawn: (pool) => this.#refiller.wake(pool),
    };
  }

  /** Starts on what the pools of the offered presets lack, default presets first. */
  fill(): void {
    const { games } = this.#core;
    const isDefault = ({ variant }: Pool): number =>
      Number(variant.name === games.offered(variant.game.name).defaultPreset);
    for (const pool of this.#offered().sort((a, b) => isDefault(b) - isDefault(a))) this.#refiller.wake(pool);
  }

  async take(variant: Variant, band: Band): Promise<Deal> {
    const { seed, par, difficulty } = await this.#sourcesOf(variant).get(band)!.take();
    return { source: { seed, config: variant.config }, proven: true, par, difficulty, level: null };
  }

  async sizes(): Promise<PoolSize[]> {
    const sizes: PoolSize[] = [];
    for (const pool of this.#offered()) {
      const { variant, band } = pool;
      sizes.push({ game: variant.game.name, preset: variant.name, band, size: await pool.size() });
    }
    return sizes;
  }

  stop(): Promise<void> {
    return this.#refiller.stop();
  }

  #offered(): Pool[] {
    return [...this.#core.games.offer.games.values()]
      .flatMap(({ presets }) => [...presets.values()])
      .filter(({ rankedSeconds }) => rankedSeconds !== null)
      .flatMap((variant) => [...this.#sourcesOf(variant).values()].map(({ pool }) => pool));
  }

  #sourcesOf(variant: Variant): ReadonlyMap<Band, Source> {
    const key = `${variant.game.name}/${variant.preset}`;
    if (!this.#sources.has(key))
      this.#sources.set(key, new Map(BANDS.map((band) => [band, this.#newSource(variant, band)])));
    return this.#sources.get(key)!;
  }

  #newSource(variant: Variant, band: Band): Source {
    const { settings, clock } = this.#core;
    const size = settings.poolSize ?? DEFAULT_POOL_SIZE;
    const ranked = band === "ranked";
    const targets = targetsOf(ranked ? size : Math.min(size, MAX_PRACTICE_POOL));
    const pool = new Pool(this.#ports, variant, band, targets);
    const giver = ranked ? pool : new PracticeShelf(pool, clock);
    return { pool, take: () => giver.take() };
  }
}
