import { hash, timingSafeEqual } from "node:crypto";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Core } from "../core.ts";
import { ApiError } from "../http/api-error.ts";
import type { Limit } from "../limits.ts";
import { storedKey } from "./stored-key.ts";

/** Past this a wrong key is told to wait. The right one still works, so a neighbour's mistakes lock nobody out. */
const MISTAKES: Limit = { name: "operator-key", points: 10, seconds: 60 };
/** Past this no key from the address is even compared, which is what bounds guessing. Only a flood gets here. */
const GUESSES = { points: 1000, duration: 60 };

export class KeyCheck {
  readonly #core: Core;
  /** Per node, so that turning a flood away needs neither Redis nor the database. */
  readonly #guesses = new RateLimiterMemory(GUESSES);

  constructor(core: Core) {
    this.#core = core;
  }

  async authenticate(token: string | undefined, address: string): Promise<void> {
    const { settings, store, limits } = this.#core;
    if (token === undefined) throw new ApiError("operator.refused");
    const guessed = await this.#guesses.get(address);
    if (guessed?.remainingPoints === 0)
      throw new ApiError("rate.limited", undefined, { retryAfterMs: guessed.msBeforeNext });
    // Read every time, so that a rotation holds at once on every node.
    const key = settings.operatorKey ?? (await storedKey(store.db));
    // Digests have one length, so the time taken tells nothing of the key's.
    if (key !== undefined && timingSafeEqual(hash("sha256", token, "buffer"), hash("sha256", key, "buffer")))
      return;
    if (settings.addressLimits) {
      await this.#guesses.penalty(address);
      await limits.spend(MISTAKES, address);
    }
    throw new ApiError("operator.refused");
  }
}
