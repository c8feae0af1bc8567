import type { Budget } from "../../../shared/contract/solver.ts";

/** Room for a few million positions, while several workers still fit a small machine. */
const SEARCH_BYTES = 256 * 2 ** 20;

/** A budget that starts now. */
export function timeBudget(ms: number): Budget {
  const deadline = performance.now() + ms;
  return { expired: () => performance.now() >= deadline, maxBytes: SEARCH_BYTES };
}
