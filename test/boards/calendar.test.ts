import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { Calendar } from "../../server/boards/calendar.ts";
import { parseSettings, StartupError } from "../../server/settings.ts";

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

test.each(["every day", "* * * * * *", "61 0 * * *", "0 0 30 2 *", "2031-01-01T00:00:00"])(
  "the schedule %p stops the start with a message that names the setting",
  (weeklySchedule) => {
    expect(() => calendar({ weeklySchedule })).toThrow(StartupError);
    expect(() => calendar({ weeklySchedule })).toThrow("FAIRDEAL_WEEKLY_SCHEDULE");
  },
);
