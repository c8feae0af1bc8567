import { createHash } from "node:crypto";
import { makeCode, parseCode } from "../platform/typed-code.ts";

/** 100 bits: beyond guessing, so a fast hash will do and no account needs locking. */
const GROUPS = 4;
const GROUP_LENGTH = 5;

export function newRecoveryCode(): string {
  return Array.from({ length: GROUPS }, () => makeCode(GROUP_LENGTH)).join("-");
}

/** The same however the code was copied, even with letters of another script as separators. */
export function recoveryHash(typed: string): string {
  const code = parseCode(typed).replace(/[^0-9A-Z]/g, "");
  return createHash("sha256").update(code).digest("base64url");
}
