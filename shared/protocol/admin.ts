import * as z from "zod/mini";
import { DIFFICULTIES } from "../contract/solver.ts";
import { profileSchema, renameRequestSchema } from "./accounts.ts";
import { leaderboardQuerySchema } from "./boards.ts";
import type { ErrorTable } from "./error-table.ts";
import { reviewSchema } from "./integrity.ts";
import { pageSizeSchema, serialCursorSchema } from "./paging.ts";
import { historyQuerySchema } from "./profiles.ts";
import { ratingListSchema } from "./ratings.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";
import { STATUSES } from "./sessions.ts";

/** Something in the server's set-up or surroundings that an operator should put right. */
const warningSchema = z.object({
  code: z.enum(["proxy.untrusted", "redis.away", "webhook.failing", "league.pending"]),
  message: z.string(),
});
export type Warning = z.infer<typeof warningSchema>;

export const figuresSchema = z.object({
  nodes: z.int(),
  players: z.int(),
  /** Open sessions of every mode but practice. */
  competing: z.int(),
  /** Players in a duel's queue or countdown. */
  queued: z.int(),
  practiceLastHour: z.int(),
  /** Results outside practice, and corrections. */
  resultsLastHour: z.int(),
  resultsLastDay: z.int(),
  /** Players in the review queue. */
  reviews: z.int(),
  /** Counting stops here, so `players` and `practiceLastHour` may be more. */
  countedUpTo: z.int(),
  /** The certified deals in stock. */
  pools: z.array(
    z.object({
      game: slugSchema,
      preset: slugSchema,
      band: z.enum(["ranked", ...DIFFICULTIES]),
      size: z.int(),
    }),
  ),
  /** Those of the node that answers. */
  warnings: z.array(warningSchema),
  now: timeSchema,
});
export type Figures = z.infer<typeof figuresSchema>;

export const accountRecordSchema = z.extend(profileSchema, {
  /** The studio's own id for the player. */
  externalId: z.nullable(z.string()),
  /** A date in UTC, such as 2027-01-31. */
  lastSeenOn: z.string(),
  /** Whether only an operator can change the display name. */
  nameLocked: z.boolean(),
  bannedAt: z.nullable(timeSchema),
  /** What the player is shown. */
  banReason: z.nullable(z.string()),
  deletedAt: z.nullable(timeSchema),
});
export type AccountRecord = z.infer<typeof accountRecordSchema>;

export const playerSearchSchema = z.strictObject({
  /** A player's id, a studio's id, or any part of a display name or a sign-in name. */
  text: z._default(renameRequestSchema.shape.name, ""),
  limit: pageSizeSchema,
});

export const playerListSchema = z.object({ players: z.array(accountRecordSchema) });
export type PlayerList = z.infer<typeof playerListSchema>;

export const playerDetailSchema = z.object({
  player: accountRecordSchema,
  ratings: z.array(
    z.omit(ratingListSchema.shape.ratings.def.element, { deviation: true, provisional: true }),
  ),
  /** Null unless they are in the review queue. */
  review: z.nullable(reviewSchema),
});
export type PlayerDetail = z.infer<typeof playerDetailSchema>;

export const playerSessionsQuerySchema = z.extend(historyQuerySchema, {
  state: z._default(z.enum(["finished", "open"]), "finished"),
});

const MAX_REMARK_LENGTH = 500;
const remark = z.optional(
  z
    .string()
    .check(
      z.trim(),
      z.maxLength(MAX_REMARK_LENGTH),
      z.regex(/^[^\p{Cc}\p{Cs}]*$/u, "expected one line of text"),
    ),
);

/** What an operator may write with a decision about a player. */
export const remarksSchema = z.strictObject({
  reason: remark.check(z.describe("Shown to the player.")),
  note: remark.check(z.describe("Private: it goes only into the audit log.")),
});
export type Remarks = z.infer<typeof remarksSchema>;

