import * as z from "zod/mini";
import { boosterCountsSchema, boosterNameSchema } from "./aids.ts";
import type { ErrorTable } from "./error-table.ts";
import { pageSizeSchema, serialCursorSchema } from "./paging.ts";
import { idSchema, timeSchema } from "./scalars.ts";

const MAX_GRANT = 1_000_000;
/** Room for an app store's purchase token. */
const MAX_KEY_LENGTH = 512;
/** A token's subject, after its issuer. */
const MAX_USER_ID_LENGTH = 512;

function oneLine(most: number): z.ZodMiniString<string> {
  return z
    .string()
    .check(z.minLength(1), z.maxLength(most), z.regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of text"));
}

/** The studio's own name for a purchase or a reward, such as an order's id. It is compared exactly. */
const keySchema = oneLine(MAX_KEY_LENGTH);

export const userParamsSchema = z.object({ id: oneLine(MAX_USER_ID_LENGTH) });

export const balancesSchema = z.object({
  /** Only those that the player has ever had. */
  balances: boosterCountsSchema,
});
export type Balances = z.infer<typeof balancesSchema>;

export const newGrantSchema = z.strictObject({
  key: keySchema,
  booster: boosterNameSchema,
  count: z.int().check(z.minimum(1), z.maximum(MAX_GRANT)),
});
export type NewGrant = z.infer<typeof newGrantSchema>;

export const revocationSchema = z.strictObject({ key: keySchema });

export const grantSchema = z.object({
  ...newGrantSchema.shape,
  grantedAt: timeSchema,
  /** Null unless it has been revoked. It is less than `count` where the player had spent the rest. */
  takenBack: z.nullable(z.int()),
  /** Whether an earlier request had done this already. */
  repeated: z.boolean(),
  /** How many of this booster the player has now. */
  balance: z.int(),
});
export type Grant = z.infer<typeof grantSchema>;

const boosterEntrySchema = z.object({
  id: z.int(),
  at: timeSchema,
  /** A `refund` gives back what was spent in a session that the server voided. */
  kind: z.enum(["grant", "revocation", "spend", "refund"]),
  booster: boosterNameSchema,
  change: z.int(),
  /** Of a grant or its revocation. */
  key: z.nullable(z.string()),
  /** Of a spend or its refund. */
  sessionId: z.nullable(idSchema),
});
export type BoosterEntry = z.infer<typeof boosterEntrySchema>;

export const boosterHistoryQuerySchema = z.strictObject({
  cursor: z.optional(serialCursorSchema("not a cursor of this history")),
  limit: pageSizeSchema,
});
export type BoosterHistoryQuery = z.infer<typeof boosterHistoryQuerySchema>;

export const boosterHistorySchema = z.object({
  entries: z.array(boosterEntrySchema),
  next: z.nullable(z.string()),
});
export type BoosterHistory = z.infer<typeof boosterHistorySchema>;

export const BOOSTER_ERRORS = {
  "booster.unknown": [400, "No game on this server has such a booster."],
  "grant.key_reused": [409, "This key has already granted something else to this player."],
  "grant.not_found": [404, "This player has no grant with that key."],
} as const satisfies ErrorTable;
