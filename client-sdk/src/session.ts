import { refuse, viewOf } from "../../shared/contract/rules.ts";
import type { GameTypes, Rules } from "../../shared/contract/rules.ts";
import type { Hint } from "../../shared/protocol/dealer.ts";
import { MAX_ACTION_CHARACTERS } from "../../shared/protocol/limits.ts";
import { MODES } from "../../shared/protocol/modes.ts";
import type { PlayStateFields, RefusedMessage } from "../../shared/protocol/room.ts";
import type { Seat } from "../../shared/protocol/scalars.ts";
import type { Admission, PlayState, Result, SessionInfo } from "../../shared/protocol/sessions.ts";
import type { BoosterAction, BoosterCounts } from "../../shared/session/boosters.ts";
import { commitmentTo } from "../../shared/session/commitment.ts";
import type { SessionAction, SessionEvent } from "../../shared/session/session.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";
import { BatchChannel } from "./batch-channel.ts";
import type { Update } from "./channel.ts";
import { Emitter } from "./emitter.ts";
import { FairdealError } from "./error.ts";
import type { KeptActions } from "./kept-actions.ts";
import { Link, RESERVE_TIMEOUT_MS } from "./link.ts";
import type { ConnectionStatus } from "./link.ts";
import type { FollowedMatch, Standing } from "./match.ts";
import { Outbox } from "./outbox.ts";
import type { Pending, Reply } from "./outbox.ts";
import { predict } from "./prediction.ts";
import type { Boosting } from "./prediction.ts";
import type { Signal } from "./signal.ts";

export type View<T extends GameTypes = GameTypes> = T["view"] & { readonly canUndo: boolean };

export interface ClockReading {
  readonly elapsedMs: number;
  /** Null where there is no time limit. */
  readonly remainingMs: number | null;
}

/** A duel or a private match, kept up to date until its room closes. */
export interface Match extends FollowedMatch {
  /** Your session, once the countdown has ended. Rejects with `match.cancelled` if it never does. */
  session<T extends GameTypes = GameTypes>(options?: CallOptions): Promise<Session<T>>;
}

export interface SessionEvents<T extends GameTypes = GameTypes> {
  /** After every prediction, confirmation and snap back. */
  view: View<T>;
  /** What to animate, each event once: as soon as it is predicted, otherwise when it is confirmed. */
  events: readonly SessionEvent<T>[];
  refused: { readonly action: SessionAction<T>; readonly code: string };
  connection: ConnectionStatus;
  /** In a duel or a private match: the others' progress, whenever the standings change. */
  rivals: readonly Standing[];
  /** Each second. */
  clock: ClockReading;
}

/** This client's hold on a session. */
interface Hold<T extends GameTypes> {
  readonly admission: Admission;
  readonly holder: string;
  readonly match: Match | null;
  readonly kept: KeptActions | null;
  readonly boosting: Boosting<T> | undefined;
}

/** Time for a slow network, but not so long that a frozen node costs a ranked game much. */
const BATCH_TIMEOUT_MS = 5000;
const CLOCK_EVERY_MS = 1000;
/** A ping costs the server as much as an action, and the next action would find a dead socket anyway. */
const PING_AFTER_MS = 60_000;
/** Rides out a busy solver, but not a rate limit that has a minute to run. */
const HINT_PATIENCE_MS = 5000;

/** One attempt at one deal. It predicts, numbers, resends and reconnects by itself. */
export class Session<T extends GameTypes = GameTypes> extends Emitter<SessionEvents<T>> {
  readonly id: string;
  /** The result. Rejects if this session is closed or taken over first. */
  readonly finished: Promise<Result>;
  /** The duel or private match that this session is part of. */
  readonly match: Match | null;
  readonly #api: Api;
  readonly #rules: Rules<T>;
  readonly #boosting: Boosting<T> | undefined;
  readonly #link: Link<Update, PlayStateFields>;
  readonly #outbox: Outbox<T>;
  /** As first told, so that a later reply cannot swap it. */
  readonly #commitment: string | null;
  #ticker: ReturnType<typeof setInterval> | undefined;
  #resolve!: (result: Result) => void;
  #reject!: (error: FairdealError) => void;
  #info: SessionInfo;
  #view!: View<T>;
  #canUndo = false;
  #score = 0;
  #boostersUsed: BoosterCounts = {};
  #error: FairdealError | null = null;

