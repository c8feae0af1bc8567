import type {
  Campaign,
  LevelHistory,
  RetiredPacks,
  PackProgress,
  PackTotals,
} from "../../shared/protocol/campaigns.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";

/** How far the player has come in a game's packs. */
export class Campaigns {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** For each pack: whether it is open, its stars, and its next level. */
  async packs(game: string, options: CallOptions = {}): Promise<PackTotals[]> {
    return (await this.#api.request<Campaign>("GET", path`/v1/games/${game}/progress`, options)).packs;
  }

  /** The same for one pack, with each of its levels. `@ladder` is the game's ladder, and `@levels` the operator's levels. */
  progress(game: string, pack: string, options: CallOptions = {}): Promise<PackProgress> {
    return this.#api.request("GET", path`/v1/games/${game}/packs/${pack}/progress`, options);
  }

  /** The names of the packs that are no longer offered. Their boards can still be read. */
  async retired(game: string, options: CallOptions = {}): Promise<string[]> {
    return (await this.#api.request<RetiredPacks>("GET", path`/v1/games/${game}/retired-packs`, options))
      .packs;
  }

  /** Every level that a pack has had. Give one's `id` as `levelId` to read its board. */
  async history(game: string, pack: string, options: CallOptions = {}): Promise<LevelHistory["levels"]> {
    const route = path`/v1/games/${game}/packs/${pack}/history`;
    return (await this.#api.request<LevelHistory>("GET", route, options)).levels;
  }
}
