import type { FriendsBoard } from "../../shared/protocol/friends.ts";
import { path } from "./api.ts";
import type { Api } from "./api.ts";
import type { RankOptions } from "./boards.ts";
import type { GameName } from "./games.ts";

/** For players who sign in with the studio's JWT. The studio keeps the lists of friends. */
export class Friends {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** Your entry and those of up to 100 users, by the studio's own ids. Each keeps their rank on the whole board. */
  leaderboard(
    game: GameName,
    users: readonly string[],
    { signal, ...query }: RankOptions = {},
  ): Promise<FriendsBoard> {
    return this.#api.request("POST", path`/v1/leaderboards/${game}/friends`, {
      query,
      body: { users },
      signal,
    });
  }
}
