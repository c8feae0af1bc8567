import type { Store } from "../../platform/database/store.ts";
import type { Variant } from "../catalogue/catalogue.ts";
import type { PlaceOrder } from "./order.ts";
import { countDeals, drawDeals, stockName } from "./stock.ts";
import type { Band, Certified } from "./tasks.ts";
import { briefly, dealerBusy } from "./wait.ts";

export interface PoolPorts {
  readonly store: Store;
  readonly order: PlaceOrder;
  readonly threads: number;
  /** The stored pool has shrunk, or was found empty. */
  onDrawn(pool: Pool): void;
}

/** How many deals a pool keeps in the database, before and after it is first asked for one. */
export interface Targets {
  readonly unasked: number;
  readonly asked: number;
}

/** A node draws an eighth of a pool at a time, so that several nodes can share it, and no more than a crash may waste. */
const DRAW_SHARE = 8;
const MAX_DRAW = 32;
/** More than could be dealt before they gave up. The rest are told at once to try again. */
const MAX_WAITERS = 1000;

/** The deals of one preset and band. Each is given out once. */
export class Pool {
  readonly variant: Variant;
  readonly band: Band;
  readonly name: string;
  readonly drawSize: number;
  readonly #ports: PoolPorts;
  readonly #targets: Targets;
  /** Drawn from the database, so that most starts cost it nothing. */
  readonly #inHand: Certified[] = [];
  readonly #waiters = new Set<PromiseWithResolvers<Certified>>();
  #asked = false;
  #serving = false;

  constructor(ports: PoolPorts, variant: Variant, band: Band, targets: Targets) {
    this.#ports = ports;
    this.#targets = targets;
    this.variant = variant;
    this.band = band;
    this.name = stockName(variant.game, variant.config, `${variant.preset}/${band}`);
    this.drawSize = Math.min(MAX_DRAW, Math.ceil(targets.asked / DRAW_SHARE));
  }

  get asked(): boolean {
    return this.#asked;
  }

  get target(): number {
    return this.#asked ? this.#targets.asked : this.#targets.unasked;
  }

  /** The deals that this node could give out without a solver. */
  async size(): Promise<number> {
    return (await countDeals(this.#ports.store.db, this.name)) + this.#inHand.length;
  }

  async take(): Promise<Certified> {
    const ready = this.#inHand.pop();
    if (ready !== undefined) return ready;
    if (this.#waiters.size >= MAX_WAITERS) throw dealerBusy();
    const waiter = Promise.withResolvers<Certified>();
    this.#waiters.add(waiter);
    this.#asked = true;
    if (!this.#serving) void this.#serve();
    return briefly(waiter.promise).finally(() => this.#waiters.delete(waiter));
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    try {
      while (this.#waiters.size > 0) {
        const count = Math.max(this.drawSize, this.#waiters.size);
        const drawn = await drawDeals(this.#ports.store, this.name, count);
        this.#handOut(drawn);
        if (drawn.length < count) await this.#dealForWaiters();
      }
    } catch (error) {
      for (const { reject } of this.#waiters) reject(error);
      this.#waiters.clear();
    }
    this.#serving = false;
    this.#ports.onDrawn(this);
  }

  /** These deals go straight to their players, and never through the database. */
  async #dealForWaiters(): Promise<void> {
    const { order, threads } = this.#ports;
    const waiting = this.#waiters.size;
    const slices = Array.from({ length: Math.min(threads, waiting) }, async () => {
      const { deals } = await order("awaited", this.variant, { [this.band]: Math.ceil(waiting / threads) });
      this.#handOut(deals[this.band] ?? []);
    });
    await Promise.all(slices);
  }

  #handOut(deals: readonly Certified[]): void {
    this.#inHand.push(...deals);
    for (const waiter of this.#waiters) {
      const deal = this.#inHand.pop();
      if (deal === undefined) return;
      this.#waiters.delete(waiter);
      waiter.resolve(deal);
    }
  }
}
