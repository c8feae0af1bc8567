import type { Seat } from "../../shared/protocol/scalars.ts";
import type { Api } from "./api.ts";
import type { Channel, ChannelListener, Sockets } from "./channel.ts";
import { cancellation, FairdealError } from "./error.ts";
import { monotonic, pause, retrying } from "./retry.ts";
import { Canceller } from "./signal.ts";
import type { Signal } from "./signal.ts";

export type ConnectionStatus = "connected" | "reconnecting" | "closed";

export interface LinkListener<State, RoomState> extends Pick<ChannelListener<State>, "onState"> {
  /** For a room that has little news of its own, in place of the usual time. */
  readonly pingAfterMs?: number;
  /** Asks the server for a seat. Null means that the room's work is over. Retryable errors are retried. */
  reserve(signal: Signal): Promise<Seat | null>;
  /** For one socket's states. */
  roomReader(sockets: Sockets): (state: RoomState) => State;
  /** Connects without a socket. */
  overHttp(listener: ChannelListener<State>, signal: Signal): Channel;
  readonly onRefused?: ChannelListener<State>["onRefused"];
  onStatus?(status: ConnectionStatus): void;
  /** Called once. The error is null if the room's work was over. */
  onEnd(error: FairdealError | null): void;
}

/** A node that is frozen accepts a request and never answers; the next try may reach another. */
export const RESERVE_TIMEOUT_MS = 3000;
/** For the first connection, while a caller waits. */
export const OPEN_PATIENCE_MS = 30_000;
/** As long as the server may refund an outage. */
const RECONNECT_PATIENCE_MS = 5 * 60_000;
/** Keeps a room that closes as soon as it opens from being asked in a tight loop. */
const LEAST_MS_BETWEEN_CONNECTIONS = 250;

/** A connection that comes back by itself: through a new seat each time, or over HTTP where there is no socket. */
export class Link<State, RoomState = State> {
  readonly #api: Api;
  readonly #listener: LinkListener<State, RoomState>;
  readonly #signal = new Canceller();
  readonly #untie: () => void;
  #channel: Channel | null = null;
  #status: ConnectionStatus = "reconnecting";
  #connectedAt = 0;
  #finished = false;

  constructor(api: Api, listener: LinkListener<State, RoomState>) {
    this.#api = api;
    this.#listener = listener;
    this.#untie = api.tie(this.#signal);
    this.#signal.addEventListener("abort", () => this.#end(cancellation(this.#signal)));
  }

  get status(): ConnectionStatus {
    return this.#status;
  }

  /** Resolves with the first state or the end of the room's work. `signal` cancels this wait only. */
  async open(signal?: Signal): Promise<void> {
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
  send(seq: number, actionJson: string): void {
    if (this.#status === "connected") this.#channel?.send?.(seq, actionJson);
  }

  reconnect(): void {
    this.#channel?.drop?.();
  }

  /** Closes because the room's work is over. */
  finish(): void {
    this.#end(null);
  }

  close(reason: FairdealError = new FairdealError("client.closed", "The connection was closed.")): void {
    this.#signal.abort(reason);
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
    const { sockets, url } = this.#api;
    const owner = this.#listener;
    const signal = this.#signal;
    const seat = sockets && (await owner.reserve(signal));
    if (signal.aborted) throw cancellation(signal);
    this.#connectedAt = monotonic();
    const listener: ChannelListener<State> = {
      onState: (state, first) => {
        if (signal.aborted) return;
        if (first) this.#status = "connected";
        owner.onState(state, first);
        if (first && this.#status === "connected") owner.onStatus?.("connected");
      },
      onRefused: (refusal) => owner.onRefused?.(refusal),
      onClose: (error) => this.#closed(error),
    };
    if (sockets === null) this.#channel = owner.overHttp(listener, signal);
    else if (seat === null) return this.#end(null);
    else {
      const read = owner.roomReader(sockets);
      const onState = (state: RoomState, first: boolean): void => listener.onState(read(state), first);
      this.#channel = sockets.open(url, seat, { ...listener, onState }, signal, owner.pingAfterMs);
    }
    await this.#channel.opened;
  }

  #closed(error: FairdealError | null): void {
    if (!error?.retryable || this.#status === "closed") return this.#end(error);
    this.#status = "reconnecting";
    this.#listener.onStatus?.("reconnecting");
    const soonestMs = this.#connectedAt + LEAST_MS_BETWEEN_CONNECTIONS - monotonic();
    pause(Math.max(error.retryAfterMs ?? 0, soonestMs), this.#signal)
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
    this.#listener.onStatus?.("closed");
  }
}
