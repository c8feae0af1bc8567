import * as z from "zod/mini";
import { momentSchema } from "./boards.ts";
import { titledShape } from "./catalogue.ts";
import type { ErrorTable } from "./error-table.ts";
import { MODE_NAMES } from "./modes.ts";
import { pageSizeSchema, serialCursorSchema } from "./paging.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";

const tierSchema = z.object({ name: slugSchema, ...titledShape });
export type Tier = z.infer<typeof tierSchema>;

/** What a period is played under. They are fixed when its first player joins. */
const leagueTermsSchema = z.object({
  name: slugSchema,
  ...titledShape,
  /** From the lowest. */
  tiers: z.array(tierSchema),
  cohortSize: z.int(),
  /** How many of a full cohort go up, and how many down. */
  promote: z.int(),
  demote: z.int(),
  /** How many of a player's scores are added up. */
  bestResults: z.int(),
  modes: z.array(z.enum(MODE_NAMES)),
  /** Each is a game, or one preset as in `klondike/draw-3`. Null for all. */
  games: z.nullable(z.array(z.string())),
});
export type LeagueTerms = z.infer<typeof leagueTermsSchema>;

/** One period of a league. */
export const leagueSchema = z.extend(leagueTermsSchema, {
  startsAt: timeSchema,
  /** The first millisecond of the next period. */
  endsAt: timeSchema,
  /** Places are `provisional` from the period's end until its review window has passed. */
  status: z.enum(["open", "provisional", "final"]),
  /** Null until the period has ended. */
  reviewEndsAt: z.nullable(timeSchema),
  amendedAt: z.nullable(timeSchema),
});
export type League = z.infer<typeof leagueSchema>;

export const leagueListSchema = z.object({ leagues: z.array(leagueSchema) });
export type LeagueList = z.infer<typeof leagueListSchema>;

const movementSchema = z.enum(["up", "down", "stay"]);
export type Movement = z.infer<typeof movementSchema>;

const cohortEntrySchema = z.object({
  /** From 1, and never shared. */
  place: z.int(),
  playerId: idSchema,
  name: z.string(),
  /** The player's own, which is above the cohort's while too few hold it. */
  tier: slugSchema,
  points: z.int(),
  /** Where they would go if the period ended now, or where they went. */
  movement: movementSchema,
});
export type CohortEntry = z.infer<typeof cohortEntrySchema>;

const cohortSchema = z.object({
  number: z.int(),
  tier: slugSchema,
  /** All who have a result that counts, from the top. */
  entries: z.array(cohortEntrySchema),
});
export type Cohort = z.infer<typeof cohortSchema>;

const countedResultSchema = z.object({ sessionId: idSchema, points: z.int(), at: timeSchema });
export type CountedResult = z.infer<typeof countedResultSchema>;

const leagueFinishSchema = z.object({
  startsAt: timeSchema,
  endsAt: timeSchema,
  /** False while corrections can still change it. */
  final: z.boolean(),
  tier: tierSchema,
  /** Null if none of the player's results counted. */
  place: z.nullable(z.int()),
  of: z.int(),
  points: z.int(),
  movement: movementSchema,
});
export type LeagueFinish = z.infer<typeof leagueFinishSchema>;

/** A period as one player sees it. */
export const leagueStandingSchema = z.extend(leagueSchema, {
  /** Yours in this period, even before you have joined. */
  tier: slugSchema,
  /** Null until your first result of the period. */
  cohort: z.nullable(cohortSchema),
  /** Your best results, from the highest. */
  results: z.array(countedResultSchema),
  /** How the latest earlier period that you played in went. */
  last: z.nullable(leagueFinishSchema),
  now: timeSchema,
});
export type LeagueStanding = z.infer<typeof leagueStandingSchema>;

export const leagueParamsSchema = z.object({ league: slugSchema });

export const leagueQuerySchema = z.strictObject({
  /** Any moment of the period. Now, by default. */
  at: z.optional(momentSchema),
});

export const leagueAmendmentSchema = z.strictObject({
  /** Any moment of the period. */
  at: momentSchema,
});

export const leaguePeriodSchema = z.extend(leagueSchema, {
  cohorts: z.int(),
  /** How many players' points an amendment would change. */
  pendingPlayers: z.int(),
});
export type LeaguePeriod = z.infer<typeof leaguePeriodSchema>;

export const leaguePeriodsQuerySchema = z.strictObject({
  cursor: z.optional(serialCursorSchema("not this list's cursor")),
  limit: pageSizeSchema,
});

export const leaguePeriodsSchema = z.object({
  periods: z.array(leaguePeriodSchema),
  next: z.nullable(z.string()),
});
export type LeaguePeriods = z.infer<typeof leaguePeriodsSchema>;

export const LEAGUE_ERRORS = {
  "league.not_found": [404, "There is no such league, or nobody played in it at that time."],
  "league.not_final": [409, "This period's places are not final yet, so they follow corrections unaided."],
} as const satisfies ErrorTable;
