import * as z from "zod/mini";
import { levelInfoSchema, packSummarySchema } from "./catalogue.ts";
import type { ErrorTable } from "./error-table.ts";
import { MAX_SESSION_ACTIONS } from "./limits.ts";
import { idSchema } from "./scalars.ts";

const MAX_TICKET_LENGTH = 1024;

const offlineLevelSchema = z.extend(levelInfoSchema, {
  /** The starting position, with its hidden pieces. */
  position: z.record(z.string(), z.unknown()),
  /** The level's terms, sealed by the server. A game is settled under them, whatever is published meanwhile. */
  ticket: z.string(),
});
export type OfflineLevel = z.infer<typeof offlineLevelSchema>;

export const downloadQuerySchema = z.strictObject({
  /** The number of the first level. */
  from: z._default(z.pipe(z.coerce.number(), z.int().check(z.minimum(1))), 1),
});

export const downloadSchema = z.object({
  /** Of the catalogue. Pages of different revisions do not fit together. */
  revision: z.int(),
  rulesVersion: z.int(),
  pack: packSummarySchema,
  levels: z.array(offlineLevelSchema),
  /** The `from` of the next page. */
  next: z.nullable(z.int()),
});
export type Download = z.infer<typeof downloadSchema>;

export const offlineGameSchema = z.strictObject({
  /** Made by the device at random. It becomes the session's id, which is why a repeat settles nothing more. */
  id: z.string().check(z.regex(/^[0-9a-f]{32}$/, "expected 32 hex digits")),
  /** Who played it, since a device may have changed hands. */
  playerId: idSchema,
  ticket: z.string().check(z.maxLength(MAX_TICKET_LENGTH)),
  /** All of them, to the game's end. */
  actions: z.array(z.unknown()).check(z.maxLength(MAX_SESSION_ACTIONS)),
});
export type OfflineGame = z.infer<typeof offlineGameSchema>;

export const OFFLINE_ERRORS = {
  "offline.not_allowed": [403, "This pack cannot be played offline."],
  "offline.other_player": [403, "Another player played this game."],
  "offline.invalid": [400, "This game does not follow the rules, so it does not count."],
} as const satisfies ErrorTable;
