/** A rate limit that needs no timer: it refills by the time that has passed. `now` is in milliseconds and never goes back. */
export class TokenBucket {
  readonly #burst: number;
  readonly #perMs: number;
  #tokens: number;
  #at = -Infinity;

  constructor({ burst, perSecond }: { readonly burst: number; readonly perSecond: number }) {
    this.#burst = burst;
    this.#perMs = perSecond / 1000;
    this.#tokens = burst;
  }

  /** Spends a token if there is one. */
  take(now: number): boolean {
    this.#refill(now);
    if (this.#tokens < 1) return false;
    this.#tokens -= 1;
    return true;
  }

  /** Spends tokens whether or not they are there, and gives the milliseconds until any debt is paid. */
  borrow(now: number, tokens: number): number {
    this.#refill(now);
    this.#tokens -= tokens;
    return Math.max(0, -this.#tokens / this.#perMs);
  }

  /** Whether it has been full, and unused, ever since. */
  isFullSince(time: number): boolean {
    return this.#tokens + (time - this.#at) * this.#perMs >= this.#burst;
  }

  #refill(now: number): void {
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - this.#at) * this.#perMs);
    this.#at = now;
  }
}
