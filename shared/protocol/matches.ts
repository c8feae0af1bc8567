import * as z from "zod/mini";
import type { ErrorTable } from "./error-table.ts";
import { modesWith } from "./modes.ts";
import type { ModeWith } from "./modes.ts";
import type { Progress } from "./room.ts";
import { idSchema, seatSchema, slugSchema, timeSchema } from "./scalars.ts";
import { resultSchema } from "./sessions.ts";

export type MatchMode = ModeWith<"match">;

export const LEAST_PLAYERS = 2;
const MOST_PLAYERS = 8;

const matchPlayerSchema = z.object({
  playerId: idSchema,
  name: z.string(),
  ready: z.boolean(),
  /** Whether they have a socket to the match's room, or are polling it. */
  connected: z.boolean(),
  /** In a lobby, while they are away: when the others can start without them. */
  awaitedUntil: z.nullable(timeSchema),
  /** Whether the duel was cancelled because of them. */
  noShow: z.boolean(),
  sessionId: z.nullable(idSchema),
  /** While their session is open: when its time runs out. */
  deadline: z.nullable(timeSchema),
  /** In a duel: their rating when they entered. */
  rating: z.nullable(z.object({ value: z.int(), provisional: z.boolean() })),
  /** Null unless the match's `ratings` is `rated`. */
  ratingChange: z.nullable(z.object({ before: z.int(), after: z.int() })),
  result: z.nullable(
    z.extend(
      z.pick(resultSchema, {
        outcome: true,
        reason: true,
        score: true,
        status: true,
        moves: true,
        elapsedMs: true,
      }),
      { progress: z.number() },
    ),
  ),
  /** Once the match has finished. Equal scores share a rank, and a held or void result has none. */
  rank: z.nullable(z.int()),
});
export type MatchPlayer = z.infer<typeof matchPlayerSchema>;

export const matchInfoSchema = z.object({
  id: idSchema,
  mode: z.enum(modesWith("match")),
  game: slugSchema,
  preset: slugSchema,
  /** `waiting` is an asynchronous duel that has no opponent yet. */
  phase: z.enum(["lobby", "waiting", "countdown", "playing", "finished", "cancelled"]),
  /** Rises with every change but those of time alone, such as that of `ratingGap`. */
  version: z.int(),
  /** A private match's invite code. */
  code: z.nullable(z.string()),
  capacity: z.int(),
  /** In order of joining. Until an asynchronous duel has finished, only you. */
  players: z.array(matchPlayerSchema),
  createdAt: timeSchema,
  /** When the countdown ends, or play began. */
  startsAt: z.nullable(timeSchema),
  endedAt: z.nullable(timeSchema),
  /** When a lobby or an entry without an opponent is cancelled. */
  expiresAt: z.nullable(timeSchema),
  /** While `waiting`: how far from yours a rival's rating may be. It widens, and is null once any will do. */
  ratingGap: z.nullable(z.int()),
  cancelled: z.nullable(z.enum(["no_show", "left", "expired"])),
  /** Of a finished duel. `held` waits for a review of the winning result. */
  ratings: z.nullable(z.enum(["rated", "held", "annulled"])),
  /** From when a rematch can be opened. Null while someone is still playing, once it is open, and when too late. */
  rematchFrom: z.nullable(timeSchema),
  rematchId: z.nullable(idSchema),
});
export type MatchInfo = z.infer<typeof matchInfoSchema>;

export const matchListSchema = z.object({
  /** Latest first. */
  matches: z.array(matchInfoSchema),
  next: z.nullable(z.string()),
  now: timeSchema,
});
export type MatchList = z.infer<typeof matchListSchema>;

export const createMatchRequestSchema = z.strictObject({
  game: slugSchema,
  preset: z.optional(slugSchema),
  capacity: z._default(z.int().check(z.gte(LEAST_PLAYERS), z.lte(MOST_PLAYERS)), MOST_PLAYERS),
});
export type CreateMatchRequest = z.infer<typeof createMatchRequestSchema>;

/** As typed: letter case, spaces and dashes do not matter. */
const typedCodeSchema = z.string().check(z.maxLength(64));

