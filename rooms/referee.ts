import { viewOf } from "../shared/contract/rules.ts";
import { ACKNOWLEDGED, REFUSED } from "../shared/protocol/room.ts";
import type { PlayStateFields, Progress, RefusedMessage } from "../shared/protocol/room.ts";
import type { PlayState, Result } from "../shared/protocol/sessions.ts";
import { isBooster, legalBoosters, NO_BOOSTERS } from "../shared/session/boosters.ts";
import { advance, atTime, budgetOf, canUndo, scoreOf, timeoutOf } from "../shared/session/session.ts";
import type { Advance, SessionEvent, SessionState } from "../shared/session/session.ts";
import type { ActReader } from "./act-reader.ts";
import type { PlayStateFormat } from "./colyseus/play-state.ts";
import { StateFeed } from "./colyseus/state-feed.ts";
import type { ActSocket, ClaimedSession, LogListener } from "./ports.ts";

/** The player's connection. */
export interface Sender {
  send(type: string, message: object): void;
}

/** What all the rooms of one game share. */
export interface GameCodec {
  readonly format: PlayStateFormat;
  readonly reader: ActReader;
}

/** What the referee needs of its live session. */
export interface RefereeListener {
  report(progress: Progress): void;
  /** With a list of events for each action of a commit. */
  stored(events: readonly (readonly SessionEvent[])[]): void;
  finished(): void;
  /** The session can go on only from its stored log. */
  interrupted(code: "server.error" | "server.unavailable", error?: unknown): void;
}

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * The life of an action: parse, reduce, log, and only then patch. It is an object of its own because
 * Colyseus turns each room into a dictionary, whose every field is slow to read.
 */
export class Referee implements LogListener {
  readonly #session: ClaimedSession;
  readonly #format: PlayStateFormat;
  readonly #reader: ActReader;
  readonly #listener: RefereeListener;
  /** With every accepted action, stored or not. Nothing of it is sent. */
  #latest: SessionState;
  /** With the stored actions alone. This is what the player has been told. */
  #stored: SessionState;
  /** The steps from `#stored` to `#latest`. */
  #unstored: Advance[] | null = null;
  /** Refusals that were decided on an unstored position, which they could give away. */
  #heldRefusals: { sender: Sender; after: number; refusal: RefusedMessage }[] | null = null;
  /**
   * While the latest action is a booster that is not yet paid for, with the messages that have come since.
   * They wait unread: what became of actions that may yet be taken back could give a hidden piece away.
   */
  #paying: { sender: Sender; behind: [sender: Sender, json: string, at: number][] } | null = null;
  /** JSON: the events of the actions in the latest commit, once the player has had a socket. */
  #events = "[]";
  #result: Result | null = null;
  /** To the player's latest connection. */
  #feed: StateFeed | null = null;
  #deadline: NodeJS.Timeout | undefined;
  #settling: Promise<void> | undefined;
  /** What the rules threw. It closes the room once the actions before it are stored and its refusal is sent. */
  #fault: { readonly error: unknown } | null = null;
  #stopped = false;

  constructor(
    session: ClaimedSession,
    stored: SessionState,
    { format, reader }: GameCodec,
    listener: RefereeListener,
  ) {
    this.#session = session;
    this.#format = format;
    this.#reader = reader;
    this.#listener = listener;
    this.#latest = this.#stored = stored;
  }

  get stored(): SessionState {
    return this.#stored;
  }

  /** The number of the latest action that was accepted, stored or not. */
  get acceptedSeq(): number {
    return this.#latest.seq;
  }

  /** Whether an action would have to wait for a booster to be paid for. */
  get isPaying(): boolean {
    return this.#paying !== null;
  }

  get result(): Result | null {
    return this.#result;
  }

