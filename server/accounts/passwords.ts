import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { ApiError } from "../platform/http/api-error.ts";
import { makeCode, parseCode } from "../platform/typed-code.ts";
import { nameKey } from "./names.ts";

const MIN_LENGTH = 8;
/** One of OWASP's equivalent settings for scrypt: 16 MB. Each hash records its own. */
const COST = { N: 2 ** 14, r: 8, p: 5 } as const;
const SALT_BYTES = 16;
const HASH_BYTES = 32;
/** A class that signs in together gets through, and the last of it within the SDK's time limit. */
const MAX_WAITING = 48;
const BUSY_RETRY_MS = 2000;

/** Hashes one password at a time, so that a crowd signing in takes one core and one pool thread at most. */
export class Passwords {
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  /** Throws for a password that is too weak for the account of that name. */
  async hash(password: string, name: string): Promise<string> {
    if ([...password.normalize("NFKC")].length < MIN_LENGTH)
      throw new ApiError("account.password_weak", `A password needs at least ${MIN_LENGTH} characters.`);
    if (nameKey(password) === nameKey(name))
      throw new ApiError("account.password_weak", "A password cannot be the account's name.");
    const salt = randomBytes(SALT_BYTES).toString("base64url");
    const hash = await this.#derive(password, salt, COST);
    return ["scrypt", COST.N, COST.r, COST.p, salt, hash.toString("base64url")].join("$");
  }

  /** `admit` may refuse the try. It is asked when the try's turn has come, and the earlier ones have been decided. */
  async matches(password: string, stored: string, admit?: () => Promise<void>): Promise<boolean> {
    const [, N, r, p, salt, hash] = stored.split("$");
    const given = await this.#derive(password, salt!, { N: Number(N), r: Number(r), p: Number(p) }, admit);
    return timingSafeEqual(given, Buffer.from(hash!, "base64url"));
  }

  #derive(
    password: string,
    salt: string,
    cost: Record<keyof typeof COST, number>,
    admit?: () => Promise<void>,
  ): Promise<Buffer> {
    if (this.#waiting >= MAX_WAITING)
      throw new ApiError("server.unavailable", undefined, { retryAfterMs: BUSY_RETRY_MS });
    this.#waiting += 1;
    const derive = (): Promise<Buffer> =>
      new Promise((resolve, reject) => {
        // Keyboards differ in how they compose the same letters.
        scrypt(password.normalize("NFKC"), salt, HASH_BYTES, cost, (error, hash) =>
          error ? reject(error) : resolve(hash),
        );
      });
    const done = this.#queue
      .then(admit)
      .then(derive)
      .finally(() => (this.#waiting -= 1));
    this.#queue = done.catch(() => {});
    return done;
  }
}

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
