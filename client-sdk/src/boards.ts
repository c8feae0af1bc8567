import type { BoardEntry, Leaderboard, PeriodKind } from "../../shared/protocol/boards.ts";
import type { PackBoard } from "../../shared/protocol/campaigns.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";

/** Which part of a board to read: the top, or what one of `cursor`, `around` and `players` names. */
export interface PageOptions extends CallOptions {
  /** 20 by default, and at most 100. */
  readonly limit?: number | undefined;
  /** The `next` or `previous` of an earlier page. */
  readonly cursor?: string | undefined;
  /** A player's id. The page is empty if they are not on the board. */
  readonly around?: string | undefined;
  /** Up to 100 ids, such as a player's friends. Each keeps their rank on the whole board. */
  readonly players?: readonly string[] | undefined;
}

export interface RankOptions extends CallOptions {
  readonly preset?: string | undefined;
  /** An earlier edition of the preset. */
  readonly edition?: number | undefined;
  /** `all-time` by default. */
  readonly period?: PeriodKind | undefined;
  /** `established` leaves new accounts out, and ranks the rest among themselves. */
  readonly accounts?: "all" | "established" | undefined;
  /** Only the players of one segment, such as a country, ranked among themselves. */
  readonly segment?: string | undefined;
  /** Any moment of a past period, such as `startsAt - 1` for the one before. */
  readonly at?: number | undefined;
}

export interface LeaderboardOptions extends RankOptions, PageOptions {}

/** A pack's board, by stars, or that of one of its levels. */
export interface PackRankOptions extends CallOptions {
  readonly pack: string;
  readonly level?: number | undefined;
  /** In place of `level`, also for one that has left its pack. */
  readonly levelId?: string | undefined;
}

export interface PackBoardOptions extends PackRankOptions, PageOptions {}

export class Boards {
  readonly #api: Api;

  constructor(api: Api) {
    this.#api = api;
  }

  read(game: string, { signal, ...query }: PageOptions): Promise<Leaderboard | PackBoard> {
    return this.#api.request("GET", path`/v1/leaderboards/${game}`, { query, signal });
  }

  async entryOf(playerId: string, game: string, options: CallOptions): Promise<BoardEntry | null> {
    return (await this.read(game, { ...options, players: [playerId] })).entries[0] ?? null;
  }
}
