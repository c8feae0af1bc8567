import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from "rate-limiter-flexible";
import type { RateLimiterAbstract } from "rate-limiter-flexible";
import { ApiError } from "../http/api-error.ts";
import type { SharedRedis } from "../realtime/redis-backplane.ts";

export interface Limit {
  readonly name: string;
  readonly points: number;
  readonly seconds: number;
  /** What a refusal says, where "too many requests" would mislead. */
  readonly message?: string;
}

/** Counts requests against named limits: for the whole cluster, or for this node while Redis is away. */
export class Limits {
  readonly #limiters = new Map<string, RateLimiterAbstract>();
  readonly #redis: SharedRedis | null;

  constructor(redis: SharedRedis | null) {
    this.#redis = redis;
  }

  /** Gives the points that `key` has now used. Throws `rate.limited` once it has used the limit up. */
  async spend(limit: Limit, key: string, points = 1): Promise<number> {
    const limiter = this.#limiters.get(limit.name) ?? this.#limiterFor(limit);
    this.#limiters.set(limit.name, limiter);
    try {
      return (await limiter.consume(key, points)).consumedPoints;
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      throw new ApiError("rate.limited", limit.message, { retryAfterMs: refusal.msBeforeNext });
    }
  }

  /** Gives back what `spend` took, for a try that turned out not to count. */
  async refund(limit: Limit, key: string): Promise<void> {
    await this.#limiters.get(limit.name)!.reward(key);
  }

  #limiterFor({ name, points, seconds }: Limit): RateLimiterAbstract {
    const own = new RateLimiterMemory({ points, duration: seconds });
    if (this.#redis === null) return own;
    return new RateLimiterRedis({
      storeClient: this.#redis.client,
      keyPrefix: `${this.#redis.prefix}limit:${name}`,
      points,
      duration: seconds,
      insuranceLimiter: own,
    });
  }
}
