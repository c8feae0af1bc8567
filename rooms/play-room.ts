import type { Client } from "@colyseus/core";
import { parseAction } from "../shared/action.ts";
import { ACKNOWLEDGED, ACT, CLOSE, progressTopic, REFUSED } from "../shared/protocol/room.ts";
import type { ActMessage, Progress, RefusedMessage } from "../shared/protocol/room.ts";
import { advance, atTime, scoreOf } from "../shared/session.ts";
import type { Advance, SessionState } from "../shared/session.ts";
import type { PlayState, PlayStateFormat } from "./play-state.ts";
import type { ClaimedSession, FaultReporter, LogListener } from "./ports.ts";
import { QuietRoom } from "./quiet-room.ts";

export interface PlayRoomOptions {
  readonly session: ClaimedSession;
  readonly state: SessionState;
  readonly holder: string;
  readonly format: PlayStateFormat;
  readonly report: FaultReporter;
  readonly onClosed: () => void;
}

export interface PlaySeat {
  readonly holder: string;
}

/** An empty room stays this long, so that a dropped connection comes back without a replay. */
const LINGER_MS = 20_000;

/** One session of one game for one player. The room is a cache of the session's log. */
export class PlayRoom extends QuietRoom<PlayState, PlaySeat> implements LogListener {
  override autoDispose = false;

  #session!: ClaimedSession;
  #format!: PlayStateFormat;
  #report!: FaultReporter;
  #onClosed!: () => void;
  #holder = "";
  /** With every accepted action, stored or not. Nothing of it is sent. */
  #latest!: SessionState;
  /** With the stored actions alone. This is what the client has been told. */
  #stored!: SessionState;
  #unstored: Advance[] = [];
  /** Refusals that were decided on an unstored position, which they could give away. */
  #heldRefusals: { client: Client; after: number; refusal: RefusedMessage }[] = [];
  #deadline: NodeJS.Timeout | undefined;
  #linger: NodeJS.Timeout | undefined;
  #settling: Promise<void> | undefined;
  #closed = false;

