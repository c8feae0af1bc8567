import { MAX_ACTION_CHARACTERS, MAX_BATCH_EVENTS } from "../shared/protocol/limits.ts";
import { CLOSE, REFUSED } from "../shared/protocol/room.ts";
import type { Progress, RefusedMessage } from "../shared/protocol/room.ts";
import type { PlayState } from "../shared/protocol/sessions.ts";
import { parseAction } from "../shared/session/action.ts";
import type { SessionEvent, SessionState } from "../shared/session/session.ts";
import type { ClaimedSession } from "./ports.ts";
import { Referee } from "./referee.ts";
import type { GameCodec } from "./referee.ts";

/** What a live session needs of its place in the room that its player's sockets join. */
export interface SessionPlace {
  readonly roomId: string;
  readonly number: number;
  /** Sends its player's socket away. */
  dismiss(code: number): void;
  close(code: number, reason?: string): void;
}

export interface LiveSessionOptions {
  readonly session: ClaimedSession;
  readonly state: SessionState;
  readonly holder: string;
  readonly codec: GameCodec;
  report(progress: Progress): void;
  /** `error` is what closed it, if a fault did. */
  onClosed(error: unknown): void;
}

/** What the player is told after a batch, but for the time. */
export type BatchOutcome = Omit<PlayState, "now">;

/** A session stays in memory this long after its socket has closed, so that its player comes back without a replay. */
const LINGER_MS = 20_000;
/** And this long after a request, since a player without a socket is silent while they think. */
const THINKING_MS = 60_000;

/**
 * A session in this node's memory, and who holds it. Its referee takes actions one by one from a
 * room, in which it has a place only once a seat is asked for, and in batches from plain HTTP.
 */
export class LiveSession {
  readonly referee: Referee;
  readonly codec: GameCodec;
  readonly #session: ClaimedSession;
  readonly #closeIfUnattended = (): unknown => this.#connected || this.close(CLOSE.reconnect);
  #linger = setTimeout(this.#closeIfUnattended, THINKING_MS);
  #place: SessionPlace | null = null;
  #onClosed: LiveSessionOptions["onClosed"] | null;
  #holder: string;
  #connected = false;
  #playingBatch = false;
  /** Wakes the batch that waits for the referee. */
  #wake: (() => void) | null = null;
  /** Of the latest batch's actions, so that a batch that is sent again gets the same answer. */
  #events: (readonly SessionEvent[])[] = [];
  #eventCount = 0;

