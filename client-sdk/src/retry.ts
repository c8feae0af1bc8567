import { cancellation, FairdealError } from "./error.ts";
import type { Signal } from "./signal.ts";

const FIRST_DELAY_MS = 100;
/** Short enough that play resumes within moments of the server's return. */
const LONGEST_DELAY_MS = 1000;

/** Milliseconds, for measuring a wait. Some mini-game hosts have only the wall clock. */
export function monotonic(): number {
  return (globalThis.performance ?? Date).now();
}

export function pause(ms: number, signal: Signal): Promise<void> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return reject(cancellation(signal));
    const abort = (): void => {
      clearTimeout(timer);
      reject(cancellation(signal));
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal.addEventListener("abort", abort);
  });
}

/** Repeats `attempt` after retryable errors, as long as the next try would come within `patienceMs`. */
export async function retrying<Value>(
  attempt: () => Promise<Value>,
  patienceMs: number,
  signal: Signal,
): Promise<Value> {
  const giveUpAt = monotonic() + patienceMs;
  for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof FairdealError) || !error.retryable) throw error;
      // Jitter, so that a crowd that was cut off together does not come back together.
      const wait = (error.retryAfterMs ?? 0) + delay * (0.5 + Math.random() / 2);
      if (monotonic() + wait > giveUpAt) throw error;
      await pause(wait, signal);
    }
  }
}
