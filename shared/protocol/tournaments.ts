import * as z from "zod/mini";
import { boardEntrySchema, boardPageSchema, momentSchema } from "./boards.ts";
import type { ErrorTable } from "./error-table.ts";
import { pageSizeSchema } from "./paging.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";
import { STATUSES } from "./sessions.ts";

/** Hours of play, and still a small page of standings. */
const MAX_ROUNDS = 50;
const MAX_ENTRY_LIMIT = 100_000_000;
const MAX_NAME_LENGTH = 80;
const MINUTES_IN_A_LEAP_YEAR = 366 * 24 * 60;

/**
 * `closing` is past the end, while rounds that began in time are still being played. `provisional` is the
 * review window after that, in which places still follow corrections. One that is `cancelled` was called off before its start.
 */
const TOURNAMENT_STATUSES = ["upcoming", "open", "closing", "provisional", "finished", "cancelled"] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

const requestedTerms = {
  name: z
    .string()
    .check(
      z.trim(),
      z.minLength(1),
      z.maxLength(MAX_NAME_LENGTH),
      z.regex(/^\P{Cc}*$/u, "expected one line of text"),
    ),
  game: slugSchema,
  preset: z.optional(slugSchema),
  rounds: z.int().check(z.minimum(1), z.maximum(MAX_ROUNDS)),
  /** The most players who may enter. Any number, by default. */
  entryLimit: z.nullish(z.int().check(z.minimum(1), z.maximum(MAX_ENTRY_LIMIT))),
  /** Keeps new accounts out. */
  requireEstablished: z.optional(z.boolean()),
  /** A claim that an entrant's JWT must carry with the value `true`. */
  requireClaim: z.nullish(z.string().check(z.trim(), z.regex(/^[!-~]{1,200}$/, "expected a claim's name"))),
};

const terms = {
  id: idSchema,
  name: z.string(),
  game: slugSchema,
  preset: slugSchema,
  rounds: z.int(),
  entryLimit: z.nullable(z.int()),
  requireEstablished: z.boolean(),
  requireClaim: z.nullable(z.string()),
};

export const newTournamentSchema = z.strictObject({
  ...requestedTerms,
  /** Now, by default. */
  startsAt: z.optional(momentSchema),
  endsAt: momentSchema,
});
export type NewTournament = z.infer<typeof newTournamentSchema>;

/** How far the standings can be relied on. */
const finality = {
  status: z.enum(TOURNAMENT_STATUSES),
  /** When an operator last amended the final standings. */
  amendedAt: z.nullable(timeSchema),
  /** The rounds that are held, or whose correction came after the review window and awaits an amendment. */
  pendingRounds: z.int(),
};

export const tournamentSchema = z.object({
  ...terms,
  entrants: z.int(),
  startsAt: timeSchema,
  /** The first millisecond at which no round can be started. */
  endsAt: timeSchema,
  ...finality,
  /** Null until the last round has ended. */
  reviewEndsAt: z.nullable(timeSchema),
  /** When the standings became final. */
  frozenAt: z.nullable(timeSchema),
  scheduleId: z.nullable(idSchema),
});
export type Tournament = z.infer<typeof tournamentSchema>;

const roundSchema = z.object({
  sessionId: idSchema,
  finished: z.boolean(),
  /** Its result's status as it is now. Null while it is open. */
  status: z.nullable(z.enum(STATUSES)),
  /** What it adds to the sum: null unless it is accepted, or was when the standings became final or were amended. */
  score: z.nullable(z.int()),
});
export type Round = z.infer<typeof roundSchema>;

export const tournamentDetailSchema = z.extend(tournamentSchema, {
  /** The caller's own, once they have joined. `rank` is null until a round counts. */
  entry: z.nullable(z.object({ rounds: z.array(roundSchema), score: z.int(), rank: z.nullable(z.int()) })),
  now: timeSchema,
});
export type TournamentDetail = z.infer<typeof tournamentDetailSchema>;

export const standingsSchema = z.extend(boardPageSchema, {
  entries: z.array(z.extend(boardEntrySchema, { rounds: z.array(roundSchema) })),
  ...finality,
  /** Whether nothing but an operator's amendment can change them. */
  final: z.boolean(),
});
export type Standings = z.infer<typeof standingsSchema>;

/** A time and an id: where a list left off. */
const listCursorSchema = z.optional(
  z.string().check(z.regex(/^\d{1,14}\.[\w-]{1,64}$/, "not this list's cursor")),
);

export const tournamentsQuerySchema = z.strictObject({
  /** `current` ones come soonest end first, and `finished` ones, provisional too, latest end first. */
  show: z._default(z.enum(["current", "finished", "cancelled"]), "current"),
  game: z.optional(slugSchema),
  limit: pageSizeSchema,
  cursor: listCursorSchema,
});
export type TournamentsQuery = z.infer<typeof tournamentsQuerySchema>;

export const tournamentListSchema = z.object({
  tournaments: z.array(tournamentSchema),
  next: z.nullable(z.string()),
  now: timeSchema,
});
export type TournamentList = z.infer<typeof tournamentListSchema>;

export const scheduleTimingSchema = z.strictObject({
  /** A cron pattern of five fields: when each tournament starts. */
  pattern: z.string().check(z.trim(), z.maxLength(200)),
  /** The server's, by default. */
  timeZone: z.optional(z.string().check(z.trim(), z.minLength(1), z.maxLength(64))),
});
export type ScheduleTiming = z.infer<typeof scheduleTimingSchema>;

export const schedulePreviewSchema = z.object({ starts: z.array(timeSchema) });
export type SchedulePreview = z.infer<typeof schedulePreviewSchema>;

export const newScheduleSchema = z.strictObject({
  ...requestedTerms,
  ...scheduleTimingSchema.shape,
  /** Opens the tournament whose window is under way, for the time that is left. By default it is skipped. */
  openNow: z.optional(z.boolean()),
  /** Each ends when the next starts, or after this if that is sooner. */
  durationMinutes: z.nullish(z.int().check(z.minimum(1), z.maximum(MINUTES_IN_A_LEAP_YEAR))),
});
export type NewSchedule = z.infer<typeof newScheduleSchema>;

export const scheduleSchema = z.object({
  ...terms,
  pattern: z.string(),
  timeZone: z.string(),
  durationMinutes: z.nullable(z.int()),
  /** When its next tournament starts. Null once it is stopped. */
  nextAt: z.nullable(timeSchema),
});
export type TournamentSchedule = z.infer<typeof scheduleSchema>;

export const schedulesQuerySchema = z.strictObject({ limit: pageSizeSchema, cursor: listCursorSchema });
export type SchedulesQuery = z.infer<typeof schedulesQuerySchema>;

export const scheduleListSchema = z.object({
  schedules: z.array(scheduleSchema),
  next: z.nullable(z.string()),
});
export type ScheduleList = z.infer<typeof scheduleListSchema>;

export const TOURNAMENT_ERRORS = {
  "tournament.not_found": [404, "There is no such tournament."],
  "tournament.schedule_not_found": [404, "There is no such schedule."],
  "tournament.not_started": [409, "The tournament has not started."],
  "tournament.closed": [409, "The tournament has closed."],
  "tournament.full": [409, "The tournament has reached its entry limit."],
  "tournament.no_rounds_left": [409, "You have played all your rounds."],
  "tournament.not_final": [409, "The standings are not final yet, and follow corrections by themselves."],
  "tournament.wrong_game": [400, "The tournament is for another game or preset."],
} as const satisfies ErrorTable;
