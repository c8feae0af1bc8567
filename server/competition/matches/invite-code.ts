import { makeCode } from "../../platform/typed-code.ts";

/** A billion codes, against a few guesses a second. */
const LENGTH = 6;

export function makeInviteCode(): string {
  return makeCode(LENGTH);
}
