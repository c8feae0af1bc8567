import type { Clock } from "./clock.ts";
import { HOUR_MS, MINUTE_MS } from "./durations.ts";

/** More than a clock's ordinary corrections. */
export const JUMP_MS = MINUTE_MS;
/** Long enough for a time service to put a wrong clock right. */
const DOUBTED_FOR_MS = HOUR_MS;

/**
 * The time by which to do what cannot be undone, such as publishing a seed or making places final.
 * It is the wall clock's, except that it follows a jump ahead only once that has lasted.
 */
export class CautiousClock {
  readonly #clock: Clock;
  /** How far the wall clock was ahead of the monotonic one when it was last believed. */
  #offset: number;
  #doubted: { readonly offset: number; readonly since: number } | null = null;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#offset = clock.now() - clock.monotonic();
  }

  now(): number {
    const [wall, monotonic] = [this.#clock.now(), this.#clock.monotonic()];
    const offset = wall - monotonic;
    if (offset > this.#offset + JUMP_MS) {
      if (this.#doubted === null || offset > this.#doubted.offset + JUMP_MS)
        this.#doubted = { offset, since: monotonic };
      if (monotonic < this.#doubted.since + DOUBTED_FOR_MS) return Math.round(monotonic + this.#offset);
    }
    this.#offset = offset;
    this.#doubted = null;
    return wall;
  }
}
