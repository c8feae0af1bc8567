import type { GameTypes } from "../../shared/contract/rules.ts";
import type { MatchInfo, MatchList } from "../../shared/protocol/matches.ts";
import { path } from "./api.ts";
import type { Api, CallOptions, ListOptions } from "./api.ts";
import type { GameName } from "./games.ts";
import { OPEN_PATIENCE_MS } from "./link.ts";
import { FollowedMatch } from "./match.ts";
import type { SessionOpener } from "./match.ts";
import { playDuel } from "./queue.ts";
import type { QueueOptions } from "./queue.ts";
import type { Match, Session } from "./session.ts";
import type { Sessions } from "./sessions.ts";

export interface CreateMatchOptions extends CallOptions {
  readonly preset?: string | undefined;
  /** From 2 to 8 players; 8 by default. */
  readonly capacity?: number | undefined;
}

export type MatchListOptions = ListOptions;

/** Private matches, and the player's matches of every kind. Duels start through `client.play`. */
export class Matches {
  readonly #api: Api;
  readonly #sessions: Sessions;

  /** @internal */
  constructor(api: Api, sessions: Sessions) {
    this.#api = api;
    this.#sessions = sessions;
    sessions.matchmaker = {
      duel: (...wish) => this.#duel(...wish),
      follow: (...opening) => this.#follow(...opening),
    };
  }

  /** Opens a lobby with you in it. Its invite code is `match.info.code`. */
  async create(game: GameName, { preset, capacity, signal }: CreateMatchOptions = {}): Promise<Match> {
    this.#sessions.rulesOf(game);
    const body = { game, preset, capacity };
    return this.#follow(await this.#api.requestOnce("POST", "/v1/matches", { body, signal }), signal);
  }

  join(code: string, options: CallOptions = {}): Promise<Match> {
    return this.#enter({ code }, options);
  }

  /** Follows the lobby and the standings without playing. */
  spectate(code: string, options: CallOptions = {}): Promise<Match> {
    return this.#enter({ code, spectate: true }, options);
  }

  /** One of your matches, from any process or device. */
  open(id: string, { signal }: CallOptions = {}): Promise<Match> {
    return this.#follow({ id }, signal);
  }

  /** A match as it is now, without entering its room. One that is not yours needs its invite code. */
  get(id: string, { code, signal }: CallOptions & { code?: string } = {}): Promise<MatchInfo> {
    return this.#api.request("GET", path`/v1/matches/${id}`, { query: { code }, signal });
  }

  list({ cursor, limit, signal }: MatchListOptions = {}): Promise<MatchList> {
    return this.#api.request("GET", "/v1/me/matches", { query: { cursor, limit }, signal });
  }

  async #duel<T extends GameTypes>(
    game: string,
    preset: string | undefined,
    options: QueueOptions,
  ): Promise<Session<T>> {
    const request = { game, preset, holder: await this.#api.randomName() };
    return playDuel(this.#api, request, (id) => this.#follow({ id }, options.signal), options);
  }

  #follow(match: { id: string; code?: string | null }, signal: CallOptions["signal"]): Promise<Match> {
    const openSession: SessionOpener = (id, options, own) => this.#sessions.resume(id, options, own as Match);
    return FollowedMatch.open(this.#api, openSession, match, signal) as Promise<Match>;
  }

  async #enter(body: object, { signal }: CallOptions): Promise<Match> {
    const options = { body, signal, patienceMs: OPEN_PATIENCE_MS };
    const info = await this.#api.request<MatchInfo>("POST", "/v1/matches/join", options);
    return this.#follow(info, signal);
  }
}
