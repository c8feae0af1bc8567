// Cron patterns for those who would rather not read them.

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export interface Recurrence {
  readonly every: "day" | "week" | "month";
  /** From 0 for Sunday. */
  readonly weekday: string;
  readonly dayOfMonth: string;
  /** Such as `18:00`. */
  readonly time: string;
}

export function patternOf({ every, weekday, dayOfMonth, time }: Recurrence): string {
  const [hour, minute] = time.split(":").map(Number);
  return [minute, hour, every === "month" ? dayOfMonth : "*", "*", every === "week" ? weekday : "*"].join(
    " ",
  );
}

/** Null for a pattern that `patternOf` would not make. */
export function patternInWords(pattern: string): string | null {
  const [, minute, hour, dayOfMonth, weekday] = /^(\d+) (\d+) (\d+|\*) \* ([0-6]|\*)$/.exec(pattern) ?? [];
  if (minute === undefined || hour === undefined) return null;
  const time = `at ${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (dayOfMonth === "*") return `Every ${WEEKDAYS[Number(weekday)] ?? "day"} ${time}`;
  return weekday === "*" ? `On day ${dayOfMonth} of every month ${time}` : null;
}
