// What a studio's team reads about play. The players' reports of cheating are in integrity.ts.
import * as z from "zod/mini";
import { MODE_NAMES } from "./modes.ts";
import { slugSchema } from "./scalars.ts";

/** Three years. */
export const MAX_ANALYTICS_DAYS = 1096;

/** A day in the server's time zone, such as `2030-05-13`. */
const daySchema = z.iso.date();

export const dayRangeSchema = z.strictObject({
  from: z.optional(daySchema),
  /** How long the range is, in place of `from`. 30, by default. */
  days: z.optional(z.coerce.number().check(z.multipleOf(1), z.minimum(1), z.maximum(MAX_ANALYTICS_DAYS))),
  /** The last day that is included. Today, by default. */
  to: z.optional(daySchema),
});
export type DayRange = z.infer<typeof dayRangeSchema>;

const replyShape = {
  /** True while earlier games are still being counted, as just after an upgrade. */
  catchingUp: z.boolean(),
};
const rangeReplyShape = { ...replyShape, from: daySchema, to: daySchema };

/** Every game counts on the day that it started. */
const gamesSchema = z.object({
  starts: z.int(),
  wins: z.int(),
  /** Lost by the rules or on time. */
  losses: z.int(),
  /** Resigned. */
  quits: z.int(),
  /** Still open, abandoned with no clock to end them, or ended by the server. */
  unfinished: z.int(),
  /** Wins as a percentage of starts. */
  winRate: z.nullable(z.number()),
  /** Of the games that have ended, to within 5%. */
  medianSeconds: z.nullable(z.number()),
  medianWinSeconds: z.nullable(z.number()),
  hints: z.int(),
  /** How many of each were used in the games that have ended. */
  boosters: z.record(z.string(), z.int()),
});
export type GameFigures = z.infer<typeof gamesSchema>;

const dayFiguresSchema = z.object({
  day: daySchema,
  /** Those who started a game of any mode. */
  players: z.int(),
  starts: z.int(),
});
export type DayFigures = z.infer<typeof dayFiguresSchema>;

export const dayAnalyticsSchema = z.object({ ...rangeReplyShape, days: z.array(dayFiguresSchema) });
export type DayAnalytics = z.infer<typeof dayAnalyticsSchema>;

const presetFiguresSchema = z.extend(gamesSchema, {
  game: z.string(),
  preset: z.string(),
  edition: z.int(),
  /** The game's and the preset's. */
  title: z.string(),
  mode: z.enum(MODE_NAMES),
});
export type PresetFigures = z.infer<typeof presetFiguresSchema>;

export const presetAnalyticsSchema = z.object({ ...rangeReplyShape, presets: z.array(presetFiguresSchema) });
export type PresetAnalytics = z.infer<typeof presetAnalyticsSchema>;

const levelFiguresSchema = z.extend(gamesSchema, {
  number: z.int(),
  id: z.string(),
  title: z.string(),
  par: z.nullable(z.int()),
  /** The percentage of its games that a simulated player wins. */
  simulatedWinRate: z.number(),
  /** Those who have started it, and those who have won it: level by level, the funnel through the pack. */
  players: z.int(),
  winners: z.int(),
  /** The mean over its winners, with the win itself. */
  attemptsToWin: z.nullable(z.number()),
});
export type LevelFigures = z.infer<typeof levelFiguresSchema>;

export const packAnalyticsSchema = z.object({ ...replyShape, levels: z.array(levelFiguresSchema) });
export type PackAnalytics = z.infer<typeof packAnalyticsSchema>;

export const analyticsExportSchema = z.extend(dayRangeSchema, {
  /** `days` and `presets` take a range of days; `levels` needs `game` and `pack`. */
  table: z._default(z.enum(["days", "presets", "levels"]), "days"),
  game: z.optional(slugSchema),
  pack: z.optional(slugSchema),
});
export type AnalyticsExport = z.infer<typeof analyticsExportSchema>;
