import type { Clock } from "../../server/platform/time/clock.ts";

/** Runs at real speed, so that timers work, and can be moved forward. */
export class TestClock implements Clock {
  #calendarShift: number;
  #moved = 0;

  constructor(start = Date.now()) {
    this.#calendarShift = start - Date.now();
  }

  now() {
    return Date.now() + this.#calendarShift + this.#moved;
  }

  monotonic() {
    return performance.now() + this.#moved;
  }

  advance(ms: number) {
    this.#moved += ms;
  }
}

/** Moves only when told to, so that a test can stand on one millisecond. */
export class StillClock extends TestClock {
  #time: number;
  #stepped = 0;

  constructor(start = Date.now()) {
    super();
    this.#time = start;
  }

  override now() {
    return this.#time + this.#stepped;
  }

  override monotonic() {
    return this.#time;
  }

  override advance(ms: number) {
    this.#time += ms;
  }

  /** Sets the wall clock wrong, or right again, while no time passes. */
  step(ms: number) {
    this.#stepped += ms;
  }
}
