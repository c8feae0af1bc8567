import type { GameTypes, Rules } from "../../shared/contract/rules.ts";
import { atVersion } from "../../shared/contract/versions.ts";
import { MODES } from "../../shared/protocol/modes.ts";
import type { Admission, SessionInfo, StartRequest } from "../../shared/protocol/sessions.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";
import { FairdealError } from "./error.ts";
import { KeptActions, stillUnsent } from "./kept-actions.ts";
import type { ActionStorage } from "./kept-actions.ts";
import { OPEN_PATIENCE_MS } from "./link.ts";
import type { Boosting } from "./prediction.ts";
import type { QueueOptions } from "./queue.ts";
import { Session } from "./session.ts";
import type { Match } from "./session.ts";

/** What sessions need of `Matches`, which a thin client may be without. */
export interface Matchmaker {
  duel<T extends GameTypes>(
    game: string,
    preset: string | undefined,
    options: QueueOptions,
  ): Promise<Session<T>>;
  follow(match: { id: string }, signal: CallOptions["signal"]): Promise<Match>;
}

/** Opens sessions, each with the rules of its game. */
export class Sessions {
  matchmaker: Matchmaker | undefined;
  boostingOf: (<T extends GameTypes>(rules: Rules<T>, info: SessionInfo) => Boosting<T>) | undefined;
  onOpened: ((session: Pick<Session, "finished" | "info">) => void) | undefined;
  readonly storage: ActionStorage | undefined;
  readonly #api: Api;
  readonly #rules: ReadonlyMap<string, Rules>;
  readonly #kept: KeptActions | null;

  constructor(api: Api, rules: readonly Rules[], storage: ActionStorage | undefined) {
    this.storage = storage;
    this.#kept = storage ? new KeptActions(storage) : null;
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
    if (!MODES[mode]?.queue) return this.#open("/v1/sessions", request, options);
    if (this.matchmaker) return this.matchmaker.duel(game, preset, options);
    throw new FairdealError("client.missing_feature", "A duel needs `client.use(Matches)` first.");
  }

  /** Also sends whatever an earlier page left unconfirmed, if the game still stands where it left off. */
  async resume<T extends GameTypes>(id: string, options: CallOptions, match?: Match): Promise<Session<T>> {
    const route = path`/v1/sessions/${id}/resume`;
    const kept = this.#kept?.read(id);
    const heldThroughout = kept ? await this.#stillHolds(route, kept.holder, options) : false;
    const session = await this.#open<T>(route, {}, options, match);
    if (kept) for (const action of stillUnsent(kept, session.seq, heldThroughout)) void session.act(action);
    return session;
  }

  /** The hold is then taken over under a new name, since its page may still be open in another tab. */
  async #stillHolds(route: string, holder: string, { signal }: CallOptions): Promise<boolean> {
    try {
      const body = { holder, takeOver: false, transport: "http" };
      await this.#api.request("POST", route, { body, signal, patienceMs: OPEN_PATIENCE_MS });
      return true;
    } catch (error) {
      if (error instanceof FairdealError && error.code === "session.taken_over") return false;
      throw error;
    }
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
    const holder = await this.#api.randomName();
    const body = { ...request, holder, transport: this.#api.sockets ? undefined : "http" };
    const admission = await this.#api.request<Admission>("POST", route, {
      body,
      signal,
      patienceMs: OPEN_PATIENCE_MS,
    });
    const { game, rulesVersion, mode, contestId } = admission.session;
    const latest = this.rulesOf(game);
    const rules = (atVersion(latest, rulesVersion) ?? latest) as Rules<T>;
    const match =
      known ??
      (MODES[mode].match && this.matchmaker
        ? await this.matchmaker.follow({ id: contestId! }, signal)
        : null);
    const boosting = this.boostingOf?.(rules, admission.session);
    const session = await Session.open(
      this.#api,
      rules,
      { admission, holder, match, kept: this.#kept, boosting },
      signal,
    );
    this.onOpened?.(session);
    return session;
  }
}
