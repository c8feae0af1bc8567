export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
/** Always 24 hours. The days of boards and dailies, which follow a time zone, are the `Calendar`'s. */
export const DAY_MS = 24 * HOUR_MS;
