import { DAY_MS } from "./durations.ts";

const OFFSET = /([+-])(\d\d):(\d\d)(?::(\d\d))?$/;

/** The clocks of a time zone. A reading is the time at which a clock in UTC shows the same. */
export class WallClock {
  readonly #format: Intl.DateTimeFormat;

  constructor(timeZone: string) {
    this.#format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  }

  readingAt(time: number): number {
    return time + this.#offsetAt(time);
  }

  /** A reading that the clocks repeat is reached the first time, and one that they skip as they jump. */
  firstReaches(reading: number): number {
    const offsets = [reading - DAY_MS, reading + DAY_MS].map((time) => this.#offsetAt(time));
    let [early, late] = [reading - Math.max(...offsets), reading - Math.min(...offsets)];
    if (this.readingAt(early) >= reading) return early;
    while (late - early > 1) {
      const middle = Math.floor((early + late) / 2);
      if (this.readingAt(middle) >= reading) late = middle;
      else early = middle;
    }
    return late;
  }

  #offsetAt(time: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(this.#format.format(time)) ?? [];
    return (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }
}
