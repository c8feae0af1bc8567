import type { Admission, Mode, SessionInfo, StartRequest } from "../../shared/protocol/sessions.ts";
import type { GameTypes, Rules } from "../../shared/rules.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";
import { FairdealError } from "./error.ts";
import { OPEN_PATIENCE_MS } from "./link.ts";
import { Match } from "./match.ts";
import { playDuel } from "./queue.ts";
import type { QueueOptions } from "./queue.ts";
import { Session } from "./session.ts";

const MATCH_MODES: readonly Mode[] = ["duel", "async-duel", "private"];

/** Opens sessions, each with the rules of its game. */
export class Sessions {
  readonly #api: Api;
  readonly #rules: ReadonlyMap<string, Rules>;

  constructor(api: Api, rules: readonly Rules[]) {
    this.#api = api;
    this.#rules = new Map(rules.map((each) => [each.name, each]));
  }

  /** Throws for a game whose rules this client lacks, before an attempt at it is spent. */
  rulesOf(game: string): Rules {
    const rules = this.#rules.get(game);
    if (rules) return rules;
    const known = [...this.#rules.keys()].join(", ");
    throw new FairdealError(
      "client.unknown_game",
      `This client has no rules for "${game}". It has ${known}.`,
    );
  }

  async start<T extends GameTypes>(
    request: Omit<StartRequest, "holder">,
    options: QueueOptions,
  ): Promise<Session<T>> {
    const { game, preset, mode } = request;
    this.rulesOf(game);
    if (mode !== "duel") return this.#open("/v1/sessions", request, options);
    const follow = (id: string): Promise<Match> => this.follow({ id }, options.signal);
    return playDuel(this.#api, { game, preset, holder: randomName() }, follow, options);
  }

  resume<T extends GameTypes>(id: string, options: CallOptions, match?: Match): Promise<Session<T>> {
    return this.#open(path`/v1/sessions/${id}/resume`, {}, options, match);
  }

  /** Connects to a match whose sessions will open through this object. */
  follow(match: { id: string; code?: string | null }, signal?: AbortSignal): Promise<Match> {
    return Match.open(this.#api, (...opening) => this.resume(...opening), match, signal);
  }

  read(id: string, options: CallOptions): Promise<SessionInfo> {
    return this.#api.request("GET", path`/v1/sessions/${id}`, options);
  }

  async #open<T extends GameTypes>(
    route: string,
    request: object,
    { signal }: CallOptions,
    known?: Match,
  ): Promise<Session<T>> {
    // The holder makes the request safe to repeat.
    const holder = randomName();
    const body = { ...request, holder };
    const admission = await this.#api.request<Admission>("POST", route, {
      body,
      signal,
      patienceMs: OPEN_PATIENCE_MS,
    });
    const { game, mode, contestId } = admission.session;
    const rules = this.rulesOf(game) as Rules<T>;
    const match =
      known ?? (MATCH_MODES.includes(mode) ? await this.follow({ id: contestId! }, signal) : null);
    return Session.open(this.#api, rules, admission, holder, match, signal);
  }
}

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
function randomName(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
