import * as z from "zod/mini";
import { pageSizeSchema, serialCursorSchema } from "./paging.ts";
import { idSchema, timeSchema } from "./scalars.ts";

const NOTICE_KINDS = [
  "banned",
  "unbanned",
  "renamed",
  "name_lost",
  "result_voided",
  "result_released",
  "result_held",
  "hold_lifted",
  "results_voided",
  "game_voided",
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** Tells a player of something that was done to their account or their results. */
const noticeSchema = z.object({
  id: z.int(),
  kind: z.enum(NOTICE_KINDS),
  at: timeSchema,
  /** What happened, in English. Show it for a kind that you have no words of your own for. */
  text: z.string(),
  /** What the operator wrote for the player. */
  reason: z.nullable(z.string()),
  /** The game whose result it concerns. */
  sessionId: z.nullable(idSchema),
  seen: z.boolean(),
});
export type Notice = z.infer<typeof noticeSchema>;

export const noticesQuerySchema = z.strictObject({
  show: z._default(z.enum(["all", "unseen"]), "all"),
  limit: pageSizeSchema,
  /** An earlier page's `next`. */
  cursor: z.optional(serialCursorSchema("not this list's cursor")),
});
export type NoticesQuery = z.infer<typeof noticesQuerySchema>;

export const noticePageSchema = z.object({ notices: z.array(noticeSchema), next: z.nullable(z.string()) });
export type NoticePage = z.infer<typeof noticePageSchema>;

export const noticesSeenSchema = z.strictObject({
  /** The id of the newest notice that the player has seen. */
  through: z.int().check(z.minimum(0)),
});
