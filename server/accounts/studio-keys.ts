import { setTimeout as sleep } from "node:timers/promises";
import { createRemoteJWKSet, errors, jwtVerify } from "jose";
import type { JWTPayload, JWTVerifyGetKey, JWTVerifyOptions } from "jose";
import type { Core } from "../platform/core.ts";
import { ApiError } from "../platform/http/api-error.ts";

/** After the JWKS has failed, so that a crowd of players does not become a crowd of requests to the studio. */
const RETRY_MS = 1000;
/** Between the fetches that tokens with an unknown key set off, since anyone can make such a token. */
const REFETCH_GAP_MS = 2000;

const KEY_UNKNOWN = [errors.JWKSNoMatchingKey, errors.JWSSignatureVerificationFailed];
const TOKEN_AT_FAULT = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];

/** One JWKS of the studio's, which may gain a key at any moment. */
export class StudioKeys {
  readonly #core: Core;
  readonly #keySet: ReturnType<typeof createRemoteJWKSet>;
  #retryAt = 0;
  #refetchAt = 0;
  #nextRefetch: Promise<void> | undefined;

  constructor(core: Core, url: string) {
    this.#core = core;
    // jose would refuse a new key for 30 s after each fetch.
    this.#keySet = createRemoteJWKSet(new URL(url), { cooldownDuration: Infinity });
  }

  /** A signature is refused only by keys that were fetched after the token came. */
  async verify(token: string, options: JWTVerifyOptions): Promise<JWTPayload> {
    try {
      return (await jwtVerify(token, this.#keyFor, options)).payload;
    } catch (error) {
      if (!KEY_UNKNOWN.some((kind) => error instanceof kind)) throw error;
      await (this.#nextRefetch ??= this.#refetch());
      return (await jwtVerify(token, this.#keyFor, options)).payload;
    }
  }

  async #refetch(): Promise<void> {
    await sleep(Math.max(0, this.#refetchAt - performance.now()));
    this.#nextRefetch = undefined;
    this.#refetchAt = performance.now() + REFETCH_GAP_MS;
    await this.#keySet.reload().catch((error: unknown) => this.#unavailable(error));
  }

  readonly #keyFor: JWTVerifyGetKey = async (header, token) => {
    if (!this.#keySet.fresh && this.#core.clock.now() < this.#retryAt) throw keysUnavailable();
    try {
      return await this.#keySet(header, token);
    } catch (error) {
      if (TOKEN_AT_FAULT.some((kind) => error instanceof kind)) throw error;
      return this.#unavailable(error);
    }
  };

  #unavailable(error: unknown): never {
    const { clock, log } = this.#core;
    if (clock.now() >= this.#retryAt) log.warn({ err: error }, "could not read the studio's JWKS");
    this.#retryAt = clock.now() + RETRY_MS;
    throw keysUnavailable();
  }
}

function keysUnavailable(): ApiError {
  return new ApiError("auth.keys_unavailable", undefined, { retryAfterMs: RETRY_MS });
}
