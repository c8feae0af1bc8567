import * as z from "zod/mini";
import { profileSchema } from "./accounts.ts";
import { MODE_NAMES } from "./modes.ts";
import { slugSchema, timeSchema } from "./scalars.ts";
import { sessionInfoSchema } from "./sessions.ts";

const tallySchema = z.object({
  played: z.int(),
  won: z.int(),
  /** Wins in a row, up to the latest game. */
  streak: z.int(),
  bestStreak: z.int(),
  bestScore: z.nullable(z.int()),
  fastestWinMs: z.nullable(z.int()),
  fewestMovesToWin: z.nullable(z.int()),
});
export type Tally = z.infer<typeof tallySchema>;

const presetStatisticsSchema = z.object({
  game: slugSchema,
  preset: slugSchema,
  /** Of the preset, from 1. */
  edition: z.int(),
  /** Every mode but practice and campaigns. */
  ranked: tallySchema,
  practice: tallySchema,
});
export type PresetStatistics = z.infer<typeof presetStatisticsSchema>;

export const statisticsSchema = z.object({ presets: z.array(presetStatisticsSchema) });
export type Statistics = z.infer<typeof statisticsSchema>;

const PAGE = { usual: 20, most: 100 } as const;

export const historyQuerySchema = z.object({
  game: z.optional(slugSchema),
  preset: z.optional(slugSchema),
  mode: z.optional(z.enum(MODE_NAMES)),
  limit: z._default(z.coerce.number().check(z.multipleOf(1), z.gte(1), z.lte(PAGE.most)), PAGE.usual),
  /** An earlier page's `next`. */
  cursor: z.optional(z.string().check(z.regex(/^\d{1,15}\.[\w-]{1,64}$/))),
});
export type HistoryQuery = z.infer<typeof historyQuerySchema>;

export const historySchema = z.object({
  sessions: z.array(sessionInfoSchema),
  next: z.nullable(z.string()),
});
export type History = z.infer<typeof historySchema>;

export const dataExportSchema = z.object({
  exportedAt: timeSchema,
  account: z.extend(profileSchema, {
    externalId: z.nullable(z.string()),
    lastSeenOn: z.string(),
    nameLocked: z.boolean(),
    bannedAt: z.nullable(timeSchema),
    banReason: z.nullable(z.string()),
  }),
  statistics: z.array(presetStatisticsSchema),
  sessions: z.array(
    z.extend(sessionInfoSchema, {
      /** Null while anyone can still play the deal. */
      log: z.nullable(z.array(z.object({ action: z.unknown(), at: z.int() }))),
    }),
  ),
  /** The player's rows of every other feature, by table. */
  records: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))),
});
export type DataExport = z.infer<typeof dataExportSchema>;
