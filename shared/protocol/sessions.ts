import * as z from "zod/mini";
import { DIFFICULTIES } from "../contract/solver.ts";
import type { ErrorTable } from "./error-table.ts";
import { MODE_NAMES } from "./modes.ts";
import { idSchema, seatSchema, slugSchema, timeSchema } from "./scalars.ts";

export const STATUSES = ["accepted", "held", "void"] as const;
export type Status = (typeof STATUSES)[number];

export const resultSchema = z.object({
  outcome: z.enum(["won", "lost"]),
  reason: z.string(),
  score: z.int(),
  status: z.enum(STATUSES),
  /** A JWS, for an accepted result. */
  receipt: z.nullable(z.string()),
  moves: z.int(),
  undos: z.int(),
  elapsedMs: z.int(),
  finishedAt: timeSchema,
  /** Null while anyone can still play the deal, and for a level. */
  seed: z.nullable(z.string()),
});
export type Result = z.infer<typeof resultSchema>;

export const sessionInfoSchema = z.object({
  id: idSchema,
  game: slugSchema,
  /** The version of the game's rules that it is played under. */
  rulesVersion: z.int(),
  preset: slugSchema,
  mode: z.enum(MODE_NAMES),
  /** The match, day or tournament that the session belongs to. */
  contestId: z.nullable(z.string()),
  /** The ladder's level number or the operator's level name. */
  level: z.nullable(z.union([z.int(), z.string()])),
  /** Of a deal that was asked for by its classic number. */
  dealNumber: z.nullable(z.int()),
  difficulty: z.nullable(z.enum(DIFFICULTIES)),
  /** Whether the deal is known to be winnable. */
  proven: z.boolean(),
  par: z.nullable(z.int()),
  /** The SHA-256 of the seed. Null for a level. */
  commitment: z.nullable(z.string()),
  startedAt: timeSchema,
  deadline: z.nullable(timeSchema),
  result: z.nullable(resultSchema),
});
export type SessionInfo = z.infer<typeof sessionInfoSchema>;

export const startRequestSchema = z.strictObject({
  game: slugSchema,
  mode: z._default(z.enum(MODE_NAMES), "practice"),
  preset: z.optional(slugSchema),
  difficulty: z.optional(z.enum(DIFFICULTIES)),
  /** In practice: a ladder level's number, the name of an operator's level, or a level of one's own. */
  level: z.optional(z.unknown()),
  tournament: z.optional(idSchema),
  /** A random name for this tab or device's hold. Repeating a start with it gives the same session. */
  holder: z.optional(idSchema),
});
export type StartRequest = z.infer<typeof startRequestSchema>;

export const resumeRequestSchema = z.strictObject({
  holder: z.optional(idSchema),
  /** False when reconnecting, so that a tab never takes a session back by itself. */
  takeOver: z._default(z.boolean(), true),
});
export type ResumeRequest = z.infer<typeof resumeRequestSchema>;

export const admissionSchema = z.object({
  session: sessionInfoSchema,
  /** Null once the session has finished. */
  seat: z.nullable(seatSchema),
  /** How a finished session ended up. The view is empty if the server no longer has its rules. */
  final: z.nullable(z.object({ seq: z.int(), view: z.record(z.string(), z.unknown()) })),
  now: timeSchema,
});
export type Admission = z.infer<typeof admissionSchema>;

export const SESSION_ERRORS = {
  "game.unknown": [404, "This server has no such game."],
  "preset.unknown": [404, "This game has no such preset."],
  "preset.practice_only": [400, "This preset's deals are unproven, so it is for practice only."],
  "rules.withdrawn": [409, "This began under a version of the rules that the server no longer offers."],
  "session.not_found": [404, "You have no such session."],
  "session.already_open": [409, "Finish or resign your open ranked session first."],
  "session.taken_over": [409, "This session is being played in another tab or on another device."],
} as const satisfies ErrorTable;
