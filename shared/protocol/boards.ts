import * as z from "zod/mini";
import { aidsSchema } from "./aids.ts";
import { editionQuerySchema } from "./catalogue.ts";
import type { ErrorTable } from "./error-table.ts";
import { MAX_PAGE_SIZE, pageSizeSchema } from "./paging.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";
import { segmentSchema } from "./segments.ts";

export const PERIODS = ["daily", "weekly", "seasonal", "all-time"] as const;
export type PeriodKind = (typeof PERIODS)[number];

/** The last millisecond of the year 2999, well inside what a calendar can work out. */
const LATEST_TIME = 32_503_679_999_999;

/** A time that a caller names: milliseconds since 1970, or ISO 8601 with an offset. */
export const momentSchema = z.pipe(
  z.pipe(
    z.union([z.int(), z.string().check(z.regex(/^\d{1,14}$/)), z.iso.datetime({ offset: true })], {
      error: "expected milliseconds since 1970, or a time such as 2030-01-31T18:00:00Z",
    }),
    z.transform((time) => (Number.isNaN(Number(time)) ? Date.parse(String(time)) : Number(time))),
  ),
  z.int().check(z.minimum(0), z.maximum(LATEST_TIME)),
);

/** Which part of a board to read: the top, unless one of `cursor`, `around` and `players` says otherwise. */
export const pageQuerySchema = z.strictObject({
  limit: pageSizeSchema,
  /** The `next` or `previous` of an earlier page. */
  cursor: z.optional(z.string().check(z.regex(/^[ab][0-9a-f]{28}[\w-]{1,64}$/, "not a board's cursor"))),
  /** A player's id. */
  around: z.optional(idSchema),
  /** Players' ids, separated by commas. */
  players: z.optional(
    z.pipe(
      z.pipe(
        z.string(),
        z.transform((ids) => ids.split(/[\s,]+/).filter(Boolean)),
      ),
      z.array(idSchema).check(z.maxLength(MAX_PAGE_SIZE)),
    ),
  ),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

export const boardEntrySchema = z.object({
  /** From 1, and never shared. */
  rank: z.int(),
  playerId: idSchema,
  name: z.string(),
  score: z.number(),
  /** When the score was made. The earlier one wins a tie. */
  at: timeSchema,
  /** The session that made the score, where a single one did. */
  sessionId: z.nullable(idSchema),
  /** The hints and boosters that were used in that session. Left out where there were none. */
  aids: z.optional(aidsSchema),
});
export type BoardEntry = z.infer<typeof boardEntrySchema>;

export const boardPageSchema = z.object({
  entries: z.array(boardEntrySchema),
  /** The cursor of the page below, if there is one. */
  next: z.nullable(z.string()),
  /** The cursor of the page above, if there is one. */
  previous: z.nullable(z.string()),
  /** How many entries the whole board has. */
  total: z.int(),
});
export type BoardPage = z.infer<typeof boardPageSchema>;

export const leaderboardQuerySchema = z.extend(pageQuerySchema, {
  preset: z.optional(slugSchema),
  edition: editionQuerySchema,
  period: z._default(z.enum(PERIODS), "all-time"),
  /** `established` leaves new accounts out, and ranks the rest among themselves. */
  accounts: z.optional(z.enum(["all", "established"])),
  /** In place of a preset: a pack's board, by stars, or with `level` or `levelId` that of one of its levels. */
  pack: z.optional(slugSchema),
  level: z.optional(z.pipe(z.coerce.number(), z.int32().check(z.minimum(1)))),
  levelId: z.optional(idSchema),
  /** Only the players of one segment, such as a country, ranked among themselves. */
  segment: z.optional(segmentSchema),
  /** Any moment of the period to read. Now, by default. */
  at: z.optional(momentSchema),
});
export type LeaderboardQuery = z.infer<typeof leaderboardQuerySchema>;

export const leaderboardSchema = z.extend(boardPageSchema, {
  game: slugSchema,
  preset: slugSchema,
  edition: z.int(),
  period: z.enum(PERIODS),
  /** The period's first millisecond. Null for all time. */
  startsAt: z.nullable(timeSchema),
  /** The reset: the first millisecond of the next period. Null for all time. */
  endsAt: z.nullable(timeSchema),
  now: timeSchema,
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

export const recomputationSchema = z.object({
  /** How many were checked. */
  players: z.int(),
  /** How many entries and counts did not follow from the results, and now do. */
  corrected: z.int(),
});
export type Recomputation = z.infer<typeof recomputationSchema>;

export const BOARD_ERRORS = {
  "board.no_period": [404, "The schedule has no period at that time."],
} as const satisfies ErrorTable;