export const joinRequestSchema = z.strictObject({
  code: typedCodeSchema,
  spectate: z._default(z.boolean(), false),
});

/** A spectator shows the invite code. */
export const viewerSchema = z.strictObject({ code: z.optional(typedCodeSchema) });

export const readyRequestSchema = z.strictObject({ ready: z._default(z.boolean(), true) });

export const matchSeatSchema = z.object({
  match: matchInfoSchema,
  /** Yours. */
  playerId: idSchema,
  /** Null once the room's work is over, and for an asynchronous duel, which has no room. */
  seat: z.nullable(seatSchema),
  now: timeSchema,
});
export type MatchSeat = z.infer<typeof matchSeatSchema>;

export const matchPollRequestSchema = z.extend(viewerSchema, {
  /** The last reply's. With it, the server waits up to 20 s for a change. */
  cursor: z.optional(z.string().check(z.maxLength(64))),
});

export const matchPollSchema = z.object({
  match: matchInfoSchema,
  /** Yours. */
  playerId: idSchema,
  /** Of the players of a live match whose games have begun. `progress` is from 0 to 1. */
  progress: z.array(z.object({ playerId: idSchema, progress: z.number(), moves: z.int(), score: z.int() })),
  /** Whether a room would be open: false once its work is over, and for an asynchronous duel. */
  live: z.boolean(),
  cursor: z.string(),
  now: timeSchema,
});
export type MatchPoll = z.infer<typeof matchPollSchema>;

export const queueRequestSchema = z.strictObject({
  game: slugSchema,
  preset: z.optional(slugSchema),
  /** A random name for this tab or device's ticket. Repeating the request with it keeps the place. */
  holder: idSchema,
  /** False when reconnecting, so that a tab never queues again by itself. */
  takeOver: z._default(z.boolean(), true),
});
export type QueueRequest = z.infer<typeof queueRequestSchema>;

export const ticketSchema = z.object({
  joinedAt: timeSchema,
  /** Set once you are paired. Take a seat in that match's room before its countdown ends. */
  matchId: z.nullable(idSchema),
  /** Until you are paired. The room closes your socket when the ticket changes: then ask again. */
  seat: z.nullable(seatSchema),
  now: timeSchema,
});
export type Ticket = z.infer<typeof ticketSchema>;

export const queuePollRequestSchema = z.extend(queueRequestSchema, {
  /** Whether the server waits, up to 20 s, for an opponent. */
  wait: z._default(z.boolean(), true),
});
export type QueuePollRequest = z.infer<typeof queuePollRequestSchema>;

export const queuePollSchema = z.object({
  joinedAt: timeSchema,
  /** Set once you are paired. Poll that match before its countdown ends. Until then, ask again at once. */
  matchId: z.nullable(idSchema),
  /** How many players wait for this preset. */
  waiting: z.int(),
  now: timeSchema,
});
export type QueuePoll = z.infer<typeof queuePollSchema>;

export type LiveProgress = Pick<Progress, "progress" | "moves" | "score">;

export interface MatchStateFields {
  /** JSON: the `MatchInfo`. */
  match: string;
  /** By player. */
  progress: { get(playerId: string): LiveProgress | undefined };
}

export interface QueueStateFields {
  /** How many players wait for this preset, on all nodes. */
  waiting: number;
}

export const MATCH_ERRORS = {
  "match.not_found": [404, "You have no such match."],
  "match.code_unknown": [404, "No open match has this code."],
  "match.full": [409, "This match is full."],
  "match.started": [409, "This match has started."],
  "match.cancelled": [409, "This match was cancelled."],
  "match.not_playing": [409, "You are not one of this match's players."],
  "match.not_private": [409, "Only a private match has this."],
  "match.no_rematch": [
    409,
    "A rematch can be opened only for a while after the others have finished or gone.",
  ],
  "match.too_many_entries": [409, "Too many of your asynchronous duels are waiting for an opponent."],
  "queue.left": [409, "You are no longer in the queue."],
  "queue.taken_over": [409, "You have queued again in another tab or on another device."],
} as const satisfies ErrorTable;
