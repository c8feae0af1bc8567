import * as z from "zod/mini";
import type { ErrorTable } from "./error-table.ts";
import { MODE_NAMES } from "./modes.ts";
import { pageSizeUpTo, serialCursorSchema } from "./paging.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";
import { STATUSES } from "./sessions.ts";

/** Each finding of these kinds holds one result. */
export const HOLD_KINDS = ["impossible_pace", "unlikely_play", "unproven_outlier", "scouted_daily"] as const;
export type HoldKind = (typeof HOLD_KINDS)[number];

/** Every other kind only queues its player for review. */
const FINDING_KINDS = [
  ...HOLD_KINDS,
  "unusual_play",
  "appeal",
  // These four are found only in what the first release stored.
  "even_rhythm",
  "no_thought",
  "too_lucky",
  "par_too_often",
  "win_trading",
  "deliberate_losing",
  "daily_scouting",
  "reported",
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

const REPORT_CAUSES = ["cheating", "losing_on_purpose", "name", "other"] as const;
export type ReportCause = (typeof REPORT_CAUSES)[number];

const MAX_COMMENT_CHARACTERS = 500;

export const reportRequestSchema = z.strictObject({
  /** A match that both played in. */
  matchId: idSchema,
  /** The opponent. */
  playerId: idSchema,
  cause: z._default(z.enum(REPORT_CAUSES), "cheating"),
  comment: z._default(
    z.string().check(z.trim(), z.maxLength(MAX_COMMENT_CHARACTERS), z.regex(/^[^\0]*$/, "not text")),
    "",
  ),
});

/** A result that a finding rests on, with its status of today. It may be another player's. */
const citedResultSchema = z.object({
  sessionId: idSchema,
  playerId: idSchema,
  game: slugSchema,
  preset: slugSchema,
  mode: z.enum(MODE_NAMES),
  outcome: z.enum(["won", "lost"]),
  score: z.int(),
  status: z.enum(STATUSES),
  finishedAt: timeSchema,
});
export type CitedResult = z.infer<typeof citedResultSchema>;

const findingSchema = z.object({
  /** Rises with each finding. */
  id: z.int(),
  kind: z.enum(FINDING_KINDS),
  /** A sentence or two for an operator, with the figures. It holds no player's text. */
  reason: z.string(),
  results: z.array(citedResultSchema),
  /** For the kind `reported`. The name and the comment are a player's text. */
  report: z.nullable(z.object({ reporterId: idSchema, reporterName: z.string(), comment: z.string() })),
  foundAt: timeSchema,
  /** Null while it waits for an operator. */
  closedAt: z.nullable(timeSchema),
});
export type Finding = z.infer<typeof findingSchema>;

export const reviewSchema = z.object({
  player: z.object({ id: idSchema, name: z.string(), createdAt: timeSchema, banned: z.boolean() }),
  openedAt: timeSchema,
  /** How much waits on the decision, from 0 to 100. The queue is in this order. */
  stake: z.int(),
  /** The newest open findings, reports among them. */
  findings: z.array(findingSchema),
  /** The oldest results that wait to be released or voided, each as its finding. */
  held: z.array(findingSchema),
  /** Whether there are more of either than are listed. */
  more: z.boolean(),
});
export type Review = z.infer<typeof reviewSchema>;

/** Each review brings its findings, and each finding the results that it cites. */
const MAX_REVIEW_PAGE = 50;

/** Of the queue, and of a player's findings. */
export const reviewQuerySchema = z.strictObject({
  /** An earlier page's `next`. */
  cursor: z.optional(serialCursorSchema("not this list's cursor")),
  limit: pageSizeUpTo(MAX_REVIEW_PAGE),
});
export type ReviewQuery = z.infer<typeof reviewQuerySchema>;

export const reviewPageSchema = z.object({ reviews: z.array(reviewSchema), next: z.nullable(z.string()) });
export type ReviewPage = z.infer<typeof reviewPageSchema>;

export const findingPageSchema = z.object({ findings: z.array(findingSchema), next: z.nullable(z.string()) });
export type FindingPage = z.infer<typeof findingPageSchema>;

export const closedReviewSchema = z.object({
  /** How many findings were closed. */
  closed: z.int(),
  /** Whether the player is still in the queue, for a held result or a newer finding. */
  stillOpen: z.boolean(),
});
export type ClosedReview = z.infer<typeof closedReviewSchema>;

export const holdStateSchema = z.object({
  /** How many of your results are held. */
  held: z.int(),
  /** `answered` means that an operator has looked, and left them held for now. */
  review: z.enum(["none", "requested", "answered"]),
});
export type HoldState = z.infer<typeof holdStateSchema>;

const comparisonSchema = z.object({
  game: slugSchema,
  preset: z.string(),
  /** In digits: 3 means odds of 1,000 to 1 against an expert playing so. */
  evidence: z.number(),
  /** The evidence at which this player's results are held. */
  bar: z.number(),
  /** What makes up the evidence, the weightiest first, if it is that of habits. Empty if it is that of the wins' weights. */
  habits: z.array(z.object({ description: z.string(), digits: z.number() })),
  /** Null unless too many of the other new accounts at the player's address have a hold or a remarkable win. */
  neighbours: z.nullable(z.object({ accounts: z.int(), remarkable: z.int() })),
  /** An expert's usual time for a decision. */
  expertMs: z.int(),
  /** The oldest first. `weight` is what each adds to the evidence. */
  wins: z.array(
    z.object({
      sessionId: idSchema,
      score: z.int(),
      paceMs: z.int(),
      weight: z.number(),
      status: z.enum(STATUSES),
    }),
  ),
  /** A sample of the trusted players: each one's usual time for a decision, and best score. */
  people: z.array(z.object({ paceMs: z.int(), best: z.int() })),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const comparisonsSchema = z.object({ presets: z.array(comparisonSchema) });
export type Comparisons = z.infer<typeof comparisonsSchema>;

export const INTEGRITY_ERRORS = {
  "hold.none": [409, "None of your results is held."],
  "entry.not_established": [
    403,
    "This contest is for established accounts. Play some ranked games, and come back tomorrow.",
  ],
  "entry.claim_missing": [403, "This contest is only for players whom the game has verified."],
  "play.cooldown": [403, "You have left too many games lately. Wait a little, or practise meanwhile."],
  "report.not_opponent": [404, "You can report only an opponent in a match of yours."],
} as const satisfies ErrorTable;
