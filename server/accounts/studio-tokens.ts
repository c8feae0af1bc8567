import { hash } from "node:crypto";
import { createRemoteJWKSet, errors, jwtVerify } from "jose";
import type { JWTPayload, JWTVerifyGetKey } from "jose";
import type { Core } from "../core.ts";
import { MINUTE_MS } from "../durations.ts";
import { ApiError } from "../http/api-error.ts";

export interface StudioUser {
  readonly subject: string;
  /** In milliseconds; 0 for a token that does not say. */
  readonly issuedAt: number;
  readonly name: string | null;
}

/** The studio's clock and ours may differ by this much. */
const CLOCK_TOLERANCE_S = 30;
/** OpenID Connect's limit on a subject, without the characters that cannot be stored. */
const SUBJECT = /^[^\p{Cc}\p{Cs}]{1,255}$/u;
/** A signature costs about as much as the rest of a join, so a verified token is remembered this long. */
const REMEMBER_MS = 5 * MINUTE_MS;
/** One for each session of a full node. */
const MAX_REMEMBERED = 20_000;
/** After the JWKS has failed, so that a crowd of players does not become a crowd of requests to the studio. */
const RETRY_MS = 1000;

/** Checks a studio's JWTs against its JWKS, issuer and audience. */
export class StudioTokens {
  readonly #core: Core;
  readonly #keySet: ReturnType<typeof createRemoteJWKSet>;
  readonly #verified = new Map<string, { user: StudioUser; until: number }>();
  #retryAt = 0;

  constructor(core: Core, jwksUrl: string) {
    this.#core = core;
    this.#keySet = createRemoteJWKSet(new URL(jwksUrl));
  }

  async verify(token: string): Promise<StudioUser> {
    const now = this.#core.clock.now();
    const digest = hash("sha256", token, "base64");
    const known = this.#verified.get(digest);
    if (known !== undefined && now < known.until) return known.user;

    const { sub, iat = 0, exp, nickname, name } = await this.#claimsOf(token, now);
    if (typeof sub !== "string" || !SUBJECT.test(sub))
      throw new ApiError("auth.invalid", 'The token\'s "sub" must be text of 1 to 255 characters.');
    const shown = nickname ?? name;
    const user = { subject: sub, issuedAt: iat * 1000, name: typeof shown === "string" ? shown : null };
    if (this.#verified.size >= MAX_REMEMBERED) this.#verified.clear();
    this.#verified.set(digest, { user, until: Math.min(now + REMEMBER_MS, exp! * 1000) });
    return user;
  }

  async #claimsOf(token: string, now: number): Promise<JWTPayload> {
    const { jwtIssuer, jwtAudience } = this.#core.settings;
    try {
      const { payload } = await jwtVerify(token, this.#keyFor, {
        issuer: jwtIssuer,
        audience: jwtAudience,
        requiredClaims: ["sub", "exp"],
        currentDate: new Date(now),
        clockTolerance: CLOCK_TOLERANCE_S,
      });
      return payload;
    } catch (error) {
      if (error instanceof ApiError) throw error;
      if (error instanceof errors.JWTExpired) throw new ApiError("auth.expired");
      // jose names the claim or the key at fault, which is what the studio's developer needs.
      throw new ApiError("auth.invalid", `The token is not valid: ${(error as Error).message}.`);
    }
  }

  readonly #keyFor: JWTVerifyGetKey = async (header, token) => {
    const { clock, log } = this.#core;
    if (this.#keySet.fresh || clock.now() >= this.#retryAt) {
      try {
        return await this.#keySet(header, token);
      } catch (error) {
        const tokenAtFault = [
          errors.JWKSNoMatchingKey,
          errors.JWKSMultipleMatchingKeys,
          errors.JOSENotSupported,
        ];
        if (tokenAtFault.some((kind) => error instanceof kind)) throw error;
        if (clock.now() >= this.#retryAt) log.warn({ err: error }, "could not read the studio's JWKS");
        this.#retryAt = clock.now() + RETRY_MS;
      }
    }
    throw new ApiError("auth.keys_unavailable", undefined, { retryAfterMs: RETRY_MS });
  };
}
