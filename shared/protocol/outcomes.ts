import * as z from "zod/mini";
import { MODE_NAMES } from "./modes.ts";
import { idSchema, slugSchema, timeSchema } from "./scalars.ts";

/** What results add up to for one player, and a studio may want to reward. */
export const OUTCOME_VALUES = {
  league: z.object({
    league: slugSchema,
    /** When the period began. */
    period: timeSchema,
    tier: z.string(),
    cohort: z.int(),
    place: z.int(),
    /** The cohort's size. */
    of: z.int(),
    points: z.int(),
    movement: z.enum(["up", "down", "stay"]),
  }),
  tournament: z.object({
    tournamentId: idSchema,
    /** Null unless a schedule made it. */
    scheduleId: z.nullable(idSchema),
    game: slugSchema,
    preset: slugSchema,
    place: z.int(),
    score: z.int(),
  }),
  duel: z.object({
    matchId: idSchema,
    mode: z.enum(MODE_NAMES),
    game: slugSchema,
    preset: slugSchema,
    result: z.enum(["won", "drew", "lost"]),
    opponentId: idSchema,
  }),
  pack: z.object({ game: slugSchema, pack: slugSchema }),
};

export type OutcomeKind = keyof typeof OUTCOME_VALUES;
export type OutcomeValue<Kind extends OutcomeKind> = z.infer<(typeof OUTCOME_VALUES)[Kind]>;

export const OUTCOME_KINDS = Object.keys(OUTCOME_VALUES) as OutcomeKind[];
