import * as z from "zod/mini";
import type { ErrorTable } from "./error-table.ts";
import { idSchema, timeSchema } from "./scalars.ts";

/** 32 bytes in base64url. */
const digestSchema = z.string().check(z.regex(/^[\w-]{43}$/));

/** An Ed25519 JWK with just the members that its RFC 7638 thumbprint covers. */
export const publicKeySchema = z.strictObject({
  kty: z.literal("OKP"),
  crv: z.literal("Ed25519"),
  x: digestSchema,
});
export type PublicKey = z.infer<typeof publicKeySchema>;

export const publishedKeySchema = z.extend(publicKeySchema, {
  /** The key's thumbprint. */
  kid: digestSchema,
  alg: z.literal("EdDSA"),
  use: z.literal("sig"),
  createdAt: timeSchema,
});
export type PublishedKey = z.infer<typeof publishedKeySchema>;

export const keySetSchema = z.object({
  /** The `iss` of the receipts that are signed now. */
  issuer: z.string(),
  /** Newest first. The first one signs. */
  keys: z.array(publishedKeySchema),
});
export type KeySet = z.infer<typeof keySetSchema>;

/** Apart from the replay, which is signed and kept for good, while a name can change or be deleted. */
export const replayPlayerSchema = z.object({ playerId: idSchema, name: z.string() });
export type ReplayPlayer = z.infer<typeof replayPlayerSchema>;

export const PROOF_ERRORS = {
  "replay.not_finished": [409, "This session has not finished, so it has no replay yet."],
  "replay.sealed": [409, "Others can still play this deal. Its replay opens when they no longer can."],
} as const satisfies ErrorTable;
