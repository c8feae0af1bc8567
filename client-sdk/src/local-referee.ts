import { refuse, viewOf } from "../../shared/contract/rules.ts";
import type { Position, Refusal, Rules } from "../../shared/contract/rules.ts";
import { MAX_OFFLINE_LOG_CHARACTERS } from "../../shared/protocol/limits.ts";
import type { Admission, Batch, PlayState, Result } from "../../shared/protocol/sessions.ts";
import { applyAction, beginSession, canUndo } from "../../shared/session/session.ts";
import type { Advance, SessionState, Terms } from "../../shared/session/session.ts";
import { starsOf } from "../../shared/session/stars.ts";
import { Api } from "./api.ts";
import type { RequestOptions } from "./api.ts";
import { FairdealError } from "./error.ts";
import type { OfflineStore, StoredGame } from "./offline-store.ts";

type Action = StoredGame["actions"][number];

const TERMS: Terms = { practice: false, timeLimitMs: null, par: null, offline: true };
const RESIGN = { type: "resign" };

function judge(rules: Rules, state: SessionState, action: Action): Advance | Refusal {
  if (state.ending !== null) return refuse("session.finished");
  try {
    return action.type === "booster"
      ? refuse("booster.not_allowed")
      : applyAction(rules, TERMS, state, action, 0);
  } catch {
    // The rules expect an action that fits the schema, which a client does not have.
    return refuse("action.malformed");
  }
}

/**
 * The rules may accept what the server's schema refuses, such as a number as text, and the whole game would be
 * refused for it at its upload. So an action is logged as the rules themselves list it.
 */
function asListed(rules: Rules, before: Position, action: Action, after: Position): Action {
  if (action.type === "undo" || action.type === "resign") return action;
  const listed = rules.legalActions(before);
  const [given, reached] = [JSON.stringify(action), JSON.stringify(after)];
  const leadsThere = (each: Action): boolean => {
    const step = rules.reduce(before, each);
    return step.ok && JSON.stringify(step.position) === reached;
  };
  return listed.find((each) => JSON.stringify(each) === given) ?? listed.find(leadsThere) ?? action;
}

/**
 * Stands in for the server in one offline game. It answers a session's batches with the server's own reducer, and
 * stores each action before it confirms it, so that a `Session` needs to know nothing of offline play.
 */
export class LocalReferee extends Api {
  readonly #client: Api;
  readonly #rules: Rules;
  readonly #store: OfflineStore;
  readonly #onEnd: () => void;
  #game: StoredGame;
  #state: SessionState;

  /** Null if the stored log does not follow the rules. */
  static of(
    client: Api,
    rules: Rules,
    store: OfflineStore,
    game: StoredGame,
    onEnd: () => void,
  ): LocalReferee | null {
    try {
      let state = beginSession({ ...rules, progress: () => 0 }, TERMS, game.level.position as Position);
      for (const action of game.actions) {
        const step = judge(rules, state, action);
        if (!step.ok) return null;
        ({ state } = step);
      }
      return new LocalReferee(client, rules, store, game, state, onEnd);
    } catch {
      return null;
    }
  }

  private constructor(
    client: Api,
    rules: Rules,
    store: OfflineStore,
    game: StoredGame,
    state: SessionState,
    onEnd: () => void,
  ) {
    super(client.url);
    this.#client = client;
    this.#rules = rules;
    this.#store = store;
    this.#game = game;
    this.#state = state;
    this.#onEnd = onEnd;
  }

  get admission(): Admission {
    const { id, game, pack, rulesVersion, level, startedAt, holder } = this.#game;
    const session = {
      id,
      game,
      rulesVersion,
      preset: pack,
      edition: 1,
      mode: "campaign",
      contestId: null,
      pack,
      level: level.number,
      levelId: level.id,
      starThresholds: level.stars,
      offline: true,
      hints: false,
      ownLevel: false,
      dealNumber: null,
      difficulty: null,
      proven: true,
      par: level.par,
      boosters: {},
      commitment: null,
      startedAt,
      deadline: null,
      result: null,
    } as const;
    return { session, holder, seat: null, state: this.#answer([], null), final: null, now: this.now() };
  }

  override now(): number {
    return this.#client.now();
  }

  override tie(...work: Parameters<Api["tie"]>): () => void {
    return this.#client.tie(...work);
  }

  /** A session sends nothing but batches, and requests for hints, which have no body. */
  override async request<Reply>(
    _method: string,
    _path: string,
    { body }: RequestOptions = {},
  ): Promise<Reply> {
    if (!body) throw new FairdealError("hint.not_allowed", "There are no hints offline.");
    if (this.#store.read(`game/${this.#game.id}`)?.holder !== this.#game.holder)
      throw new FairdealError("session.taken_over", "This game is being played in another tab.");
    return this.#play((body as Batch).actions as StoredGame["actions"]) as Reply;
  }

  #play(given: StoredGame["actions"]): PlayState {
    const events: PlayState["events"] = [];
    const actions = [...this.#game.actions];
    let refused: PlayState["refused"] = null;
    // A longer log could not be uploaded.
    const isFull = given.length > 0 && JSON.stringify([actions, given]).length > MAX_OFFLINE_LOG_CHARACTERS;
    for (const action of isFull ? [RESIGN] : given) {
      const step = judge(this.#rules, this.#state, action);
      if (!step.ok) {
        refused = { seq: this.#state.seq + 1, code: step.code };
        break;
      }
      actions.push(asListed(this.#rules, this.#state.position, action, step.state.position));
      this.#state = step.state;
      events.push([...step.events]);
    }
    if (events.length > 0) this.#keep(actions);
    return this.#answer(events, refused);
  }

  #keep(actions: StoredGame["actions"]): void {
    const { id, level } = this.#game;
    const { ending, moves, undos } = this.#state;
    const stars = starsOf(level.stars, this.#state, 0, true);
    const result: Result | null = ending && {
      ...ending,
      score: 0,
      status: "accepted",
      receipt: null,
      moves,
      undos,
      elapsedMs: 0,
      finishedAt: this.now(),
      aids: { hints: 0, boosters: {} },
      stars,
      seed: null,
    };
    this.#game = { ...this.#game, actions, result };
    this.#store.keep(`game/${id}`, this.#game);
    if (result === null) return;
    this.#store.relist(id, { stars });
    this.#onEnd();
  }

  #answer(events: PlayState["events"], refused: PlayState["refused"]): PlayState {
    const state = this.#state;
    return {
      seq: state.seq,
      view: { ...viewOf(this.#rules, state.position) },
      // A session works these out for itself.
      legalActions: [],
      legalBoosters: [],
      boostersUsed: {},
      canUndo: canUndo(this.#rules, TERMS, state),
      events,
      score: 0,
      deadline: null,
      now: this.now(),
      refused,
      result: this.#game.result,
    };
  }
}
