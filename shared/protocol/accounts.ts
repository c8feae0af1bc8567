import * as z from "zod/mini";
import type { ErrorTable } from "./error-table.ts";
import { idSchema } from "./scalars.ts";

export const playerSchema = z.object({ id: idSchema, name: z.string() });
export type Player = z.infer<typeof playerSchema>;

export const guestRequestSchema = z.strictObject({ name: z.optional(z.string().check(z.maxLength(32))) });

export const signedInSchema = z.object({ token: z.string(), player: playerSchema });
export type SignedIn = z.infer<typeof signedInSchema>;

export const ACCOUNT_ERRORS = {
  "auth.missing": [401, "Send a token as `Authorization: Bearer TOKEN`."],
  "auth.invalid": [401, "The token is not valid."],
  "auth.banned": [403, "This account is banned."],
} as const satisfies ErrorTable;
