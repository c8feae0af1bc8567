import type { KeySet, ReplayPlayer } from "../../shared/protocol/proof.ts";
import type { Replay } from "../../shared/replay/format.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";

/** Fetches what `fairdeal-client/replay` checks. */
export class Proof {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** Anyone's finished session, once nobody can still play its deal. */
  replay(sessionId: string, options: CallOptions = {}): Promise<Replay> {
    return this.#api.request("GET", path`/v1/sessions/${sessionId}/replay`, options);
  }

  /** Who played a replay, by their present name. It opens with the replay. */
  player(sessionId: string, options: CallOptions = {}): Promise<ReplayPlayer> {
    return this.#api.request("GET", path`/v1/sessions/${sessionId}/player`, options);
  }

  /** The issuer, and every key that it has signed receipts with. */
  keys(options: CallOptions = {}): Promise<KeySet> {
    return this.#api.request("GET", "/.well-known/jwks.json", options);
  }
}
