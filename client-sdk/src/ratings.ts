import type { Rating, RatingBoard, RatingHistory, RatingList } from "../../shared/protocol/ratings.ts";
import { path } from "./api.ts";
import type { Api, CallOptions, ListOptions } from "./api.ts";
import type { PageOptions } from "./boards.ts";
import type { GameName } from "./games.ts";

export interface RatingHistoryOptions extends ListOptions {
  readonly preset?: string | undefined;
  /** An earlier edition of the preset. */
  readonly edition?: number | undefined;
}

export interface RatingBoardOptions extends PageOptions {
  readonly preset?: string | undefined;
  /** An earlier edition of the preset. */
  readonly edition?: number | undefined;
  /** Any moment of a past season, such as `startsAt - 1` for the one before. */
  readonly at?: number | undefined;
}

/** Duel ratings, which are kept per preset. */
export class Ratings {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** One for each preset in which you have been rated. */
  async mine({ signal }: CallOptions = {}): Promise<Rating[]> {
    return (await this.#api.request<RatingList>("GET", "/v1/me/ratings", { signal })).ratings;
  }

  /** The established, active players of a season, best first. An entry's `score` is the rating. */
  board(game: GameName, { signal, ...query }: RatingBoardOptions = {}): Promise<RatingBoard> {
    return this.#api.request("GET", path`/v1/ratings/${game}`, { query, signal });
  }

  history(game: GameName, { signal, ...query }: RatingHistoryOptions = {}): Promise<RatingHistory> {
    return this.#api.request("GET", path`/v1/me/ratings/${game}`, { query, signal });
  }
}
