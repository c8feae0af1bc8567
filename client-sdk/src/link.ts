import { CLOSE } from "../../shared/protocol/room.ts";
import type { Seat } from "../../shared/protocol/scalars.ts";
import type { Api } from "./api.ts";
import { cancellation, FairdealError } from "./error.ts";
import { pause, retrying } from "./retry.ts";
import { Socket } from "./socket.ts";
import type { SocketListener } from "./socket.ts";

export type ConnectionStatus = "connected" | "reconnecting" | "closed";

export interface LinkListener<State> extends Omit<SocketListener<State>, "onClose"> {
  /** Asks the server for a seat. Null means that the room's work is over. Retryable errors are retried. */
  reserve(signal: AbortSignal): Promise<Seat | null>;
  onStatus(status: ConnectionStatus): void;
  /** Called once. The error is null if the room's work was over. */
  onEnd(error: FairdealError | null): void;
}

/** For the first connection, while a caller waits. */
export const OPEN_PATIENCE_MS = 30_000;
/** As long as the server may refund an outage. */
const RECONNECT_PATIENCE_MS = 5 * 60_000;
/** Keeps a room that closes as soon as it opens from being asked in a tight loop. */
const LEAST_MS_BETWEEN_CONNECTIONS = 250;

/** A connection to a room that comes back by itself, through a new seat each time. */
export class Link<State> {
  readonly #api: Api;
  readonly #listener: LinkListener<State>;
  readonly #closer = new AbortController();
  readonly #signal = this.#closer.signal;
  readonly #untie: () => void;
  #socket: Socket<State> | null = null;
  #status: ConnectionStatus = "reconnecting";
  #connectedAt = 0;
  #finished = false;

  constructor(api: Api, listener: LinkListener<State>) {
    this.#api = api;
    this.#listener = listener;
    this.#untie = api.tie(this.#closer);
    this.#signal.addEventListener("abort", () => this.#end(cancellation(this.#signal)), { once: true });
  }

  get status(): ConnectionStatus {
    return this.#status;
  }

  /** Resolves with the first state or the end of the room's work. `signal` cancels this wait only. */
  async open(signal?: AbortSignal): Promise<void> {
    const cancel = (): void => this.close(cancellation(signal!));
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    try {
      await this.#connect(OPEN_PATIENCE_MS);
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Does nothing while there is no connection: whoever sends must send again on the next first state. */
  send(type: string, json: string): void {
    if (this.#status === "connected") this.#socket?.send(type, json);
  }

  reconnect(): void {
    this.#socket?.drop();
  }

  /** Closes because the room's work is over. */
  finish(): void {
    this.#end(null);
  }

  close(reason: FairdealError = new FairdealError("client.closed", "The connection was closed.")): void {
    this.#closer.abort(reason);
  }

  async #connect(patienceMs: number): Promise<void> {
    try {
      await retrying(() => this.#connectOnce(), patienceMs, this.#signal);
    } catch (error) {
      if (this.#finished) return;
      this.#end(error as FairdealError);
      throw error;
    }
  }

  async #connectOnce(): Promise<void> {
    const seat = await this.#listener.reserve(this.#signal);
    if (this.#signal.aborted) throw cancellation(this.#signal);
    if (seat === null) return this.#end(null);
    this.#connectedAt = performance.now();
    const listener: SocketListener<State> = {
      pingAfterMs: this.#listener.pingAfterMs,
      onState: (state, first) => {
        if (first) this.#status = "connected";
        this.#listener.onState(state, first);
        if (first && this.#status === "connected") this.#listener.onStatus("connected");
      },
      onMessage: (type, payload) => this.#listener.onMessage(type, payload),
      onClose: (code) => this.#closed(code),
    };
    this.#socket = new Socket(this.#api.url, seat, listener, this.#signal);
    await this.#socket.opened;
  }

  #closed(code: number): void {
    if (code === CLOSE.finished) return this.#end(null);
    if (code === CLOSE.takenOver) {
      return this.#end(new FairdealError("session.taken_over", "Another tab or device has taken over."));
    }
    this.#status = "reconnecting";
    this.#listener.onStatus("reconnecting");
    pause(Math.max(0, this.#connectedAt + LEAST_MS_BETWEEN_CONNECTIONS - performance.now()), this.#signal)
      .then(() => this.#connect(RECONNECT_PATIENCE_MS))
      // Whatever ended the link has been reported through `onEnd`.
      .catch(() => {});
  }

  #end(error: FairdealError | null): void {
    if (this.#status === "closed") return;
    this.#status = "closed";
    this.#finished = error === null;
    this.#untie();
    this.close();
    this.#listener.onEnd(error);
    this.#listener.onStatus("closed");
  }
}
