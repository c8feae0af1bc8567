import { Cron } from "croner";
import type { PeriodKind } from "../../shared/protocol/boards.ts";
import { ApiError } from "../http/api-error.ts";
import { StartupError, variableFor } from "../settings.ts";
import type { Settings } from "../settings.ts";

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

function includes({ startsAt, endsAt }: Period, time: number): boolean {
  return startsAt <= time && time < endsAt;
}

/** The times that a cron pattern of five fields names, in a time zone. */
export class Schedule {
  readonly #cron: Cron;
  /** Working out a zone's offsets is slow, and the same few periods are asked for again and again. */
  readonly #known: Period[] = [];

  /** Throws an error that says what is wrong with the pattern or the zone. */
  constructor(pattern: string, timeZone: string, now: number) {
    // Croner would take text with a colon for a single date.
    if (pattern.includes(":")) throw new Error('expected a cron pattern such as "0 0 * * *"');
    // Under this rule a named hour comes once on each day that the clocks change, even from a list.
    this.#cron = new Cron(pattern.trim(), {
      timezone: timeZone,
      mode: "5-part",
      fixedTimeRule: "no-wildcard",
    });
    if (this.periodAt(now) === null) throw new Error(`"${pattern}" never comes round`);
  }

  /** From the latest time at or before `time` until the one after it. */
  periodAt(time: number): Period | null {
    const known = this.#known.findLast((period) => includes(period, time));
    if (known) return known;
    const end = this.#cron.nextRun(new Date(time));
    const start = end && this.#cron.previousRuns(1, end)[0];
    if (!start) return null;
    const period = { startsAt: start.getTime(), endsAt: end.getTime() };
    if (this.#known.push(period) > MAX_KNOWN_PERIODS) this.#known.shift();
    return period;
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
