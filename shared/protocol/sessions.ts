import * as z from "zod/mini";
import { DIFFICULTIES } from "../contract/solver.ts";
import { aidsSchema, boosterActionSchema, boosterCountsSchema } from "./aids.ts";
import { starsSchema } from "./catalogue.ts";
import type { ErrorTable } from "./error-table.ts";
import { MAX_BATCH_ACTIONS } from "./limits.ts";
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
  aids: aidsSchema,
  /** On a level that has thresholds: 0 for a loss, and 1 to 3 for a win. */
  stars: z.optional(z.int()),
  /** The seed that the commitment names. Null while anyone can still play the deal. */
  seed: z.nullable(z.string()),
});
export type Result = z.infer<typeof resultSchema>;

export const sessionInfoSchema = z.object({
  id: idSchema,
  game: slugSchema,
  /** The version of the game's rules that it is played under. */
  rulesVersion: z.int(),
  /** In a campaign, the pack's name. */
  preset: slugSchema,
  /** Of the preset, from 1. */
  edition: z.int(),
  mode: z.enum(MODE_NAMES),
  /** The match, day or tournament that the session belongs to. */
  contestId: z.nullable(z.string()),
  /** Null outside a campaign, as is `levelId`. */
  pack: z.nullable(slugSchema),
  /** The level's number in its pack or ladder when the game began, or the operator's level name. */
  level: z.nullable(z.union([z.int(), z.string()])),
  levelId: z.nullable(z.string()),
  starThresholds: z.nullable(starsSchema),
  /** Whether it was played on the device alone, and handed in later. */
  offline: z.boolean(),
  /** Whether it allows hints. */
  hints: z.boolean(),
  /** Whether the player brought the level, which then has its own rules and not those of `preset`. */
  ownLevel: z.boolean(),
  /** Of a deal that was asked for by its classic number. */
  dealNumber: z.nullable(z.int()),
  difficulty: z.nullable(z.enum(DIFFICULTIES)),
  /** Whether the deal is known to be winnable. */
  proven: z.boolean(),
  par: z.nullable(z.int()),
  /** The boosters that it allows, and how many of each. */
  boosters: boosterCountsSchema,
  /** The SHA-256 of the session's seed. Null only for an offline game, and for one on a level that the first release began. */
  commitment: z.nullable(z.string()),
  startedAt: timeSchema,
  deadline: z.nullable(timeSchema),
  result: z.nullable(resultSchema),
});
export type SessionInfo = z.infer<typeof sessionInfoSchema>;

/** How the session will be played: `socket`, the default, reserves a seat in a room, and `http` does not. */
const transportSchema = z.optional(z.enum(["socket", "http"]));

export const startRequestSchema = z.strictObject({
  game: slugSchema,
  mode: z._default(z.enum(MODE_NAMES), "practice"),
  preset: z.optional(slugSchema),
  difficulty: z.optional(z.enum(DIFFICULTIES)),
  /** In a campaign. */
  pack: z.optional(slugSchema),
  /** A level's number or `"next"`. In practice also the name of an operator's level, or a level of one's own. */
  level: z.optional(z.unknown()),
  tournament: z.optional(idSchema),
  /** A random name for this tab or device's hold. Repeating a start with it gives the same session. */
  holder: z.optional(idSchema),
  transport: transportSchema,
});
export type StartRequest = z.infer<typeof startRequestSchema>;

export const resumeRequestSchema = z.strictObject({
  holder: z.optional(idSchema),
  /** False when reconnecting, so that a tab never takes a session back by itself. */
  takeOver: z._default(z.boolean(), true),
  transport: transportSchema,
});
export type ResumeRequest = z.infer<typeof resumeRequestSchema>;

export const batchSchema = z.strictObject({
  /** The number that the first action would get: one more than the last. */
  seq: z.int().check(z.gte(1)),
  /** Whatever is no action of the game is refused in its turn, so those before it still count. */
  actions: z.array(z.unknown()).check(z.maxLength(MAX_BATCH_ACTIONS)),
  holder: idSchema,
});
export type Batch = z.infer<typeof batchSchema>;

const typedSchema = z.looseObject({ type: z.string() });

/** A session as it is stored, with all that a client needs to play on without rules of its own. */
export const playStateSchema = z.object({
  /** How many actions are stored. */
  seq: z.int(),
  view: z.record(z.string(), z.unknown()),
  /** The game's own actions that the rules accept now. */
  legalActions: z.array(typedSchema),
  /** The boosters that the session accepts now, if the player owns them. */
  legalBoosters: z.array(boosterActionSchema),
  boostersUsed: boosterCountsSchema,
  canUndo: z.boolean(),
  /** A list of events for each of the batch's latest actions. The last is action `seq`. */
  events: z.array(z.array(typedSchema)),
  /** The score if the session ended now. */
  score: z.int(),
  deadline: z.nullable(timeSchema),
  now: timeSchema,
  /** The action at which the batch stopped. */
  refused: z.nullable(z.object({ seq: z.int(), code: z.string() })),
  result: z.nullable(resultSchema),
});
export type PlayState = z.infer<typeof playStateSchema>;

export const admissionSchema = z.object({
  session: sessionInfoSchema,
  /** The one in the request, or a new one if that had none. */
  holder: idSchema,
  /** Null once the session has finished, and for the transport `http`. */
  seat: z.nullable(seatSchema),
  /** For the transport `http`. */
  state: z.optional(playStateSchema),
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
