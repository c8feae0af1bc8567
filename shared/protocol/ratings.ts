import * as z from "zod/mini";
import { boardPageSchema, momentSchema, pageQuerySchema } from "./boards.ts";
import { editionQuerySchema } from "./catalogue.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";

const ratingSchema = z.object({
  game: slugSchema,
  preset: slugSchema,
  edition: z.int(),
  rating: z.int(),
  /** Glicko's measure of doubt. It falls with play and grows with idleness. */
  deviation: z.int(),
  provisional: z.boolean(),
  wins: z.int(),
  draws: z.int(),
  losses: z.int(),
  /** When the latest duel was rated. */
  ratedAt: timeSchema,
});
export type Rating = z.infer<typeof ratingSchema>;

export const ratingListSchema = z.object({ ratings: z.array(ratingSchema) });
export type RatingList = z.infer<typeof ratingListSchema>;

const ratingChangeSchema = z.object({
  matchId: idSchema,
  /** `annulled` takes back the change of a duel whose winning or drawing result was voided. Restoring it repeats the change. */
  cause: z.enum(["won", "drew", "lost", "annulled"]),
  before: z.int(),
  after: z.int(),
  deviation: z.int(),
  at: timeSchema,
});
export type RatingChange = z.infer<typeof ratingChangeSchema>;

export const ratingHistorySchema = z.object({
  /** Latest first. */
  changes: z.array(ratingChangeSchema),
  next: z.nullable(z.string()),
});
export type RatingHistory = z.infer<typeof ratingHistorySchema>;

export const ratingBoardQuerySchema = z.extend(pageQuerySchema, {
  preset: z.optional(slugSchema),
  edition: editionQuerySchema,
  /** Any moment of the season to read. Now, by default. */
  at: z.optional(momentSchema),
});
export type RatingBoardQuery = z.infer<typeof ratingBoardQuerySchema>;

/** An entry's `score` is the rating, and its `at` the time of the player's latest rated duel. */
export const ratingBoardSchema = z.extend(boardPageSchema, {
  game: slugSchema,
  preset: slugSchema,
  edition: z.int(),
  startsAt: timeSchema,
  /** The first millisecond of the next season. */
  endsAt: timeSchema,
  now: timeSchema,
});
export type RatingBoard = z.infer<typeof ratingBoardSchema>;
