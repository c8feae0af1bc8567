export interface Clock {
  /** Whole milliseconds since 1970. */
  now(): number;
  /** Milliseconds from any origin. Unlike `now`, it never goes back. */
  monotonic(): number;
}

export const systemClock: Clock = { now: () => Date.now(), monotonic: () => performance.now() };
