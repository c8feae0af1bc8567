import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import type { RateLimiterAbstract } from "rate-limiter-flexible";
import { ApiError } from "./http/api-error.ts";

export interface Limit {
  readonly name: string;
  readonly points: number;
  readonly seconds: number;
}

/** Counts requests against named limits. */
export class Limits {
  readonly #limiters = new Map<string, RateLimiterAbstract>();

  /** Throws `rate.limited` once `key` has used the limit up. */
  async spend({ name, points, seconds }: Limit, key: string): Promise<void> {
    const limiter = this.#limiters.get(name) ?? new RateLimiterMemory({ points, duration: seconds });
    this.#limiters.set(name, limiter);
    try {
      await limiter.consume(key);
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      throw new ApiError("rate.limited", undefined, { retryAfterMs: refusal.msBeforeNext });
    }
  }
}