  constructor({ session, state, holder, codec, report, onClosed }: LiveSessionOptions) {
    this.#session = session;
    this.#holder = holder;
    this.#onClosed = onClosed;
    this.codec = codec;
    this.referee = new Referee(session, state, codec, {
      report,
      stored: (events) => {
        if (this.#playingBatch) this.#keep(events);
        else if (this.#events.length > 0) this.#forgetEvents();
        this.#wake?.();
      },
      finished: () => this.close(CLOSE.finished),
      interrupted: (code, error) => this.close(CLOSE.reconnect, code, error),
    });
  }

  get playerId(): string {
    return this.#session.playerId;
  }

  get holder(): string {
    return this.#holder;
  }

  get closed(): boolean {
    return this.#onClosed === null;
  }

  get place(): SessionPlace | null {
    return this.#place;
  }

  attach(place: SessionPlace): void {
    this.#place = place;
    if (this.closed) return place.close(CLOSE.reconnect);
    clearTimeout(this.#linger);
    this.#linger = setTimeout(this.#closeIfUnattended, LINGER_MS);
  }

  /** Whether its player has a socket. */
  set connected(connected: boolean) {
    this.#connected = connected;
    if (!this.closed) this.#linger.refresh();
  }

  /** Gives the session to a tab or device, and tells any other that had it. */
  handTo(holder: string): void {
    this.#linger.refresh();
    if (holder === this.#holder) return;
    this.#holder = holder;
    this.#place?.dismiss(CLOSE.takenOver);
  }

  /**
   * Plays actions, of which the first is number `seq`, up to the first refusal, and resolves once they are stored.
   * Null if the session left memory first. `pace` is awaited between actions. One batch at a time.
   */
  async play(
    seq: number,
    actions: readonly unknown[],
    pace: () => Promise<void> | undefined,
  ): Promise<BatchOutcome | null> {
    const { referee } = this;
    if (this.closed) return null;
    this.#linger.refresh();
    let refused = null as BatchOutcome["refused"];
    const refuse = (refusal: NonNullable<typeof refused>): void => {
      if (refusal.seq < (refused?.seq ?? Infinity)) refused = refusal;
      this.#wake?.();
    };
    const sender = {
      send: (type: string, { code, seq: at }: RefusedMessage) =>
        type === REFUSED && refuse({ seq: at ?? seq, code }),
    };

    if (actions.length > 0 && seq > referee.stored.seq) this.#forgetEvents();
    this.#playingBatch = true;
    for (const [index, action] of actions.entries()) {
      if (index > 0) await pace();
      while (referee.isPaying && !this.closed) await this.#nextAnswer();
      if (refused !== null || this.closed) break;
      const number = seq + index;
      if (number > referee.acceptedSeq) {
        referee.act(sender, actMessage(number, action));
        if (referee.acceptedSeq < number) break;
      } else if (!isLogged(this.#session, number, action)) {
        refuse({ seq: number, code: referee.stored.ending ? "session.finished" : "action.conflict" });
      }
    }
    if (actions.length === 0) void referee.checkClock();
    const lastSeq = referee.acceptedSeq;
    while (!this.closed && !referee.hasAnswered(lastSeq)) await this.#nextAnswer();
    this.#wake = null;
    this.#playingBatch = false;

    // A rule that threw closes the session too, and without its refusal the action would be sent for ever.
    if (this.closed && referee.result === null && refused?.code !== "server.error") return null;
    try {
      const state = referee.playState();
      const events = this.#events.slice(Math.max(0, this.#events.length - (state.seq - seq + 1)));
      return { ...state, events: events as SessionEvent[][], refused };
    } catch (error) {
      this.close(CLOSE.reconnect, "server.error", error);
      return null;
    }
  }

  #keep(lists: readonly (readonly SessionEvent[])[]): void {
    const kept = lists.map((list) => ((this.#eventCount += list.length) <= MAX_BATCH_EVENTS ? list : []));
    // They last until the next batch, and `push` would set room aside for 16 more.
    this.#events = this.#events.concat(kept);
  }

  #forgetEvents(): void {
    this.#events = [];
    this.#eventCount = 0;
  }

  #nextAnswer(): Promise<void> {
    return new Promise((wake) => (this.#wake = wake));
  }

  close(code: number, reason?: string, error?: unknown): void {
    const onClosed = this.#onClosed;
    if (onClosed === null) return;
    this.#onClosed = null;
    clearTimeout(this.#linger);
    this.referee.stop();
    onClosed(error);
    this.#place?.close(code, reason);
    this.#wake?.();
  }
}

/** As a socket would bring it. What a frame could not hold is no action. */
function actMessage(seq: number, action: unknown): string {
  const json = JSON.stringify(action);
  return `{"seq":${seq},"action":${json.length <= MAX_ACTION_CHARACTERS ? json : null}}`;
}

/**
 * Whether this very action has that number. The number alone would not do: a batch that was refused
 * halfway may arrive again after other actions have taken its numbers.
 */
export function isLogged(
  { game, log }: Pick<ClaimedSession, "game" | "log">,
  seq: number,
  action: unknown,
): boolean {
  const entry = log[seq - 1];
  return entry !== undefined && JSON.stringify(parseAction(game, action)) === JSON.stringify(entry.action);
}