  /** Whether all that was decided up to an action may be told: it is stored, and so is any result. */
  hasAnswered(seq: number): boolean {
    return (
      (this.#unstored === null || this.#stored.seq >= seq) &&
      (this.#latest.ending === null || this.#result !== null)
    );
  }

  /** What a room's state holds, as plain data, with the actions that a client without rules may choose from. */
  playState(): Omit<PlayState, "events" | "refused" | "now"> {
    const { game, terms } = this.#session;
    const fields = this.#fields();
    const { boosters } = this.#stored;
    const result = this.#result;
    const view = viewOf(game, this.#stored.position) as PlayState["view"];
    const legalActions = result !== null || game.outcome(view) !== null ? [] : game.legalActions(view);
    return {
      seq: fields.seq,
      view,
      legalActions,
      legalBoosters: result === null ? legalBoosters(game, budgetOf(terms, boosters), view) : [],
      boostersUsed: boosters,
      canUndo: fields.canUndo,
      score: fields.score,
      deadline: fields.deadline || null,
      result,
    };
  }

  /** Resolves once every action that was accepted is stored or dropped. */
  flush(): Promise<void> {
    return this.#session.writer.flush();
  }

  start(): void {
    this.#reportProgress();
    this.#session.writer.listen(this);
    void this.checkClock();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#deadline);
    this.#session.writer.release();
  }

  /** Gives the whole state for a connection, to which the patches go from now on. Null after a fault. */
  connect(socket: ActSocket): Uint8Array | null {
    try {
      this.#feed = new StateFeed(this.#format, socket);
      return this.#feed.whole(this.#fields(), this.#stored.position);
    } catch (error) {
      this.#listener.interrupted("server.error", error);
      return null;
    }
  }

  act(sender: Sender, json: string, at = this.#session.elapsed()): void {
    if (this.#stopped || this.#fault !== null) return;
    if (this.#paying !== null) return void this.#paying.behind.push([sender, json, at]);
    try {
      this.#judge(sender, json, at);
    } catch (error) {
      // Without a refusal, the client would come back and send the same action for ever.
      this.#refuse(sender, { seq: this.#latest.seq + 1, code: "server.error" });
      this.#fault = { error };
      this.#closeIfFaulty();
    }
  }

  #closeIfFaulty(): void {
    if (this.#fault !== null && this.#unstored === null)
      this.#listener.interrupted("server.error", this.#fault.error);
  }

  #judge(sender: Sender, json: string, at: number): void {
    const { game, terms, log, writer } = this.#session;
    const message = this.#reader.read(json);
    if (message === null) return this.#refuse(sender, { seq: null, code: "message.malformed" });
    const { seq, known } = message;
    if (known === null) return this.#refuse(sender, { seq, code: "action.malformed" });

    const entry = { action: known.action, at };
    const step = advance(game, terms, this.#latest, seq, entry);
    if (!step.ok) {
      this.#refuse(sender, { seq, code: step.code });
      if (step.code === "session.finished") void this.checkClock();
      return;
    }
    this.#latest = step.state;
    if (this.#unstored === null) this.#unstored = [step];
    else this.#unstored.push(step);
    log.push(entry);
    if (isBooster(known.action)) this.#paying = { sender, behind: [] };
    writer.append(seq, at, known.json);
  }

  #refuse(sender: Sender, refusal: RefusedMessage): void {
    if (this.#unstored === null) answer(sender, refusal);
    else (this.#heldRefusals ??= []).push({ sender, after: this.#latest.seq, refusal });
  }

  /** The patch is the acknowledgement. */
  onStored(seq: number): void {
    try {
      const steps = this.#unstored!;
      this.#unstored = seq === this.#latest.seq ? null : steps.splice(seq - this.#stored.seq);
      const events = steps.map((step) => step.events);
      if (this.#feed !== null) this.#events = JSON.stringify(events);
      this.#stored = steps.at(-1)!.state;
      this.#listener.stored(events);
      this.#reportProgress();
      // The last action is acknowledged with the result, so that its player is free to start the next game.
      if (this.#stored.ending === null) this.#acknowledge();
      if (this.#latest.ending !== null) void this.#settleIfStored();
      else this.#closeIfFaulty();
      if (this.#paying !== null && this.#unstored === null) this.#goOnAfterPaying();
    } catch (error) {
      this.#listener.interrupted("server.error", error);
    }
  }

  #acknowledge(): void {
    this.#feed?.patch(this.#fields(), this.#stored.position);
    while (this.#heldRefusals?.length && this.#heldRefusals[0]!.after <= this.#stored.seq) {
      const { sender, refusal } = this.#heldRefusals.shift()!;
      answer(sender, refusal);
    }
  }

  /** Takes back the booster that was being paid for. Nothing of its effect was sent. */
  onDeclined(code: string): void {
    this.#latest = this.#stored;
    this.#unstored = null;
    this.#session.log.pop();
    answer(this.#paying!.sender, { seq: this.#stored.seq + 1, code });
    this.#listener.stored([]);
    this.#goOnAfterPaying();
  }

  #goOnAfterPaying(): void {
    const { behind } = this.#paying!;
    this.#paying = null;
    for (const message of behind) this.act(...message);
    void this.checkClock();
  }

  onRevoked(): void {
    this.#listener.interrupted("server.unavailable");
  }

  #fields(): PlayStateFields {
    const { game, terms, startedAt } = this.#session;
    const stored = this.#stored;
    const result = this.#result;
    const timeout = timeoutOf(terms, stored);
    return {
      seq: stored.seq,
      events: this.#events,
      canUndo: result === null && canUndo(game, terms, stored),
      score: result?.score ?? scoreOf(game, terms, stored),
      startedAt,
      deadline: timeout === null ? 0 : startedAt + timeout,
      result: result === null ? "" : JSON.stringify(result),
      boostersUsed: stored.boosters === NO_BOOSTERS ? "{}" : JSON.stringify(stored.boosters),
    };
  }

  #reportProgress(): void {
    const { id, playerId, game, terms, matchId } = this.#session;
    if (matchId === null) return;
    const { position, moves } = this.#stored;
    this.#listener.report({
      sessionId: id,
      playerId,
      progress: game.progress(position),
      moves,
      score: scoreOf(game, terms, this.#stored),
    });
  }

  /** Ends the session if its time is up, and otherwise waits for that. */
  async checkClock(): Promise<void> {
    const { terms } = this.#session;
    clearTimeout(this.#deadline);
    // The messages behind a booster may have come in time.
    if (this.#stopped || this.#paying !== null) return;
    const elapsed = this.#session.elapsed();
    this.#latest = atTime(terms, this.#latest, elapsed);
    if (this.#latest.ending !== null) return this.#settleIfStored();
    const timeout = timeoutOf(terms, this.#latest);
    if (timeout === null) return;
    this.#deadline = setTimeout(() => void this.checkClock(), Math.min(timeout - elapsed, LONGEST_TIMER_MS));
  }

  async #settleIfStored(): Promise<void> {
    if (this.#unstored !== null) return;
    this.#settling ??= this.#session
      .settle(this.#latest)
      .then((result) => {
        this.#result = result;
        this.#acknowledge();
        this.#listener.finished();
      })
      .catch((error: unknown) => this.#listener.interrupted("server.unavailable", error));
    await this.#settling;
  }
}

function answer(sender: Sender, refusal: RefusedMessage): void {
  if (refusal.code === "action.duplicate") sender.send(ACKNOWLEDGED, { seq: refusal.seq });
  else sender.send(REFUSED, refusal);
}