  /** @internal Sessions come from `client.play` and `client.resume`. */
  static async open<T extends GameTypes>(
    api: Api,
    rules: Rules<T>,
    hold: Hold<T>,
    signal?: Signal,
  ): Promise<Session<T>> {
    const session = new Session(api, rules, hold);
    await session.#link.open(signal);
    return session;
  }

  private constructor(api: Api, rules: Rules<T>, { admission, holder, match, kept, boosting }: Hold<T>) {
    super();
    this.id = admission.session.id;
    this.match = match;
    match?.on("standings", () => this.emit("rivals", this.rivals));
    this.#api = api;
    this.#rules = rules;
    this.#boosting = boosting;
    this.#info = admission.session;
    this.#commitment = admission.session.commitment;
    this.#outbox = new Outbox<T>({
      predict: (from, action) =>
        predict(rules, MODES[admission.session.mode].freeUndo, boosting, from, action),
      keep:
        kept && ((seq, actions) => kept.write(this.id, { holder, seq, actions: this.result ? [] : actions })),
      send: (seq, json) => this.#link.send(seq, json),
    });
    this.finished = new Promise((...settle) => ([this.#resolve, this.#reject] = settle));
    // Nobody has to wait for it.
    this.finished.catch(() => {});

    // Of use only to the first connection, and only if that is of the kind that it was asked for.
    const unused = [admission];
    const resume = (signal: Signal): Promise<Admission> =>
      api.request("POST", path`/v1/sessions/${this.id}/resume`, {
        body: { holder, takeOver: false },
        timeoutMs: RESERVE_TIMEOUT_MS,
        signal,
      });
    const post = (actions: unknown[], signal: Signal): Promise<PlayState> =>
      api.request("POST", path`/v1/sessions/${this.id}/actions`, {
        body: { seq: this.seq + 1, actions, holder },
        timeoutMs: BATCH_TIMEOUT_MS,
        signal,
      });
    this.#link = new Link<Update, PlayStateFields>(api, {
      pingAfterMs: PING_AFTER_MS,
      reserve: async (signal) => {
        const first = unused.pop();
        return this.#admitted(first && !first.state ? first : await resume(signal));
      },
      roomReader: (sockets) => sockets.playReader(rules),
      overHttp: (listener, signal) =>
        new BatchChannel((actions) => post(actions, signal), unused.pop()?.state, listener, signal),
      onState: (state, first) => this.#onState(state, first),
      onRefused: (refusal) => this.#onRefused(refusal),
      onStatus: (status) => this.#onStatus(status),
      onEnd: (error) => this.#onEnd(error),
    });
  }

  override on<Name extends keyof SessionEvents<T>>(
    name: Name,
    listener: (value: SessionEvents<T>[Name]) => void,
  ): () => void {
    // Only once someone listens, since a process may hold thousands of sessions.
    if (name === "clock" && this.connection !== "closed")
      this.#ticker ??= setInterval(() => this.emit("clock", this.clock), CLOCK_EVERY_MS);
    return super.on(name, listener);
  }

  /** The game, preset, mode, par, commitment and times, and the result once there is one. */
  get info(): SessionInfo {
    return this.#info;
  }

  /** What to draw: the server's view, with your unconfirmed actions predicted. */
  get view(): View<T> {
    return this.#view;
  }

  /** Whether the view lacks an action that only the server can work out. A move chosen now may not fit. */
  get behind(): boolean {
    return this.#outbox.behind;
  }

  /** How many actions the server has confirmed. */
  get seq(): number {
    return this.#outbox.seq;
  }

  /** The score if the session ended now. */
  get score(): number {
    return this.#info.result?.score ?? this.#score;
  }

  get result(): Result | null {
    return this.#info.result;
  }

  /** A loss that has not ended the game, such as `deadlock` in practice, or `tray_full` before a revive. It outlasts resigning. */
  get deadEnd(): string | null {
    const outcome = this.#rules.outcome(this.#view);
    const isOpen = MODES[this.#info.mode].freeUndo || this.#boosting?.awaitsRescue(this.#outbox.outlook);
    return isOpen && outcome?.outcome === "lost" ? outcome.reason : null;
  }

  get rivals(): Standing[] {
    return this.match?.standings.filter(({ you }) => !you) ?? [];
  }

  get connection(): ConnectionStatus {
    return this.#link.status;
  }

  /** Why the connection closed before there was a result, such as `session.taken_over`. */
  get error(): FairdealError | null {
    return this.#error;
  }

  get clock(): ClockReading {
    const { startedAt, deadline, result } = this.#info;
    const limitMs = deadline === null ? Infinity : deadline - startedAt;
    const elapsedMs =
      result?.elapsedMs ?? Math.min(limitMs, Math.max(0, Math.round(this.#api.now() - startedAt)));
    return { elapsedMs, remainingMs: deadline === null ? null : limitMs - elapsedMs };
  }

  /** The game's own actions that the rules accept now. Undo is open while `view.canUndo` is true. */
  legalActions(): T["action"][] {
    return this.result || this.#rules.outcome(this.#view) ? [] : this.#rules.legalActions(this.#view);
  }

  /** How many of each booster this session has used, with those that are predicted. `info.boosters` has the limits. */
  get boostersUsed(): BoosterCounts {
    return this.#outbox.outlook.used;
  }

  /** The boosters that the session accepts now, if the player owns them. A thin client needs `use(Boosters)` first. */
  legalBoosters(): BoosterAction[] {
    return this.result ? [] : (this.#boosting?.legal(this.#outbox.outlook) ?? []);
  }

  /** Shows the action at once, and resolves when the server has stored or refused it. It never rejects. */
  act(action: SessionAction<T>): Promise<Reply<T>> {
    return new Promise((resolve) => {
      const json = jsonOf(action);
      const queued =
        this.result || this.#error
          ? refuse(this.#error?.code ?? "session.finished")
          : json === null
            ? refuse("action.malformed")
            : this.#outbox.add(action, json, resolve);
      if ("ok" in queued) {
        this.emit("refused", { action, code: queued.code });
        return resolve(queued);
      }
      if (queued.predicted === null) return;
      queued.animated = queued.predicted.events.length;
      this.#show([queued.predicted.events]);
    });
  }

  /** In practice, for the position that the server has confirmed. It is stale if its `seq` is not the session's. */
  hint({ signal }: CallOptions = {}): Promise<Hint<T["action"]>> {
    return this.#api.request("POST", path`/v1/sessions/${this.id}/hint`, {
      signal,
      patienceMs: HINT_PATIENCE_MS,
    });
  }

  /** Leaves without resigning. The clock runs on, and `client.resume` comes back. */
  close(): void {
    this.#link.close();
    this.match?.close();
  }

  #admitted({ session, seat, final }: Admission): Seat | null {
    this.#info = { ...session, result: null };
    if (final !== null) this.#confirm(final.seq, final.view, [], session.result);
    return seat;
  }

  #onState(
    { seq, view, canUndo, score, deadline, events, result, boostersUsed }: Update,
    first: boolean,
  ): void {
    this.#boostersUsed = boostersUsed;
    this.#canUndo = canUndo;
    this.#score = score;
    if (deadline !== this.#info.deadline) this.#info = { ...this.#info, deadline };
    if (first) this.#outbox.markUnsent();
    this.#confirm(seq, view, events as SessionEvent<T>[][], result);
  }

  #confirm(
    seq: number,
    view: T["view"],
    latestEvents: readonly SessionEvent<T>[][],
    result: Result | null,
  ): void {
    // A ban or leaving a match resigns from the server's side, under the number of a pending action.
    if (result?.reason === "resigned")
      this.#refuseAll(this.#outbox.dropUnless("resign", seq), "session.finished");
    if (result !== null) {
      this.#info = { ...this.#info, result };
      this.#canUndo = false;
      // A server that no longer has the session's rules sends no view, and the last one stays.
      view = { ...this.#view, ...view };
    }
    const skipped = seq - this.#outbox.seq - latestEvents.length;
    const replies = this.#outbox
      .confirm(seq, view, this.#canUndo, result?.aids.boosters ?? this.#boostersUsed)
      .map((pending, index) => ({
        pending,
        // The events of an action whose patch was lost with its connection are the predicted ones.
        events: latestEvents[index - skipped] ?? pending.predicted?.events ?? [],
      }));
    const abandoned = result === null ? [] : this.#outbox.abandon();
    for (const { pending, events } of replies) pending.resolve({ ok: true, events });
    this.#show(replies.map(({ pending, events }) => events.slice(pending.animated)));
    this.#refuseAll(abandoned, "session.finished");
    if (result !== null) this.#finish(result);
  }

  #onStatus(status: ConnectionStatus): void {
    // Undo may have closed with the connection.
    if (status === "reconnecting") this.#show([]);
    this.emit("connection", status);
  }

  #onRefused({ seq, code }: RefusedMessage): void {
    // A frame refused unread leaves the numbering in doubt, which a fresh connection puts right.
    if (seq === null) return this.#link.reconnect();
    // These were behind a refused action, and have been renumbered. A finished session sends its result.
    if (code === "action.out_of_order" || code === "session.finished") return;
    const refused = this.#outbox.refuse(seq);
    if (refused === undefined) return;
    this.#show([]);
    this.#refuseAll([refused], code);
  }

  #refuseAll(refused: readonly Pending<T>[], code: string): void {
    for (const { action, resolve } of refused) {
      resolve(refuse(code));
      this.emit("refused", { action, code });
    }
  }

  #show(eventLists: readonly (readonly SessionEvent<T>[])[]): void {
    const { outlook, behind, isEmpty } = this.#outbox;
    // An undo that cannot be predicted is open only where the server's answer is due at once.
    const byServer = this.#canUndo && isEmpty && this.connection === "connected";
    const canUndo = !behind && (outlook.past.length > 0 || byServer);
    this.#view = Object.assign(viewOf(this.#rules, outlook.position), { canUndo });
    for (const events of eventLists) if (events.length > 0) this.emit("events", events);
    this.emit("view", this.#view);
  }

  #finish(result: Result): void {
    if (result.seed !== null && commitmentTo(result.seed) !== this.#commitment) {
      this.#reject(
        new FairdealError("proof.seed_mismatch", "The revealed seed is not the one committed to."),
      );
    } else {
      this.#resolve(result);
    }
    this.#link.finish();
  }

  #onEnd(error: FairdealError | null): void {
    clearInterval(this.#ticker);
    // An asynchronous duel has no room to tell of its result.
    if (this.result && this.match && !MODES[this.match.info.mode].live) this.match.refresh().catch(() => {});
    if (this.result !== null || error === null) return;
    this.match?.close();
    this.#error = error;
    const abandoned = this.#outbox.abandon();
    if (abandoned.length > 0) this.#show([]);
    this.#refuseAll(abandoned, error.code);
    this.#reject(error);
  }
}

/** Null for what could not be an action, or would not fit in a frame. */
function jsonOf(action: unknown): string | null {
  try {
    const json = JSON.stringify(action);
    return json.startsWith("{") && json.length <= MAX_ACTION_CHARACTERS ? json : null;
  } catch {
    return null;
  }
}
