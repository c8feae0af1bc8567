import { Cron } from "croner";
import type { PeriodKind } from "../../../shared/protocol/boards.ts";
import { ApiError } from "../http/api-error.ts";
import { StartupError, variableFor } from "../settings.ts";
import type { Settings } from "../settings.ts";
import { WallClock } from "./wall-clock.ts";

/** From `startsAt` up to but not including `endsAt`, so that every moment is in exactly one. */
export interface Period {
  readonly startsAt: number;
  readonly endsAt: number;
}

export type RecurringKind = Exclude<PeriodKind, "all-time">;

const SETTING_OF = { daily: "dailySchedule", weekly: "weeklySchedule", seasonal: "seasonSchedule" } as const;

export const RECURRING_KINDS = Object.keys(SETTING_OF) as readonly RecurringKind[];

/** Five years of days. */
const MAX_KNOWN_PERIODS = 2000;

const EVERY_HOUR = /^(@hourly|\S+\s+\*\s)/i;

function includes({ startsAt, endsAt }: Period, time: number): boolean {
  return startsAt <= time && time < endsAt;
}

/** The times that a cron pattern of five fields names, in a time zone. */
export class Schedule {
  readonly #cron: Cron;
  readonly #clock: WallClock;
  /** Working out a zone's offsets is slow, and the same few periods are asked for again and again. */
  readonly #known: Period[] = [];

  /** Throws an error that says what is wrong with the pattern or the zone. */
  constructor(pattern: string, timeZone: string, now: number) {
    // Croner would take text with a colon for a single date.
    if (pattern.includes(":")) throw new Error('expected a cron pattern such as "0 0 * * *"');
    // Croner drops a named hour that summer time skips at the end of a day, so it only lists clock readings.
    // It keeps the zone for a pattern of every hour, which should go on through a repeated one.
    const [cronZone, clockZone] = EVERY_HOUR.test(pattern.trim()) ? [timeZone, "UTC"] : ["UTC", timeZone];
    this.#cron = new Cron(pattern.trim(), { timezone: cronZone, mode: "5-part" });
    this.#clock = new WallClock(clockZone);
    if (this.periodAt(now) === null) throw new Error(`"${pattern}" never comes round`);
  }

  /** From the latest time at or before `time` until the one after it. */
  periodAt(time: number): Period | null {
    const known = this.#known.findLast((period) => includes(period, time));
    if (known) return known;
    const reached = (reading: Date): number => this.#clock.firstReaches(reading.getTime());
    let end = this.#cron.nextRun(new Date(this.#clock.readingAt(time)));
    // In a repeated hour, readings that lie ahead have been reached already.
    while (end && reached(end) <= time) end = this.#cron.nextRun(end);
    const start = end && this.#cron.previousRuns(1, end)[0];
    if (!end || !start) return null;
    const period = { startsAt: reached(start), endsAt: reached(end) };
    if (this.#known.push(period) > MAX_KNOWN_PERIODS) this.#known.shift();
    return period;
  }
}

/** What is wrong with a schedule that an operator has written. The libraries' own messages are for programmers. */
export function scheduleFault(
  pattern: string,
  timeZone: string,
  now: number,
): { part: "pattern" | "timeZone"; cause: string } | null {
  if (fails(() => new WallClock(timeZone)))
    return { part: "timeZone", cause: "must be the name of a time zone, such as Europe/Paris" };
  const cause =
    'must be a minute, an hour, a day, a month and a weekday that come round, such as "0 18 * * 5" for Fridays at 18:00';
  return fails(() => new Schedule(pattern, timeZone, now)) ? { part: "pattern", cause } : null;
}

function fails(make: () => unknown): boolean {
  try {
    make();
    return false;
  } catch {
    return true;
  }
}

/** The server's days, weeks and seasons. */
export class Calendar {
  readonly #schedules = new Map<RecurringKind, Schedule>();

  constructor(settings: Pick<Settings, "timeZone" | (typeof SETTING_OF)[RecurringKind]>, now: number) {
    for (const kind of RECURRING_KINDS) {
      const key = SETTING_OF[kind];
      try {
        this.#schedules.set(kind, new Schedule(settings[key], settings.timeZone, now));
      } catch (error) {
        throw new StartupError(`Invalid settings:\n  ${variableFor(key)}: ${(error as Error).message}`);
      }
    }
  }

  periodAt(kind: RecurringKind, time: number): Period {
    const period = this.#schedules.get(kind)!.periodAt(time);
    if (period === null) throw new ApiError("board.no_period");
    return period;
  }
}
