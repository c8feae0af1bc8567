import type { EditionList, PackInfo } from "../../shared/protocol/catalogue.ts";
import type { GameList } from "../../shared/protocol/dealer.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";

/** What the server offers. It may change while a game is running, so read it when a menu opens. */
export class Catalogue {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** The games, with their presets and packs. */
  read(options: CallOptions = {}): Promise<GameList> {
    return this.#api.request("GET", "/v1/games", options);
  }

  /** A pack, with each level's title, par and star thresholds. */
  pack(game: string, pack: string, options: CallOptions = {}): Promise<PackInfo> {
    return this.#api.request("GET", path`/v1/games/${game}/packs/${pack}`, options);
  }

  /** Every edition of a game's presets. Give a `preset` and an `edition` to read the boards of an earlier one. */
  async editions(game: string, options: CallOptions = {}): Promise<EditionList["editions"]> {
    return (await this.#api.request<EditionList>("GET", path`/v1/games/${game}/editions`, options)).editions;
  }
}
