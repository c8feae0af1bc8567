import * as z from "zod/mini";
import { packSummarySchema, presetInfoSchema, titledShape } from "./catalogue.ts";
import type { ErrorTable } from "./error-table.ts";
import { slugSchema } from "./scalars.ts";

const gameInfoSchema = z.object({
  name: slugSchema,
  ...titledShape,
  rulesVersion: z.int(),
  /** Null for a game that is offered with packs alone. */
  defaultPreset: z.nullable(slugSchema),
  presets: z.array(presetInfoSchema),
  packs: z.array(packSummarySchema),
  /** Empty for a game that has no ladder. */
  ladder: z.array(z.object({ level: z.int(), config: z.unknown() })),
  /** The operator's own levels. */
  levels: z.array(
    z.object({ name: z.string(), par: z.nullable(z.int()), timeLimitSeconds: z.nullable(z.number()) }),
  ),
});
export type GameInfo = z.infer<typeof gameInfoSchema>;

export const gameListSchema = z.object({
  /** Of the catalogue. */
  revision: z.int(),
  games: z.array(gameInfoSchema),
});
export type GameList = z.infer<typeof gameListSchema>;

export const ladderProgressSchema = z.object({
  /** How many levels the ladder has. */
  levels: z.int(),
  /** The highest level that may be played, which is the one that `level: "next"` starts. */
  next: z.int(),
  /** The levels that have been won, in order, each with its best score. */
  won: z.array(z.object({ level: z.int(), score: z.int() })),
});
export type LadderProgress = z.infer<typeof ladderProgressSchema>;

/** `seq` says which position a hint is for. */
export const hintSchema = z.discriminatedUnion("verdict", [
  z.object({
    verdict: z.literal("winnable"),
    seq: z.int(),
    action: z.looseObject({ type: z.string() }),
    /** How many actions, this one included, the win takes if every hint is followed. */
    remaining: z.int(),
  }),
  z.object({ verdict: z.enum(["unwinnable", "unknown"]), seq: z.int() }),
]);
export type Hint<Action = { readonly type: string }> = { readonly seq: number } & (
  | { readonly verdict: "winnable"; readonly action: Action; readonly remaining: number }
  | { readonly verdict: "unwinnable" | "unknown" }
);

export const DEALER_ERRORS = {
  "dealer.busy": [503, "The dealer has more to do than it can right now. Try again shortly."],
  "level.invalid": [400, "The level is not valid."],
  "level.unknown": [404, "This game has no such level."],
  "level.locked": [403, "Win the levels before this one first."],
  "hint.practice_only": [403, "Only practice and campaigns have hints."],
  "hint.not_allowed": [403, "This pack allows no hints."],
  "hint.ranked_open": [409, "There are no hints while you have a ranked session open."],
  "hint.session_finished": [409, "This session has finished."],
} as const satisfies ErrorTable;
