import type { GameInfo, GameList, LadderProgress } from "../../shared/protocol/dealer.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";
import type { GameName } from "./games.ts";

/** What there is to play, and how far the player has come. */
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
}
