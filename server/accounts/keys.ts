import { createHmac, createSecretKey, randomBytes, timingSafeEqual } from "node:crypto";
import type { KeyObject } from "node:crypto";
import { storedSecret } from "../platform/database/secrets.ts";
import type { Db } from "../platform/database/store.ts";

export const TOKEN_PREFIX = "fd.";

/** The player, the revocation that the token comes after, and a MAC of both. */
const TOKEN = /^fd\.([\w-]{1,64})\.(\d{1,15})\.[\w-]{43}$/;

/** More than a node has players at once, in about ten megabytes. */
const MAX_REMEMBERED = 65_536;

export function isSameToken(genuine: string, given: string): boolean {
  const [a, b] = [Buffer.from(genuine), Buffer.from(given)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Our own tokens and keyed hashes. An HMAC costs microseconds, where a JWT library goes through the thread pool. */
export class Keys {
  readonly #key: KeyObject;
  /** Tokens whose MAC has been checked, which is otherwise a twentieth of a light request. */
  readonly #genuine = new Set<string>();

  private constructor(key: KeyObject) {
    this.#key = key;
  }

  static async load(db: Db): Promise<Keys> {
    const secret = await storedSecret(db, "token-key", () => randomBytes(32).toString("hex"));
    return new Keys(createSecretKey(secret, "hex"));
  }

  hash(purpose: "token" | "address" | "subject" | "password", text: string): string {
    return createHmac("sha256", this.#key).update(`${purpose}:${text}`).digest("base64url");
  }

  tokenFor({ id, revoked_at }: { id: string; revoked_at: number }): string {
    const claim = `${TOKEN_PREFIX}${id}.${revoked_at}`;
    return `${claim}.${this.hash("token", claim)}`;
  }

  /** Null unless `tokenFor` made it. */
  readToken(token: string): { id: string; revoked_at: number } | null {
    const match = TOKEN.exec(token);
    if (match === null) return null;
    const claim = { id: match[1]!, revoked_at: Number(match[2]) };
    if (this.#genuine.has(token)) return claim;
    const genuine = this.tokenFor(claim);
    if (!isSameToken(genuine, token)) return null;
    if (this.#genuine.size >= MAX_REMEMBERED) this.#genuine.clear();
    this.#genuine.add(genuine);
    return claim;
  }
}
