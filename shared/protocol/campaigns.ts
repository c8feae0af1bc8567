import * as z from "zod/mini";
import { boardPageSchema } from "./boards.ts";
import { idSchema, slugSchema } from "./scalars.ts";

const levelProgressSchema = z.object({
  number: z.int(),
  id: z.string(),
  /** Whether it may be played now. */
  unlocked: z.boolean(),
  /** The most that a win on it has earned, and 0 until it is won. */
  stars: z.int(),
  /** Of a win. */
  bestScore: z.nullable(z.int()),
});
export type LevelProgress = z.infer<typeof levelProgressSchema>;

const packTotalsSchema = z.object({
  pack: z.string(),
  /** False while its `requires` is not met. */
  unlocked: z.boolean(),
  levelCount: z.int(),
  /** How many of its levels are won. */
  won: z.int(),
  stars: z.int(),
  /** The level that `level: "next"` starts: the first that is not won, or else the last. */
  next: z.int(),
  /** The player's game in this pack, which must be finished or resigned before another starts. */
  openSessionId: z.nullable(idSchema),
});
export type PackTotals = z.infer<typeof packTotalsSchema>;

export const campaignSchema = z.object({ packs: z.array(packTotalsSchema) });
export type Campaign = z.infer<typeof campaignSchema>;

export const packProgressSchema = z.extend(packTotalsSchema, { levels: z.array(levelProgressSchema) });
export type PackProgress = z.infer<typeof packProgressSchema>;

/** A level's board, by score with unaided wins first, or with no level the pack's, by stars. */
export const packBoardSchema = z.extend(boardPageSchema, {
  game: slugSchema,
  pack: slugSchema,
  /** Null for the pack's own board. A level that has left its pack has the number that it had last. */
  level: z.nullable(z.int()),
  levelId: z.nullable(z.string()),
});
export type PackBoard = z.infer<typeof packBoardSchema>;

/** What the feed adds to a campaign result. */
export const levelNewsSchema = z.object({
  pack: slugSchema,
  level: z.int(),
  levelId: z.string(),
  stars: z.int(),
  /** Whether this entry gave the player the level or, in a void, took their only win on it away. */
  firstWin: z.boolean(),
  /** How this entry changed the player's best on the level. It is never positive in a void. */
  starsGained: z.int(),
  offline: z.boolean(),
});
export type LevelNews = z.infer<typeof levelNewsSchema>;

export const retiredPacksSchema = z.object({ packs: z.array(z.string()) });
export type RetiredPacks = z.infer<typeof retiredPacksSchema>;

export const levelHistorySchema = z.object({
  levels: z.array(z.object({ id: z.string(), number: z.int(), title: z.string(), offered: z.boolean() })),
});
export type LevelHistory = z.infer<typeof levelHistorySchema>;
