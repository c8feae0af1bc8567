import * as z from "zod/mini";
import type { ErrorTable } from "./error-table.ts";
import { idSchema, timeSchema } from "./scalars.ts";

const playerSchema = z.object({ id: idSchema, name: z.string() });
export type Player = z.infer<typeof playerSchema>;

export const profileSchema = z.extend(playerSchema, {
  kind: z.enum(["guest", "claimed", "studio"]),
  /** The name to sign in with. It stays the same when the display name changes. */
  claimedName: z.nullable(z.string()),
  createdAt: timeSchema,
});
export type Profile = z.infer<typeof profileSchema>;

/** `reason` is what the operator wrote for the player. */
const banSchema = z.object({ at: timeSchema, reason: z.nullable(z.string()) });
export type Ban = z.infer<typeof banSchema>;

export const accountStatusSchema = z.object({ player: profileSchema, ban: z.nullable(banSchema) });
export type AccountStatus = z.infer<typeof accountStatusSchema>;

/** In UTF-16 units: a bound on work. The rules that a player meets have errors of their own. */
export const MAX_TYPED_LENGTH = 512;
const typed = z.string().check(z.maxLength(MAX_TYPED_LENGTH));

export const guestRequestSchema = z.strictObject({ name: z.optional(typed) });

export const renameRequestSchema = z.strictObject({ name: typed });

export const credentialsSchema = z.strictObject({ name: typed, password: typed });
export type Credentials = z.infer<typeof credentialsSchema>;

export const signInRequestSchema = z.extend(credentialsSchema, {
  /** Gives a banned player a token too, which is good for their status, notices and export. */
  evenIfBanned: z.optional(z.boolean()),
});
export type SignInRequest = z.infer<typeof signInRequestSchema>;

export const recoverySchema = z.strictObject({ name: typed, recoveryCode: typed, newPassword: typed });
export type Recovery = z.infer<typeof recoverySchema>;

export const passwordChangeSchema = z.strictObject({ password: typed, newPassword: typed });
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

/** An account that has a password must give it. */
export const confirmationSchema = z.strictObject({ password: z.optional(typed) });

export const signedInSchema = z.object({ token: z.string(), player: profileSchema });
export type SignedIn = z.infer<typeof signedInSchema>;

/** The server keeps only a hash of the code, so this is the one time that it is shown. */
export const securedSchema = z.extend(signedInSchema, { recoveryCode: z.string() });
export type Secured = z.infer<typeof securedSchema>;

/** The one token that still holds. Null for a studio's user, whose tokens the studio issues. */
export const signedOutSchema = z.object({ token: z.nullable(z.string()) });
export type SignedOut = z.infer<typeof signedOutSchema>;

export const ACCOUNT_ERRORS = {
  "auth.missing": [401, "Send a token as `Authorization: Bearer TOKEN`."],
  "auth.invalid": [401, "The token is not valid."],
  "auth.expired": [401, "The token has expired."],
  "auth.revoked": [401, "This device was signed out. Sign in again."],
  "auth.banned": [403, "This account is banned."],
  "auth.guests_off": [403, "This server takes only its studio's own users."],
  "auth.keys_unavailable": [503, "The studio's signing keys are out of reach. Try again shortly."],
  "auth.wrong_password": [403, "The name or the password is wrong."],
  "auth.wrong_recovery_code": [403, "The name or the recovery code is wrong."],
  "account.not_found": [404, "There is no such player."],
  "account.name_invalid": [400, "This name cannot be used."],
  "account.name_refused": [400, "This name is not allowed here. Choose another."],
  "account.name_locked": [403, "An operator has locked your name, so you cannot change it."],
  "account.name_taken": [409, "Another player has claimed this name."],
  "account.name_final": [403, "Your name comes from your account with the studio. Change it there."],
  "account.password_weak": [400, "This password is too easy to guess."],
  "account.not_guest": [409, "Only a guest can claim a name."],
  "account.rejoin_later": [403, "You have deleted your account lately, and cannot have a new one yet."],
  "account.not_claimed": [409, "This account has no password."],
} as const satisfies ErrorTable;
