import { createHash, randomBytes } from "node:crypto";

/** 96 bits: unguessable, and 16 characters long. */
const ID_BYTES = 12;

export function randomId(): string {
  return randomBytes(ID_BYTES).toString("base64url");
}

/** The same id for the same parts, so that a repeated request names what the first one made. */
export function derivedId(...parts: readonly string[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest().toString("base64url", 0, ID_BYTES);
}