/** Null gives a generated name. */
export const newNameSchema = z.extend(remarksSchema, {
  name: z.nullable(renameRequestSchema.shape.name),
  /** True keeps the player from changing it, and false lets them. Without it, any lock stays. */
  lock: z.optional(z.boolean()),
});

export const unlockNameSchema = z.pick(remarksSchema, { note: true });

export const closeReviewSchema = z.strictObject({
  /** The id of the newest finding that you have read. Later ones stay open. All, by default. */
  through: z.optional(z.int().check(z.minimum(0))),
});

export const correctionSchema = z.object({
  status: z.enum(STATUSES),
  /** The same as `status` if there was nothing to change. */
  previousStatus: z.enum(STATUSES),
});
export type Correction = z.infer<typeof correctionSchema>;

export const voidedSchema = z.object({ voided: z.int() });
export type Voided = z.infer<typeof voidedSchema>;

export const exportQuerySchema = z.extend(
  z.pick(leaderboardQuerySchema, { preset: true, edition: true, period: true, at: true, segment: true }),
  {
    /** `period` is for `scores` alone. The others are those of the day, or the season, of `at`. */
    board: z._default(z.enum(["scores", "daily", "ratings"]), "scores"),
  },
);
export type ExportQuery = z.infer<typeof exportQuerySchema>;

const AUDIT_ACTIONS = [
  "result.release",
  "result.void",
  "player.void_results",
  "player.ban",
  "player.unban",
  "player.rename",
  "player.segment",
  "player.unlock_name",
  "blocked_words.change",
  "boosters.grant",
  "boosters.revoke",
  "review.close",
  "tournament.create",
  "tournament.end",
  "tournament.amend",
  "league.amend",
  "tournament.export",
  "schedule.create",
  "schedule.stop",
  "board.export",
  "analytics.export",
  "boards.recompute",
  "catalogue.publish",
  "catalogue.rollback",
  "signing_key.rotate",
  "operator_key.rotate",
  "operator_key.create",
  "operator_key.revoke",
  "webhook.create",
  "webhook.resume",
  "webhook.delete",
  "database.restore",
] as const;

const auditEntrySchema = z.object({
  id: z.int(),
  at: timeSchema,
  action: z.enum(AUDIT_ACTIONS),
  /** Where the request came from. Null for a command, or for a program that embeds the server. */
  address: z.nullable(z.string()),
  /** The name of the key that was used. Null if none was, or if the entry is older than named keys. */
  operator: z.nullable(z.string()),
  /** The player whom it concerns, under their name of today. */
  player: z.nullable(z.object({ id: idSchema, name: z.nullable(z.string()) })),
  /** The id of the session, tournament, schedule or key, or the game of a board. */
  subject: z.nullable(z.string()),
  /** The operator's private note. */
  note: z.nullable(z.string()),
  details: z.record(z.string(), z.union([z.string(), z.number()])),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

export const auditQuerySchema = z.strictObject({
  /** Only what concerns this player. */
  player: z.optional(idSchema),
  /** An earlier page's `next`. */
  cursor: z.optional(serialCursorSchema("not the audit log's cursor")),
  limit: pageSizeSchema,
});
export type AuditQuery = z.infer<typeof auditQuerySchema>;

export const auditPageSchema = z.object({ entries: z.array(auditEntrySchema), next: z.nullable(z.string()) });
export type AuditPage = z.infer<typeof auditPageSchema>;

export const ADMIN_ERRORS = {
  "operator.refused": [401, "This needs the operator key."],
  "operator.forbidden": [403, "This key does not have the role that this needs."],
  "operator.key_not_found": [404, "No key has that name."],
  "operator.name_taken": [409, "A key has that name, or has had it. Choose another."],
  "operator.too_many": [409, "The server has as many of these as it allows."],
  "webhook.not_found": [404, "There is no such webhook."],
  "result.not_correctable": [409, "Only a finished session outside practice can be released or voided."],
} as const satisfies ErrorTable;
