import { TokenBucket } from "../../../shared/protocol/token-bucket.ts";
import type { Clock } from "../../platform/time/clock.ts";
import type { Pool } from "./pool.ts";
import type { Certified } from "./tasks.ts";

/** Per pool and node. It caps what practice can cost the solvers, however many players come. */
const FRESH_DEALS = { burst: 24, perSecond: 1 } as const;
/** Enough that a player seldom meets a deal twice, even in a long rush. */
const MAX_RECENT = 256;

/** Gives fresh practice deals up to a rate, and beyond it shares the recent ones in turn. */
export class PracticeShelf {
  readonly #pool: Pool;
  readonly #clock: Clock;
  readonly #fresh = new TokenBucket(FRESH_DEALS);
  /** Promises, so that a crowd at an empty pool shares the first few deals as they arrive. */
  #recent: Promise<Certified>[] = [];
  #turn = 0;

  constructor(pool: Pool, clock: Clock) {
    this.#pool = pool;
    this.#clock = clock;
  }

  take(): Promise<Certified> {
    if (!this.#fresh.take(this.#clock.monotonic()) && this.#recent.length > 0) {
      return this.#recent[this.#turn++ % this.#recent.length]!;
    }
    const deal = this.#pool.take();
    this.#recent = [...this.#recent.slice(1 - MAX_RECENT), deal];
    deal.catch(() => (this.#recent = this.#recent.filter((each) => each !== deal)));
    return deal;
  }
}
