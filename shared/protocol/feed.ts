import * as z from "zod/mini";
import { MODE_NAMES } from "./modes.ts";
import { pageSizeUpTo, serialCursorSchema } from "./paging.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";
import { resultSchema, STATUSES } from "./sessions.ts";

/** About half a megabyte, most of it receipts. */
const MAX_FEED_PAGE = 500;
const DEFAULT_FEED_PAGE = 100;

export const feedQuerySchema = z.strictObject({
  /** The `next` of the last page that was dealt with. The feed's beginning, by default. */
  cursor: z._default(serialCursorSchema("not the feed's cursor"), "0"),
  limit: pageSizeUpTo(MAX_FEED_PAGE, DEFAULT_FEED_PAGE),
});
export type FeedQuery = z.infer<typeof feedQuerySchema>;

const feedItemSchema = z.object({
  /** Its number in the ledger: unique, and rising. */
  entry: z.int(),
  status: z.enum(["accepted", "void"]),
  /** Null unless this corrects an earlier status of the same session. */
  previousStatus: z.nullable(z.enum(STATUSES)),
  recordedAt: timeSchema,
  sessionId: idSchema,
  playerId: idSchema,
  /** The studio's own id for the player, if the studio brought them. */
  userId: z.nullable(z.string()),
  game: slugSchema,
  preset: slugSchema,
  /** Of the preset, from 1. */
  edition: z.int(),
  mode: z.enum(MODE_NAMES),
  /** The match, day or tournament that the session belongs to. */
  contestId: z.nullable(z.string()),
  ...z.omit(resultSchema, { status: true, seed: true }).shape,
});

export const feedPageSchema = z.object({
  results: z.array(feedItemSchema),
  /** Where to go on from, now or later. */
  next: z.string(),
  /** Whether to ask again at once. A page may be short, or even empty, and still have more behind it. */
  more: z.boolean(),
});
export type FeedPage = z.infer<typeof feedPageSchema>;
