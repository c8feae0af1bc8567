import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { parseSettings, StartupError } from "../../server/platform/settings.ts";
import { Calendar, Schedule } from "../../server/platform/time/calendar.ts";

const HOUR = 3_600_000;
const time = Date.parse;
const calendar = (settings = {}) => new Calendar(parseSettings(settings), time("2030-06-01T00:00Z"));
const period = (from, to) => ({ startsAt: time(from), endsAt: time(to) });

test("a boundary's own millisecond belongs to the new period alone", () => {
  const boundary = time("2030-04-01T00:00Z");
  const around = (kind) => [calendar().periodAt(kind, boundary - 1), calendar().periodAt(kind, boundary)];
  expect(around("daily")).toEqual([period("2030-03-31", "2030-04-01"), period("2030-04-01", "2030-04-02")]);
  expect(around("weekly")).toEqual([period("2030-03-25", "2030-04-01"), period("2030-04-01", "2030-04-08")]);
  expect(around("seasonal")).toEqual([
    period("2030-01-01", "2030-04-01"),
    period("2030-04-01", "2030-07-01"),
  ]);
});

test("the day that summer time begins has 23 hours, and the day that it ends 25", () => {
  const paris = calendar({ timeZone: "Europe/Paris" });
  expect(paris.periodAt("daily", time("2030-03-31T12:00Z"))).toEqual(
    period("2030-03-30T23:00Z", "2030-03-31T22:00Z"),
  );
  expect(paris.periodAt("daily", time("2030-10-27T12:00Z"))).toEqual(
    period("2030-10-26T22:00Z", "2030-10-27T23:00Z"),
  );
});

test.each([
  ["Europe/Paris", "30 2 * * *", "2030-03-31T01:00Z"],
  ["Europe/Paris", "30 2 * * *", "2030-10-27T01:00Z"],
  ["America/Havana", "0 0 * * *", "2030-03-10T05:00Z"],
  ["America/Havana", "0 0 * * *", "2030-11-03T05:00Z"],
  ["America/Santiago", "0 0 * * *", "2030-09-08T04:00Z"],
  ["Australia/Lord_Howe", "15 2 * * *", "2030-10-05T15:30Z"],
])(
  "in %s, days of %s leave no gap or overlap when that time is skipped or repeated (%s)",
  async (timeZone, dailySchedule, change) => {
    await fc.assert(
      fc.property(
        fc.integer({ min: -26 * HOUR, max: 26 * HOUR }),
        fc.constantFrom(1, 20),
        (offset, nearness) => {
          const moment = time(change) + Math.round(offset / nearness);
          const dayAt = (at) => calendar({ timeZone, dailySchedule }).periodAt("daily", at);
          const day = dayAt(moment);
          expect(day.startsAt <= moment && moment < day.endsAt).toBe(true);
          expect(Math.abs(day.endsAt - day.startsAt - 24 * HOUR)).toBeLessThanOrEqual(HOUR);
          expect([dayAt(day.startsAt), dayAt(day.endsAt - 1)]).toEqual([day, day]);
          expect(dayAt(day.endsAt).startsAt).toBe(day.endsAt);
        },
      ),
      { seed: 3, numRuns: 25 },
    );
  },
);

test("a reset in a skipped hour comes when that hour ends, even the last hour of a day", () => {
  const nuuk = calendar({
    timeZone: "America/Nuuk",
    dailySchedule: "0 23 * * *",
    weeklySchedule: "30 23 * * 6",
  });
  const jump = "2030-03-31T01:00Z";
  expect(nuuk.periodAt("daily", time(jump) - 1)).toEqual(period("2030-03-30T01:00Z", jump));
  expect(nuuk.periodAt("daily", time(jump))).toEqual(period(jump, "2030-04-01T00:00Z"));
  expect(nuuk.periodAt("weekly", time(jump))).toEqual(period(jump, "2030-04-07T00:30Z"));
});

/** Each change of the clocks in 2030, to the quarter hour. Zones that change alike count once. */
function clockChanges() {
  const changes = new Map();
  for (const timeZone of Intl.supportedValuesOf("timeZone")) {
    const format = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
    const reading = (at) => time(`${format.format(at)}Z`);
    const offset = (at) => reading(at) - at;
    for (let week = time("2030-01-01"); week < time("2031-01-01"); week += 14 * 24 * HOUR) {
      const before = offset(week);
      if (offset(week + 14 * 24 * HOUR) === before) continue;
      let at = week;
      for (const step of [24 * HOUR, HOUR, HOUR / 4]) while (offset(at + step) === before) at += step;
      changes.set(`${at} ${before}`, { timeZone, at: at + HOUR / 4, reading });
    }
  }
  return [...changes.values()];
}

test("in every zone, a reset comes when the clocks first reach its time, whatever they skip or repeat", async () => {
  const changes = clockChanges();
  expect(changes.length).toBeGreaterThan(30);
  for (const { timeZone, at, reading } of changes) {
    // Found by watching the clock: the highest reading so far, every quarter of an hour.
    const moments = Array.from({ length: 401 }, (_, quarter) => at + ((quarter - 200) * HOUR) / 4);
    let highest = -Infinity;
    const readings = moments.map((moment) => (highest = Math.max(highest, reading(moment))));
    const quarters = (most) => fc.integer({ min: -most, max: most }).map((count) => (count * HOUR) / 4);
    await fc.assert(
      fc.property(quarters(5), quarters(8), fc.constantFrom(24, 12), (named, asked, everyHours) => {
        const reset = new Date(reading(at - HOUR) + HOUR + named);
        const hours = everyHours === 24 ? reset.getUTCHours() : `${reset.getUTCHours() % 12}-23/12`;
        const count = (index) => Math.floor((readings[index] - reset.getTime()) / (everyHours * HOUR));
        const resets = moments.filter((_, index) => index > 0 && count(index) > count(index - 1));
        const schedule = new Schedule(`${reset.getUTCMinutes()} ${hours} * * *`, timeZone, 0);
        expect(schedule.periodAt(at + asked)).toEqual({
          startsAt: resets.findLast((each) => each <= at + asked),
          endsAt: resets.find((each) => each > at + asked),
        });
      }),
      { seed: at, numRuns: 12 },
    );
  }
});

test.each(["2030-03-31T01:00Z", "2030-10-27T01:00Z"])(
  "a schedule of every hour goes on through the change of the clocks at %s",
  (change) => {
    for (const timeZone of ["Europe/Paris", "America/Nuuk"]) {
      const schedule = new Schedule("0 * * * *", timeZone, 0);
      for (let startsAt = time(change) - 2 * HOUR; startsAt < time(change) + 2 * HOUR; startsAt += HOUR)
        expect(schedule.periodAt(startsAt + 1)).toEqual({ startsAt, endsAt: startsAt + HOUR });
    }
  },
);

test.each(["every day", "* * * * * *", "61 0 * * *", "0 0 30 2 *", "2031-01-01T00:00:00"])(
  "the schedule %p stops the start with a message that names the setting",
  (weeklySchedule) => {
    expect(() => calendar({ weeklySchedule })).toThrow(StartupError);
    expect(() => calendar({ weeklySchedule })).toThrow("FAIRDEAL_WEEKLY_SCHEDULE");
  },
);
