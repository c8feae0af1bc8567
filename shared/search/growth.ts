import type { Budget } from "../contract/solver.ts";

/** A copy with twice the room. */
export function doubled(words: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(words.length * 2);
  larger.set(words);
  return larger;
}

/** Whether a search may go on. While its tables double, the old and the new exist together. */
export function hasRoom(budget: Budget, bytes: number): boolean {
  return bytes * 3 <= budget.maxBytes && !budget.expired();
}
