import * as z from "zod/mini";
import { boardEntrySchema, leaderboardQuerySchema, leaderboardSchema } from "./boards.ts";
import { userParamsSchema } from "./boosters.ts";
import type { ErrorTable } from "./error-table.ts";
import { MAX_PAGE_SIZE } from "./paging.ts";

export const friendsQuerySchema = z.pick(leaderboardQuerySchema, {
  preset: true,
  edition: true,
  period: true,
  accounts: true,
  segment: true,
  at: true,
});

/** In a body, because a studio's ids may be long, may hold commas, and belong in no access log. */
export const friendsSchema = z.strictObject({
  users: z.array(userParamsSchema.shape.id).check(z.maxLength(MAX_PAGE_SIZE)),
});

export const friendsBoardSchema = z.extend(leaderboardSchema, {
  entries: z.array(z.extend(boardEntrySchema, { userId: z.string() })),
});
export type FriendsBoard = z.infer<typeof friendsBoardSchema>;

export const FRIEND_ERRORS = {
  "friends.not_a_user": [403, "Only the studio's own users can name others by the studio's ids."],
} as const satisfies ErrorTable;
