import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import { base64url, compactVerify, errors } from "jose";
import type { PublicKey } from "../protocol/proof.ts";
import type { Mode } from "../protocol/sessions.ts";
import { fault, firstDifference, quoted } from "./fault.ts";
import type { Fault } from "./fault.ts";
import { canonicalText } from "./format.ts";
import type { ReplayContent } from "./format.ts";

/** The `typ` of a receipt, so that it cannot pass for any other kind of token. */
export const RECEIPT_TYPE = "fairdeal-receipt+jwt";

/** The claims that repeat the replay. */
interface ResultClaims {
  /** The player's id. */
  readonly sub: string;
  /** The session's id. */
  readonly jti: string;
  /** `finishedAt`, in seconds. */
  readonly iat: number;
  readonly game: string;
  readonly preset: string;
  readonly mode: Mode;
  readonly contestId: string | null;
  readonly level: number | string | null;
  readonly outcome: "won" | "lost";
  readonly score: number;
  readonly elapsedMs: number;
  readonly finishedAt: number;
}

export interface ReceiptClaims extends ResultClaims {
  readonly iss: string;
  /** The studio's own id for the player, where there is one. */
  readonly externalId?: string;
  /** The SHA-256 of the replay's canonical text, in hex. */
  readonly replayHash: string;
}

export function resultClaims(content: ReplayContent): ResultClaims {
  const { playerId, sessionId, game, preset, mode, contestId, level } = content;
  const { outcome, score, elapsedMs, finishedAt } = content.result;
  const registered = { sub: playerId, jti: sessionId, iat: Math.floor(finishedAt / 1000) };
  return { ...registered, game, preset, mode, contestId, level, outcome, score, elapsedMs, finishedAt };
}

/** A key's RFC 7638 thumbprint. */
export function keyIdOf({ crv, kty, x }: PublicKey): string {
  return base64url.encode(sha256(utf8ToBytes(canonicalize({ crv, kty, x })!)));
}

/** A signature's last character has four spare bits. Decoders ignore them, so an edit could hide there. */
const COMPACT_JWS = /^[\w-]+\.[\w-]+\.[\w-]{85}[AQgw]$/;

export interface CheckedReceipt {
  readonly ok: true;
  readonly keyId: string;
  readonly claims: ReceiptClaims;
}

/** Checks that `key` signed the receipt, and that the receipt is for exactly this content. */
export async function checkReceipt(
  receipt: string,
  key: PublicKey,
  content: ReplayContent,
): Promise<CheckedReceipt | Fault> {
  if (!COMPACT_JWS.test(receipt))
    return fault("receipt.invalid", "Its receipt is not a compact Ed25519 JWS.");
  const keyId = keyIdOf(key);
  let claims: ReceiptClaims;
  try {
    // A copy, because jose freezes the key that it is given.
    const { payload, protectedHeader } = await compactVerify(receipt, { ...key }, { algorithms: ["EdDSA"] });
    if (protectedHeader.kid !== keyId) return fault("receipt.invalid", "Its receipt names another key.");
    claims = Object(JSON.parse(new TextDecoder().decode(payload))) as ReceiptClaims;
    if (protectedHeader.typ !== RECEIPT_TYPE || typeof claims.iss !== "string") {
      return fault("receipt.invalid", "What was signed is not a receipt.");
    }
  } catch (error) {
    // Anything else, such as a page that has no Web Crypto, says nothing about the receipt.
    if (!(error instanceof errors.JOSEError) && !["SyntaxError", "DataError"].includes((error as Error).name))
      throw error;
    return fault("receipt.invalid", `Its receipt does not hold under its key: ${(error as Error).message}.`);
  }

  const stated = resultClaims(content);
  const name = firstDifference(stated, claims);
  if (name !== undefined) {
    const message = `The receipt's ${name} is ${quoted(claims[name])}, but the replay gives ${quoted(stated[name])}.`;
    return fault("replay.altered", message);
  }
  const hash = hashOf(content);
  if (hash === null || hash !== claims.replayHash) {
    return fault(
      "replay.altered",
      "Its content is not what was signed: the hash differs from the receipt's.",
    );
  }
  return { ok: true, keyId, claims };
}

/** Null for what has no canonical form, and so was never signed: a lone surrogate, or 1e999. */
function hashOf(content: ReplayContent): string | null {
  try {
    return bytesToHex(sha256(utf8ToBytes(canonicalText(content))));
  } catch {
    return null;
  }
}
