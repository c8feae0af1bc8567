import * as z from "zod/mini";
import { boardPageSchema, momentSchema, pageQuerySchema } from "./boards.ts";
import type { ErrorTable } from "./error-table.ts";
import { pageSizeSchema } from "./paging.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";
import { resultSchema } from "./sessions.ts";

const dailyAttemptSchema = z.object({
  sessionId: idSchema,
  /** Null while the session is open. */
  result: z.nullable(z.pick(resultSchema, { outcome: true, score: true, status: true })),
});
export type DailyAttempt = z.infer<typeof dailyAttemptSchema>;

const dailyDaySchema = z.object({
  game: slugSchema,
  preset: slugSchema,
  startsAt: timeSchema,
  /** When the next day's deal takes over. */
  endsAt: timeSchema,
  /** When the seed and the replays are shown. */
  opensAt: timeSchema,
  /** The SHA-256 of the seed. Null until somebody has played. */
  commitment: z.nullable(z.string()),
  seed: z.nullable(z.string()),
  /** The caller's own. */
  attempt: z.nullable(dailyAttemptSchema),
});
export type DailyDay = z.infer<typeof dailyDaySchema>;

const streakSchema = z.object({ current: z.int(), best: z.int() });
export type Streak = z.infer<typeof streakSchema>;

export const dailyQuerySchema = z.strictObject({
  /** Any moment of the day to read. Now, by default. */
  at: z.optional(momentSchema),
});

export const dailySchema = z.extend(dailyDaySchema, {
  /** How many results are on the day's board. */
  total: z.int(),
  /** The caller's, on the day's board. */
  rank: z.nullable(z.int()),
  /** The caller's days in a row, as of now. Null without a token. */
  streaks: z.nullable(z.object({ played: streakSchema, won: streakSchema })),
  now: timeSchema,
});
export type Daily = z.infer<typeof dailySchema>;

export const dailyBoardQuerySchema = z.extend(pageQuerySchema, dailyQuerySchema.shape);

export const dailyBoardSchema = z.extend(boardPageSchema, {
  startsAt: timeSchema,
  endsAt: timeSchema,
  now: timeSchema,
});
export type DailyBoard = z.infer<typeof dailyBoardSchema>;

export const dailyDaysQuerySchema = z.strictObject({
  limit: pageSizeSchema,
  cursor: z.optional(momentSchema),
});

export const dailyDaysSchema = z.object({ days: z.array(dailyDaySchema), next: z.nullable(z.string()) });
export type DailyDays = z.infer<typeof dailyDaysSchema>;

export const DAILY_ERRORS = {
  "daily.already_played": [409, "You have had your attempt at today's deal."],
  "daily.closed": [409, "Today's deal has been published early, so it can no longer be played."],
  "daily.wrong_preset": [400, "The daily challenge is not played in that preset."],
} as const satisfies ErrorTable;