  override onCreate({ session, state, holder, format, report, onClosed }: PlayRoomOptions): void {
    this.#session = session;
    this.#format = format;
    this.#report = report;
    this.#onClosed = onClosed;
    this.#holder = holder;
    this.#latest = state;
    const { timeLimitMs } = session.terms;
    this.state = format.create();
    this.state.assign({
      events: "[]",
      result: "",
      startedAt: session.startedAt,
      deadline: timeLimitMs === null ? 0 : session.startedAt + timeLimitMs,
    });
    this.#show(state, null);
    this.onMessageBytes(ACT, (client: Client, bytes: Buffer) => {
      try {
        this.#act(client, bytes);
      } catch (error) {
        // Otherwise the client would come back and send the same action for ever.
        answer(client, { seq: this.#latest.seq + 1, code: "server.error" });
        this.#fail(error);
      }
    });
  }

  /** Starts the timers and the log's reports. Apart from `onCreate`, during which a room cannot close. */
  open(): void {
    this.#awaitPlayer();
    this.#session.writer.listen(this);
    void this.checkClock();
  }

  get holder(): string {
    return this.#holder;
  }

  get storedState(): SessionState {
    return this.#stored;
  }

  /** Gives the session to a tab or device, and tells any other that had it. */
  handTo(holder: string): void {
    this.#linger?.refresh();
    if (holder === this.#holder) return;
    this.#holder = holder;
    for (const client of this.clients.slice()) this.kickClient(client.sessionId, CLOSE.takenOver);
  }

  override onJoin(client: Client, _options: unknown, seat: PlaySeat): void {
    if (seat.holder !== this.#holder) return client.leave(CLOSE.takenOver);
    clearTimeout(this.#linger);
    this.#linger = undefined;
    for (const other of this.clients.slice()) {
      if (other !== client) this.kickClient(other.sessionId, CLOSE.reconnect, "session.reconnected");
    }
  }

  #act(client: Client, bytes: Buffer): void {
    if (this.#closed || (client.auth as PlaySeat).holder !== this.#holder) return;
    const { game, terms, log, writer } = this.#session;
    const message = parseMessage(bytes);
    if (message === null) return this.#refuse(client, { seq: null, code: "message.malformed" });
    const { seq } = message;
    const action = parseAction(game, message.action);
    if (action === null) return this.#refuse(client, { seq, code: "action.malformed" });

    const entry = { action, at: this.#session.elapsed() };
    const step = advance(game, terms, this.#latest, seq, entry);
    if (!step.ok) {
      this.#refuse(client, { seq, code: step.code });
      if (step.code === "session.finished") void this.checkClock();
      return;
    }
    this.#latest = step.state;
    this.#unstored.push(step);
    log.push(entry);
    writer.append(seq, entry);
  }

  onStored(seq: number): void {
    try {
      const steps = this.#unstored.splice(0, seq - this.#stored.seq);
      this.state.events = JSON.stringify(steps.map((step) => step.events));
      this.#show(steps.at(-1)!.state, this.#stored);
      while (this.#heldRefusals.length > 0 && this.#heldRefusals[0]!.after <= seq) {
        const { client, refusal } = this.#heldRefusals.shift()!;
        answer(client, refusal);
      }
      if (this.#latest.ending !== null) void this.#settleIfStored();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The patch is the acknowledgement. */
  #show(stored: SessionState, before: SessionState | null): void {
    const { id, playerId, game, terms, matchId } = this.#session;
    const { state } = this;
    const score = scoreOf(game, terms, stored);
    this.#stored = stored;
    this.#format.show(state, stored.position, before?.position ?? null);
    state.seq = stored.seq;
    state.canUndo = stored.past !== null && stored.ending === null;
    state.score = score;
    this.broadcastPatch();
    if (matchId === null) return;
    const progress = game.progress(stored.position);
    const report: Progress = { sessionId: id, playerId, progress, moves: stored.moves, score };
    this.presence.publish(progressTopic(matchId), report);
  }

  #refuse(client: Client, refusal: RefusedMessage): void {
    if (this.#unstored.length === 0) answer(client, refusal);
    else this.#heldRefusals.push({ client, after: this.#latest.seq, refusal });
  }

  /** Ends the session if its time is up, and otherwise waits for that. */
  async checkClock(): Promise<void> {
    const { terms } = this.#session;
    clearTimeout(this.#deadline);
    if (this.#closed || terms.timeLimitMs === null) return;
    const elapsed = this.#session.elapsed();
    this.#latest = atTime(terms, this.#latest, elapsed);
    if (this.#latest.ending !== null) return this.#settleIfStored();
    this.#deadline = setTimeout(() => void this.checkClock(), terms.timeLimitMs - elapsed);
  }

  async #settleIfStored(): Promise<void> {
    if (this.#unstored.length > 0) return;
    this.#settling ??= this.#session.settle(this.#latest).then(
      (result) => {
        this.state.assign({ canUndo: false, score: result.score, result: JSON.stringify(result) });
        this.broadcastPatch();
        this.closeWith(CLOSE.finished);
      },
      (error: unknown) => {
        this.#report(error);
        this.onRevoked();
      },
    );
    await this.#settling;
  }

  onRevoked(): void {
    this.closeWith(CLOSE.reconnect, "server.unavailable");
  }

  #fail(error: unknown): void {
    this.#report(error);
    this.closeWith(CLOSE.reconnect, "server.error");
  }

  override onLeave(): void {
    if (this.clients.length === 0 && !this.#closed) this.#awaitPlayer();
  }

  #awaitPlayer(): void {
    this.#linger ??= setTimeout(() => this.closeWith(CLOSE.reconnect), LINGER_MS);
  }

  protected override closeWith(code: number, reason?: string): void {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#deadline);
    clearTimeout(this.#linger);
    this.#session.writer.release();
    this.#onClosed();
    super.closeWith(code, reason);
  }
}

function answer(client: Client, refusal: RefusedMessage): void {
  if (refusal.code === "action.duplicate") client.send(ACKNOWLEDGED, { seq: refusal.seq });
  else client.send(REFUSED, refusal);
}

function parseMessage(bytes: Buffer): ActMessage | null {
  try {
    const message = JSON.parse(bytes.toString()) as ActMessage;
    return Number.isSafeInteger(message.seq) && message.seq > 0 ? message : null;
  } catch {
    return null;
  }
}
