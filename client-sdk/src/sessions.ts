import type { Admission, SessionInfo, StartRequest } from "../../shared/protocol/sessions.ts";
import type { GameTypes, Rules } from "../../shared/rules.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";
import { FairdealError } from "./error.ts";
import { OPEN_PATIENCE_MS } from "./link.ts";
import { Session } from "./session.ts";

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
    options: CallOptions,
  ): Promise<Session<T>> {
    this.rulesOf(request.game);
    return this.#open("/v1/sessions", request, options);
  }

  resume<T extends GameTypes>(id: string, options: CallOptions): Promise<Session<T>> {
    return this.#open(path`/v1/sessions/${id}/resume`, {}, options);
  }

  read(id: string, options: CallOptions): Promise<SessionInfo> {
    return this.#api.request("GET", path`/v1/sessions/${id}`, options);
  }

  async #open<T extends GameTypes>(
    route: string,
    request: object,
    { signal }: CallOptions,
  ): Promise<Session<T>> {
    // The holder makes the request safe to repeat.
    const holder = randomName();
    const body = { ...request, holder };
    const admission = await this.#api.request<Admission>("POST", route, {
      body,
      signal,
      patienceMs: OPEN_PATIENCE_MS,
    });
    return Session.open(
      this.#api,
      this.rulesOf(admission.session.game) as Rules<T>,
      admission,
      holder,
      signal,
    );
  }
}

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
export function randomName(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
