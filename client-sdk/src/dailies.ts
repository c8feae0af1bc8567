import type { Daily, DailyBoard, DailyDays } from "../../shared/protocol/dailies.ts";
import { path } from "./api.ts";
import type { Api, CallOptions, ListOptions } from "./api.ts";
import type { PageOptions } from "./boards.ts";

export interface DayOptions extends CallOptions {
  /** Any moment of a past day. Today, by default. */
  readonly at?: number | undefined;
}

/** The daily challenge, which is played with `client.play(game, { mode: "daily" })`. */
export class Dailies {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** A day, with your attempt, rank and streaks. */
  get(game: string, { signal, ...query }: DayOptions = {}): Promise<Daily> {
    return this.#api.request("GET", path`/v1/dailies/${game}`, { query, signal });
  }

  board(game: string, { signal, ...query }: DayOptions & PageOptions = {}): Promise<DailyBoard> {
    return this.#api.request("GET", path`/v1/dailies/${game}/board`, { query, signal });
  }

  /** The days that somebody played, latest first, with your attempts. */
  days(game: string, { signal, ...query }: ListOptions = {}): Promise<DailyDays> {
    return this.#api.request("GET", path`/v1/dailies/${game}/days`, { query, signal });
  }
}
