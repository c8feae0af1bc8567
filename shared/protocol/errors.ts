import * as z from "zod/mini";
import { ACCOUNT_ERRORS } from "./accounts.ts";
import { ADMIN_ERRORS } from "./admin.ts";
import { BOARD_ERRORS } from "./boards.ts";
import { BOOSTER_ERRORS } from "./boosters.ts";
import { CATALOGUE_ERRORS, catalogueFaultSchema } from "./catalogue.ts";
import { DAILY_ERRORS } from "./dailies.ts";
import { DEALER_ERRORS } from "./dealer.ts";
import type { ErrorTable } from "./error-table.ts";
import { FRIEND_ERRORS } from "./friends.ts";
import { INTEGRITY_ERRORS } from "./integrity.ts";
import { LEAGUE_ERRORS } from "./leagues.ts";
import { MATCH_ERRORS } from "./matches.ts";
import { OFFLINE_ERRORS } from "./offline.ts";
import { PROOF_ERRORS } from "./proof.ts";
import { SESSION_ERRORS } from "./sessions.ts";
import { TOURNAMENT_ERRORS } from "./tournaments.ts";

export const ERRORS = {
  "request.invalid": [400, "The request is not valid."],
  "request.not_found": [404, "There is no such route."],
  "request.too_large": [413, "The request's body is too large."],
  "request.origin_refused": [403, "This server does not serve pages of that origin."],
  "rate.limited": [429, "Too many requests. Try again shortly."],
  "server.error": [500, "The server failed. Its log has the cause."],
  "server.unavailable": [503, "The server cannot do this right now. Try again shortly."],
  "server.full": [503, "The server is at its capacity. Try again shortly."],
  ...ACCOUNT_ERRORS,
  ...ADMIN_ERRORS,
  ...BOARD_ERRORS,
  ...BOOSTER_ERRORS,
  ...CATALOGUE_ERRORS,
  ...DAILY_ERRORS,
  ...DEALER_ERRORS,
  ...FRIEND_ERRORS,
  ...INTEGRITY_ERRORS,
  ...LEAGUE_ERRORS,
  ...MATCH_ERRORS,
  ...OFFLINE_ERRORS,
  ...PROOF_ERRORS,
  ...SESSION_ERRORS,
  ...TOURNAMENT_ERRORS,
} as const satisfies ErrorTable;

export type ErrorCode = keyof typeof ERRORS;

export const errorBodySchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    /** When a refusal that time will lift is worth trying again. */
    retryAfterMs: z.optional(z.number()),
    /** The session that stands in the way. */
    sessionId: z.optional(z.string()),
    /** All that is wrong with a catalogue. */
    faults: z.optional(z.array(catalogueFaultSchema)),
  }),
});
export type ErrorBody = z.infer<typeof errorBodySchema>;
