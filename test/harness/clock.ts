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
