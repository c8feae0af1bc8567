import { hash, timingSafeEqual } from "node:crypto";
import type { Core } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import { storedKey } from "./stored-key.ts";

/**
 * Past this a wrong key is told to wait. The right one always works, since a stranger may share the operator's
 * address. What defeats guessing is the key's length.
 */
const MISTAKES: Limit = { name: "operator-key", points: 10, seconds: 60 };

export class KeyCheck {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  async authenticate(token: string | undefined, address: string): Promise<void> {
    const { settings, store, limits } = this.#core;
    if (token === undefined) throw new ApiError("operator.refused");
    // Read every time, so that a rotation holds at once on every node.
    const key = settings.operatorKey ?? (await storedKey(store.db));
    // Digests have one length, so the time taken tells nothing of the key's.
    if (key !== undefined && timingSafeEqual(hash("sha256", token, "buffer"), hash("sha256", key, "buffer")))
      return;
    if (settings.addressLimits) await limits.spend(MISTAKES, address);
    throw new ApiError("operator.refused");
  }
}
