import type { Standings, TournamentDetail, TournamentList } from "../../shared/protocol/tournaments.ts";
import { path } from "./api.ts";
import type { Api, CallOptions, ListOptions } from "./api.ts";
import type { PageOptions } from "./boards.ts";

export interface TournamentListOptions extends ListOptions {
  /** `current` by default: those that are upcoming, open or closing. */
  readonly show?: "current" | "finished" | "cancelled" | undefined;
  readonly game?: string | undefined;
}

/** A round is played with `client.play(game, { mode: "tournament", tournament: id })`, which also joins. */
export class Tournaments {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  list({ signal, ...query }: TournamentListOptions = {}): Promise<TournamentList> {
    return this.#api.request("GET", "/v1/tournaments", { query, signal });
  }

  /** A tournament, with your rounds and rank. */
  get(id: string, options: CallOptions = {}): Promise<TournamentDetail> {
    return this.#api.request("GET", path`/v1/tournaments/${id}`, options);
  }

  /** Takes a place, even before the start. Joining again changes nothing. */
  join(id: string, options: CallOptions = {}): Promise<TournamentDetail> {
    return this.#api.request("POST", path`/v1/tournaments/${id}/join`, options);
  }

  standings(id: string, { signal, ...query }: PageOptions = {}): Promise<Standings> {
    return this.#api.request("GET", path`/v1/tournaments/${id}/standings`, { query, signal });
  }
}
