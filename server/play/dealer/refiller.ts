import type { Core } from "../../platform/core.ts";
import type { PlaceOrder } from "./order.ts";
import type { Pool } from "./pool.ts";
import { countDeals, storeDeals } from "./stock.ts";
import type { Band } from "./tasks.ts";

/** A band that this many deals in a row have missed is left alone until a player asks for it. */
const MAX_FRUITLESS_TRIES = 5000;
/** Keeps one insert short. */
const MAX_PER_SLICE = 200;

/** Tops up the stored pools, a slice at a time and in turn. With none short, nothing runs. */
export class Refiller {
  readonly #core: Pick<Core, "store" | "log">;
  readonly #order: PlaceOrder;
  /** The pools that may be short, next first, each with the deals tried since it last gained one. */
  readonly #due = new Map<Pool, number>();
  #running: Promise<void> | null = null;
  #stopped = false;

  constructor(core: Pick<Core, "store" | "log">, order: PlaceOrder) {
    this.#core = core;
    this.#order = order;
  }

  wake(pool: Pool): void {
    if (this.#stopped || pool.target === 0) return;
    this.#due.set(pool, 0);
    this.#running ??= this.#run();
  }

  /** Resolves when the slice in progress has ended, which closing the workers brings about. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#running;
  }

  async #run(): Promise<void> {
    while (this.#due.size > 0 && !this.#stopped) {
      const due = [...this.#due.keys()];
      const { variant } = due.find(({ asked }) => asked) ?? due[0]!;
      // One deal can fall in any band, so a preset's pools are filled together.
      await this.#slice(due.filter((pool) => pool.variant === variant)).catch((error: unknown) => {
        const facts = { err: error, game: variant.game.name, preset: variant.preset };
        if (!this.#stopped) this.#core.log.error(facts, "could not refill a pool");
      });
    }
    this.#running = null;
  }

  async #slice(pools: readonly Pool[]): Promise<void> {
    const { store, log } = this.#core;
    // Off the list while they are worked on: a failure then drops them, and a draw meanwhile puts them back.
    const tries = pools.map((pool) => this.#due.get(pool)!);
    for (const pool of pools) this.#due.delete(pool);
    const counts = await Promise.all(pools.map(({ name }) => countDeals(store.db, name)));
    const short = pools
      .map((pool, index) => ({ pool, stored: counts[index]!, fruitless: tries[index]! }))
      .filter(({ pool, stored }) => stored < pool.target);
    if (short.length === 0) return;

    // On a new database this also has the players' thread started before the first of them comes.
    const dry = short.filter(({ stored }) => stored === 0);
    const wanted: Partial<Record<Band, number>> = {};
    for (const { pool } of dry) wanted[pool.band] = Math.min(pool.drawSize, pool.target);
    if (dry.length === 0) {
      for (const { pool, stored } of short) wanted[pool.band] = Math.min(MAX_PER_SLICE, pool.target - stored);
    }
    const { deals, tried } = await this.#order(
      dry.length > 0 ? "restock" : "background",
      pools[0]!.variant,
      wanted,
    );
    await storeDeals(
      store.db,
      pools.flatMap(({ name, band }) => deals[band]?.map((deal) => ({ ...deal, pool: name })) ?? []),
    );

    for (const { pool, fruitless } of short) {
      const missed = deals[pool.band] ? 0 : fruitless + (wanted[pool.band] ? tried : 0);
      if (missed < MAX_FRUITLESS_TRIES) this.#due.set(pool, missed);
      else log.warn({ pool: pool.name, tried: missed }, "the solver certifies no deal of this band");
    }
  }
}
