import { hash } from "node:crypto";
import { decodeJwt, errors } from "jose";
import type { JWTPayload } from "jose";
import { segmentSchema } from "../../shared/protocol/segments.ts";
import type { Core } from "../platform/core.ts";
import { storedSecret } from "../platform/database/secrets.ts";
import { ApiError } from "../platform/http/api-error.ts";
import { MINUTE_MS } from "../platform/time/durations.ts";
import { StudioKeys } from "./studio-keys.ts";

export interface StudioUser {
  /** The token's `sub`, after `ISSUER#` unless it is from the first issuer that this server ever had. */
  readonly externalId: string;
  /** In milliseconds; 0 for a token that does not say. */
  readonly issuedAt: number;
  /** From the claim that the settings name. */
  readonly name: string | null;
  /** Likewise. Null if the token has none that is valid. */
  readonly segment: string | null;
  /** What providers fill with an e-mail address or a legal name. */
  readonly privateNames: readonly string[];
  /** The claims whose value is `true`, such as a passed device check. */
  readonly affirmed: readonly string[];
}

interface Issuer {
  readonly keys: StudioKeys;
  /** Keeps its users apart from those of other issuers. */
  readonly prefix: string;
}

/** The studio's clock and ours may differ by this much. */
const CLOCK_TOLERANCE_S = 30;
/** OpenID Connect's limit on a subject, without the characters that cannot be stored. */
const SUBJECT = /^[^\p{Cc}\p{Cs}]{1,255}$/u;
/** A signature costs about as much as the rest of a join, so a verified token is remembered this long. */
const REMEMBER_MS = 5 * MINUTE_MS;
/** One for each session of a full node. */
const MAX_REMEMBERED = 20_000;

/** Checks a studio's JWTs against its issuers, their keys and its audiences. */
export class StudioTokens {
  readonly #core: Core;
  readonly #issuers: ReadonlyMap<string, Issuer>;
  readonly #verified = new Map<string, { user: StudioUser; until: number }>();

  private constructor(core: Core, issuers: ReadonlyMap<string, Issuer>) {
    this.#core = core;
    this.#issuers = issuers;
  }

  /** Null if the settings name no issuer. */
  static async open(core: Core): Promise<StudioTokens | null> {
    const { jwksUrl: urls, jwtIssuer: providers } = core.settings;
    if (urls === undefined || providers === undefined) return null;
    const keysAt = new Map(urls.map((url) => [url, new StudioKeys(core, url)]));
    // Stored, so that no change to the list gives one issuer's accounts to another's users.
    const first = await storedSecret(core.store.db, "first-jwt-issuer", () => namesOf(providers[0]!)[0]!);
    const issuers = new Map<string, Issuer>();
    for (const [index, names] of providers.map(namesOf).entries()) {
      const keys = keysAt.get(urls[index] ?? urls[0]!)!;
      for (const name of names)
        issuers.set(name, { keys, prefix: names.includes(first) ? "" : `${names[0]}#` });
    }
    if (!issuers.has(first))
      core.log.warn(
        `FAIRDEAL_JWT_ISSUER no longer lists ${first}, so its users cannot reach their accounts. If it was renamed, list it as "${first}|NEW_NAME".`,
      );
    return new StudioTokens(core, issuers);
  }

  /** Gives the same object for as long as it remembers the token. */
  async verify(token: string): Promise<StudioUser> {
    const now = this.#core.clock.now();
    const digest = hash("sha256", token, "base64");
    const known = this.#verified.get(digest);
    if (known !== undefined && now < known.until) return known.user;

    const claims = await this.#claimsOf(token, now).catch(refuse);
    const { jwtNameClaim, jwtSegmentClaim } = this.#core.settings;
    const name = jwtNameClaim === undefined ? null : claims[jwtNameClaim];
    const user = {
      externalId: this.#externalIdOf(claims),
      issuedAt: (claims.iat ?? 0) * 1000,
      name: typeof name === "string" ? name : null,
      segment: jwtSegmentClaim === undefined ? null : segmentIn(claims[jwtSegmentClaim]),
      privateNames: [claims.nickname, claims.name].filter((claim) => typeof claim === "string"),
      affirmed: Object.keys(claims).filter((claim) => claims[claim] === true),
    };
    if (this.#verified.size >= MAX_REMEMBERED) this.#verified.clear();
    this.#verified.set(digest, { user, until: Math.min(now + REMEMBER_MS, claims.exp! * 1000) });
    return user;
  }

  async #claimsOf(token: string, now: number): Promise<JWTPayload> {
    const issuer = this.#issuers.get(decodeJwt(token).iss!);
    if (issuer === undefined) throw new Error('unexpected "iss" claim value');
    const claims = await issuer.keys.verify(token, {
      requiredClaims: ["sub", "exp"],
      currentDate: new Date(now),
      clockTolerance: CLOCK_TOLERANCE_S,
    });
    // Cognito's access tokens name their client and no audience.
    const audiences = [claims.aud ?? claims.client_id].flat();
    if (!this.#core.settings.jwtAudience!.some((ours) => audiences.includes(ours)))
      throw new Error('unexpected "aud" claim value, or "client_id" where there is no "aud"');
    return claims;
  }

  #externalIdOf({ iss, sub }: JWTPayload): string {
    if (typeof sub !== "string" || !SUBJECT.test(sub))
      throw new ApiError("auth.invalid", 'The token\'s "sub" must be text of 1 to 255 characters.');
    if ([...this.#issuers.values()].some(({ prefix }) => prefix !== "" && sub.startsWith(prefix)))
      throw new ApiError("auth.invalid", 'The token\'s "sub" cannot begin with an issuer and "#".');
    return this.#issuers.get(iss!)!.prefix + sub;
  }
}

/** A realm or a region may be a number. */
function segmentIn(claim: unknown): string | null {
  return segmentSchema.safeParse(typeof claim === "number" ? String(claim) : claim).data ?? null;
}

/** One provider may go by several names, which have the same users. */
function namesOf(provider: string): string[] {
  return provider.split("|").map((name) => name.trim());
}

function refuse(error: Error): never {
  if (error instanceof ApiError) throw error;
  if (error instanceof errors.JWTExpired) throw new ApiError("auth.expired");
  // The message names the claim or the key at fault, which is what the studio's developer needs.
  throw new ApiError("auth.invalid", `The token is not valid: ${error.message}.`);
}
