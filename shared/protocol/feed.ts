import * as z from "zod/mini";
import { levelNewsSchema } from "./campaigns.ts";
import { MODE_NAMES } from "./modes.ts";
import { OUTCOME_KINDS, OUTCOME_VALUES } from "./outcomes.ts";
import type { OutcomeKind, OutcomeValue } from "./outcomes.ts";
import { pageSizeUpTo, serialCursorSchema } from "./paging.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";
import { resultSchema, STATUSES } from "./sessions.ts";

/** About half a megabyte, most of it receipts. */
const MAX_FEED_PAGE = 500;
const DEFAULT_FEED_PAGE = 100;

/** What a reader is handed only if it asks: the results of campaigns, and each kind of outcome. */
export const FEED_EXTRAS = ["campaign", ...OUTCOME_KINDS] as const;
export type FeedExtra = (typeof FEED_EXTRAS)[number];

export const feedExtrasSchema = z.array(z.enum(FEED_EXTRAS));
export const feedCursorSchema = serialCursorSchema("not the feed's cursor");

export const feedQuerySchema = z.strictObject({
  /** The `next` of the last page that was dealt with. The feed's beginning, by default. */
  cursor: z._default(feedCursorSchema, "0"),
  limit: pageSizeUpTo(MAX_FEED_PAGE, DEFAULT_FEED_PAGE),
  include: z.optional(
    z.pipe(
      z.pipe(
        z.string().check(z.describe(`Any of ${FEED_EXTRAS.join(", ")}, separated by commas.`)),
        z.transform((names) =>
          names
            .toLowerCase()
            .split(/[\s,]+/)
            .filter(Boolean),
        ),
      ),
      feedExtrasSchema,
    ),
  ),
});
export type FeedQuery = z.infer<typeof feedQuerySchema>;

const feedItemSchema = z.object({
  /** Its number in the feed: rising, and never used again, even after a restore. */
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
  ...z.partial(levelNewsSchema).shape,
});
export type FeedResult = z.infer<typeof feedItemSchema>;

const outcomeHeadSchema = z.object({
  ...z.pick(feedItemSchema, { entry: true, recordedAt: true, playerId: true, userId: true }).shape,
  /** With the kind and the player, it names the outcome. An amendment has the same. */
  subject: z.string(),
});

export type FeedOutcome = {
  [Kind in OutcomeKind]: z.infer<typeof outcomeHeadSchema> & {
    kind: Kind;
    /** Null if the outcome has been withdrawn. */
    value: OutcomeValue<Kind> | null;
    /** What `value` replaces. */
    previous: OutcomeValue<Kind> | null;
  };
}[OutcomeKind];

const feedOutcomeSchema = z.union(
  OUTCOME_KINDS.map((kind) => {
    const value = z.nullable(OUTCOME_VALUES[kind]);
    return z.extend(outcomeHeadSchema, { kind: z.literal(kind), value, previous: value });
  }),
) as z.ZodMiniType<FeedOutcome>;

export const feedPageSchema = z.object({
  results: z.array(feedItemSchema),
  /** Only if `include` names a kind of outcome. */
  outcomes: z.optional(z.array(feedOutcomeSchema)),
  /** Where to go on from, now or later. */
  next: z.string(),
  /** Whether to ask again at once. A page may be short, or even empty, and still have more behind it. */
  more: z.boolean(),
});
export type FeedPage = z.infer<typeof feedPageSchema>;
