import { MAX_ANALYTICS_DAYS } from "../../../shared/protocol/analytics.ts";
import type { DayRange } from "../../../shared/protocol/analytics.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { Schedule } from "../../platform/time/calendar.ts";
import type { Period } from "../../platform/time/calendar.ts";
import { DAY_MS } from "../../platform/time/durations.ts";
import { WallClock } from "../../platform/time/wall-clock.ts";

const USUAL_DAYS = 30;

export interface Day extends Period {
  /** Such as `2030-05-13`. */
  readonly date: string;
}

function dateOf(reading: number): string {
  return new Date(reading).toISOString().slice(0, 10);
}

/** Days from midnight to midnight in the server's time zone, whenever its daily boards turn over. */
export class Days {
  readonly #midnights: Schedule;
  readonly #wallClock: WallClock;
  /** Sessions are counted in order, so nearly all fall on the same day as the one before. */
  #latest: Day | undefined;

  constructor(timeZone: string, now: number) {
    this.#midnights = new Schedule("0 0 * * *", timeZone, now);
    this.#wallClock = new WallClock(timeZone);
  }

  at(time: number): Day {
    const period = this.#midnights.periodAt(time)!;
    if (period.startsAt !== this.#latest?.startsAt)
      this.#latest = { ...period, date: dateOf(this.#wallClock.readingAt(period.startsAt)) };
    return this.#latest;
  }

  /** Every date of a range, of which there is at least one. */
  datesIn({ from, to, days }: DayRange, now: number): string[] {
    if (from !== undefined && days !== undefined)
      throw new ApiError("request.invalid", "Give from or days, not both.");
    const last = Date.parse(to ?? this.at(now).date);
    const length = from === undefined ? (days ?? USUAL_DAYS) : (last - Date.parse(from)) / DAY_MS + 1;
    if (length < 1) throw new ApiError("request.invalid", `from: expected ${dateOf(last)} or earlier`);
    if (length > MAX_ANALYTICS_DAYS)
      throw new ApiError("request.invalid", `from: a range has at most ${MAX_ANALYTICS_DAYS} days`);
    return Array.from({ length }, (_, index) => dateOf(last - (length - 1 - index) * DAY_MS));
  }
}
