import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import { base64url, decodeJwt, decodeProtectedHeader } from "jose";
import type { ProtectedHeaderParameters } from "jose";
import type { Aids } from "../protocol/aids.ts";
import type { Mode } from "../protocol/modes.ts";
import type { PublicKey } from "../protocol/proof.ts";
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
  /** Of the preset. Left out for the first. */
  readonly edition?: number | undefined;
  readonly mode: Mode;
  readonly contestId: string | null;
  readonly level: number | string | null;
  /** These two are for a campaign. */
  readonly pack?: string | undefined;
  readonly levelId?: string | undefined;
  readonly stars?: number | undefined;
  /** Left out unless it was played on the device alone. */
  readonly offline?: true | undefined;
  readonly outcome: "won" | "lost";
  readonly score: number;
  readonly elapsedMs: number;
  readonly finishedAt: number;
  /** The hints and boosters that were used. Outside a campaign, left out where there were none. */
  readonly aids?: Aids | undefined;
}

export interface ReceiptClaims extends ResultClaims {
  readonly iss: string;
  /** The studio's own id for the player, where there is one. */
  readonly externalId?: string;
  /** The SHA-256 of the replay's canonical text, in hex. */
  readonly replayHash: string;
}

export function resultClaims(content: ReplayContent): ResultClaims {
  const { playerId, sessionId, game, preset, edition, mode, contestId, level, pack, levelId, offline } =
    content;
  const { outcome, score, elapsedMs, finishedAt, aids, stars } = content.result;
  const registered = { sub: playerId, jti: sessionId, iat: Math.floor(finishedAt / 1000) };
  return {
    ...registered,
    game,
    preset,
    edition,
    mode,
    contestId,
    level,
    pack,
    levelId,
    stars,
    offline,
    outcome,
    score,
    elapsedMs,
    finishedAt,
    aids,
  };
}

/** A key's RFC 7638 thumbprint. */
export function keyIdOf({ crv, kty, x }: PublicKey): string {
  return base64url.encode(sha256(utf8ToBytes(canonicalize({ crv, kty, x })!)));
}

/** A signature's last character has four spare bits. Decoders ignore them, so an edit could hide there. */
const COMPACT_JWS = /^[\w-]+\.[\w-]+\.[\w-]{85}[AQgw]$/;
/** Ten times the usual. It also bounds how deep the claims can nest. */
const MAX_RECEIPT_LENGTH = 8192;

export interface CheckedReceipt {
  readonly ok: true;
  readonly keyId: string;
  readonly claims: ReceiptClaims;
}

/** Whether an Ed25519 signature holds. Each platform brings the best that it has. */
export type SignatureCheck = (signature: Uint8Array, message: Uint8Array, key: PublicKey) => boolean;

/** Checks that `key` signed the receipt, and that the receipt is for exactly this content. */
export function checkReceipt(
  receipt: string,
  key: PublicKey,
  content: ReplayContent,
  signatureHolds: SignatureCheck,
): CheckedReceipt | Fault {
  const decoded = decode(receipt);
  if (decoded === null)
    return fault("receipt.invalid", "Its receipt is not a JWT with an Ed25519 signature.");
  const { header, claims, message, signature } = decoded;
  const keyId = keyIdOf(key);
  if (header.kid !== keyId) return fault("receipt.invalid", "Its receipt names another key than its own.");
  if (header.alg !== "EdDSA" || header.typ !== RECEIPT_TYPE || typeof claims.iss !== "string") {
    return fault("receipt.invalid", "Its receipt is some other kind of token.");
  }
  if (!signatureHolds(signature, message, key)) {
    return fault("receipt.invalid", "Its receipt's signature does not hold under its key.");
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

interface Decoded {
  readonly header: ProtectedHeaderParameters;
  readonly claims: ReceiptClaims;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

function decode(receipt: string): Decoded | null {
  if (receipt.length > MAX_RECEIPT_LENGTH || !COMPACT_JWS.test(receipt)) return null;
  const dot = receipt.lastIndexOf(".");
  try {
    return {
      header: decodeProtectedHeader(receipt),
      claims: decodeJwt<ReceiptClaims>(receipt),
      message: utf8ToBytes(receipt.slice(0, dot)),
      signature: base64url.decode(receipt.slice(dot + 1)),
    };
  } catch {
    return null;
  }
}

/** Null for what has no canonical form, and so was never signed: a lone surrogate, or 1e999. */
function hashOf(content: ReplayContent): string | null {
  try {
    return bytesToHex(sha256(utf8ToBytes(canonicalText(content))));
  } catch {
    return null;
  }
}
