import type { Core } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { faultOfName, parseName } from "../names.ts";
import { hasBlockedWord } from "./blocked-words.ts";
import { isProfane } from "./profanity.ts";
import { readingsOf } from "./spelling.ts";

export interface NameRequest {
  /** As it would be shown. */
  readonly name: string;
  /** How it came: with a new guest, a rename, a claim, or a JWT. */
  readonly source: "guest" | "rename" | "claim" | "token";
  /** Null for an account that is being made. */
  readonly playerId: string | null;
  /** Whether the built-in list or the operator's own would refuse it. */
  readonly offensive: boolean;
}

/** True allows a name and false refuses it. Undefined leaves it to the lists. */
export type AllowName = (request: NameRequest) => boolean | undefined | Promise<boolean | undefined>;

/** Judges the names that players choose. Call it outside a transaction, since an app may ask a service. */
export class NameFilter {
  readonly #core: Core;
  readonly #allowName: AllowName | undefined;

  constructor(core: Core, allowName: AllowName | undefined) {
    this.#core = core;
    this.#allowName = allowName;
  }

  async assertAllowed(typed: string, source: NameRequest["source"], playerId: string | null): Promise<void> {
    if (!(await this.#allows(parseName(typed), source, playerId))) throw new ApiError("account.name_refused");
  }

  /** A JWT's name, or null if it cannot be used. Nothing about a name keeps a studio's user out. */
  async fromToken(typed: string | null, playerId: string | null): Promise<string | null> {
    if (typed === null || faultOfName(typed) !== null) return null;
    const allowed = await this.#allows(parseName(typed), "token", playerId).catch((error: unknown) =>
      this.#core.log.error({ err: error }, "could not check a token's name"),
    );
    return allowed ? typed : null;
  }

  async #allows(name: string, source: NameRequest["source"], playerId: string | null): Promise<boolean> {
    const readings = readingsOf(name);
    const offensive = readings.some(isProfane) || (await hasBlockedWord(this.#core.store.db, readings));
    return (await this.#allowName?.({ name, source, playerId, offensive })) ?? !offensive;
  }
}
