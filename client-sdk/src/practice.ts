import type { GameInfo, GameList, Hint, LadderProgress } from "../../shared/protocol/dealer.ts";
import type { GameTypes } from "../../shared/rules.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";
import type { GameName } from "./games.ts";
import type { Session } from "./session.ts";

/** Rides out a busy solver, but not a rate limit that has a minute to run. */
const HINT_PATIENCE_MS = 5000;

/** What there is to play, how far the player has come, and hints. */
export class Practice {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** The server's games, with their presets, time limits, ladders and the operator's levels. */
  async games(options: CallOptions = {}): Promise<GameInfo[]> {
    return (await this.#api.request<GameList>("GET", "/v1/games", options)).games;
  }

  ladder(game: GameName, options: CallOptions = {}): Promise<LadderProgress> {
    return this.#api.request("GET", path`/v1/games/${game}/ladder`, options);
  }

  /** For the position that the server has confirmed. It is stale if its `seq` is not the session's. */
  hint<T extends GameTypes>(session: Session<T>, { signal }: CallOptions = {}): Promise<Hint<T["action"]>> {
    return this.#api.request("POST", path`/v1/sessions/${session.id}/hint`, {
      signal,
      patienceMs: HINT_PATIENCE_MS,
    });
  }
}
