import { createHash, randomInt } from "node:crypto";

/** Crockford's base 32, which has no letter that reads as a digit. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/** 100 bits: beyond guessing, so a fast hash will do and no account needs locking. */
const GROUPS = 4;
const GROUP_LENGTH = 5;

export function newRecoveryCode(): string {
  const group = (): string =>
    Array.from({ length: GROUP_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  return Array.from({ length: GROUPS }, group).join("-");
}

/** The same however the code was copied: in any case or width, with any separators, O for 0, I or L for 1. */
export function recoveryHash(typed: string): string {
  const code = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, "")
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  return createHash("sha256").update(code).digest("base64url");
}
