import type { League, LeagueList, LeagueStanding } from "../../shared/protocol/leagues.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";

export interface LeagueOptions extends CallOptions {
  /** Any moment of a past period, such as `last.startsAt`. */
  readonly at?: number | undefined;
}

/** There is nothing to join: a player's first result of a period puts them in a cohort. */
export class Leagues {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** Each with the terms of the period that it is in. */
  async list(options: CallOptions = {}): Promise<League[]> {
    return (await this.#api.request<LeagueList>("GET", "/v1/leagues", options)).leagues;
  }

  /** Your tier and cohort, and how your last period went. */
  get(league: string, { signal, ...query }: LeagueOptions = {}): Promise<LeagueStanding> {
    return this.#api.request("GET", path`/v1/leagues/${league}`, { query, signal });
  }
}
