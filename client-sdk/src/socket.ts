import { Room } from "@colyseus/sdk";
import type { Seat } from "../../shared/protocol/scalars.ts";
import { cancellation, FairdealError } from "./error.ts";
import { SharingSerializer } from "./serializer.ts";

export interface SocketListener<State> {
  /** For a room that has little news of its own, in place of the usual time. */
  readonly pingAfterMs?: number | undefined;
  /** `first` is true for the whole state that every connection begins with. */
  onState(state: State, first: boolean): void;
  onMessage(type: string, payload: unknown): void;
  onClose(code: number): void;
}

/** A socket that is silent this long when an answer is due is taken for dead. */
const ANSWER_WITHIN_MS = 3000;
/** Opening takes several round trips, and a seat is kept for 15 s. */
const OPEN_WITHIN_MS = 12_000;
/** An idle socket is asked this often whether it still lives: a page never sees the server's own pings. */
const PING_AFTER_MS = 8000;
/** A device that was itself stalled has answers waiting, so they get this long to be read. */
const LAST_CHANCE_MS = 50;
/** WebSocket's code for a connection that ended without a goodbye. */
const ABNORMAL = 1006;

const utf8 = new TextEncoder();

/** One connection to one Colyseus room. It notices when it has died, and never reconnects. */
export class Socket<State> {
  /** Settles with the first state. Only after that does the listener hear of a close. */
  readonly opened: Promise<void>;
  readonly #room: Room;
  readonly #end: (code: number | null) => void;
  #timer = setTimeout(() => this.#watch(), ANSWER_WITHIN_MS);
  readonly #pingAfterMs: number;
  #patienceMs = OPEN_WITHIN_MS;
  #heardAt = performance.now();
  #owedSince: number | null = performance.now();

  constructor(serverUrl: string, seat: Seat, listener: SocketListener<State>, signal: AbortSignal) {
    const room = (this.#room = new Room(seat.name));
    room.serializer = new SharingSerializer();
    this.#pingAfterMs = listener.pingAfterMs ?? PING_AFTER_MS;
    let joined = false;
    let ended = false;
    let resolve!: () => void;
    let reject!: (error: unknown) => void;
    this.opened = new Promise((...settle) => ([resolve, reject] = settle));

    const abort = (): void => this.#end(null);
    signal.addEventListener("abort", abort);
    this.#end = (code) => {
      if (ended) return;
      ended = true;
      clearTimeout(this.#timer);
      signal.removeEventListener("abort", abort);
      room.connection.events.onmessage = undefined;
      room.connection.close();
      if (signal.aborted) reject(cancellation(signal));
      else if (!joined) reject(new FairdealError("network.unreachable", "The room's socket did not open."));
      else if (code !== null) listener.onClose(code);
    };

    room.onStateChange((state: State) => {
      const first = !joined;
      // A link that was slow to open is slow to answer.
      if (first) this.#patienceMs = Math.max(ANSWER_WITHIN_MS, performance.now() - this.#heardAt);
      this.#heard();
      joined = true;
      listener.onState(state, first);
      resolve();
    });
    room.onMessage("*", (type, payload: unknown) => {
      this.#heard();
      listener.onMessage(String(type), payload);
    });
    const base = seat.publicAddress ? `${new URL(serverUrl).protocol}//${seat.publicAddress}` : serverUrl;
    room.connect(
      `${base.replace(/^http/, "ws")}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`,
      {},
    );
    // In place of Colyseus's own handlers, which reconnect on their terms and write to the console.
    room.connection.events.onclose = ({ code }: { code: number }) => this.#end(code);
    room.connection.events.onerror = () => this.#end(ABNORMAL);
  }

  /** Sends JSON that the room is bound to answer. */
  send(type: string, json: string): void {
    this.#owedSince ??= performance.now();
    if (this.#room.connection.isOpen) this.#room.sendBytes(type, utf8.encode(json));
  }

  /** Ends the connection as if the network had. */
  drop(): void {
    this.#end(ABNORMAL);
  }

  #heard(): void {
    this.#heardAt = performance.now();
    this.#owedSince = null;
  }

  /** No answer falls due sooner than the next look, so sending needs no timer of its own. */
  #watch(overdueSince?: number): void {
    const now = performance.now();
    if (this.#owedSince === overdueSince) return this.drop();
    if (this.#owedSince === null && now - this.#heardAt > this.#pingAfterMs) {
      this.#owedSince = now;
      this.#room.ping(() => this.#heard());
    }
    const owedSince = this.#owedSince ?? now;
    const leftMs = Math.ceil(owedSince + this.#patienceMs - now);
    this.#timer =
      leftMs > 0
        ? setTimeout(() => this.#watch(), Math.min(leftMs, ANSWER_WITHIN_MS))
        : setTimeout(() => this.#watch(owedSince), LAST_CHANCE_MS);
  }
}
