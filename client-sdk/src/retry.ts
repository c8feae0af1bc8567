import { cancellation, FairdealError } from "./error.ts";

const FIRST_DELAY_MS = 100;
/** Short enough that play resumes within moments of the server's return. */
const LONGEST_DELAY_MS = 1000;

export function pause(ms: number, signal: AbortSignal): Promise<void> {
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
    signal.addEventListener("abort", abort, { once: true });
  });
}

/** Repeats `attempt` after retryable errors, as long as the next try would come within `patienceMs`. */
export async function retrying<Value>(
  attempt: () => Promise<Value>,
  patienceMs: number,
  signal: AbortSignal,
): Promise<Value> {
  const giveUpAt = performance.now() + patienceMs;
  for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof FairdealError) || !error.retryable) throw error;
      // Jitter, so that a crowd that was cut off together does not come back together.
      const wait = (error.retryAfterMs ?? 0) + delay * (0.5 + Math.random() / 2);
      if (performance.now() + wait > giveUpAt) throw error;
      await pause(wait, signal);
    }
  }
}
