import { Room } from "@colyseus/sdk";
import { ACT, CLOSE, REFUSED } from "../../shared/protocol/room.ts";
import type { RefusedMessage } from "../../shared/protocol/room.ts";
import type { Seat } from "../../shared/protocol/scalars.ts";
import type { Channel, ChannelListener } from "./channel.ts";
import { cancellation, FairdealError } from "./error.ts";
import { SharingSerializer } from "./serializer.ts";
import type { Signal } from "./signal.ts";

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

/** One connection to one Colyseus room. It notices when it has died, and never reconnects. */
export class Socket<State> implements Channel {
  readonly opened: Promise<void>;
  readonly #room: Room;
  readonly #end: (code: number | null) => void;
  #timer: ReturnType<typeof setTimeout>;
  readonly #pingAfterMs: number;
  #patienceMs = OPEN_WITHIN_MS;
  #heardAt = performance.now();
  #owedSince: number | null = performance.now();

  constructor(
    serverUrl: string,
    seat: Seat,
    listener: ChannelListener<State>,
    signal: Signal,
    pingAfterMs = PING_AFTER_MS,
  ) {
    const room = (this.#room = new Room(seat.name));
    room.serializer = new SharingSerializer();
    this.#pingAfterMs = pingAfterMs;
    let joined = false;
    let ended = false;
    let resolve!: () => void;
    let reject!: (error: unknown) => void;
    this.opened = new Promise((...settle) => ([resolve, reject] = settle));

    const abort = (): void => this.#end(null);
    this.#end = (code) => {
      if (ended) return;
      ended = true;
      clearTimeout(this.#timer);
      signal.removeEventListener("abort", abort);
      room.connection.events.onmessage = undefined;
      room.connection.close();
      if (signal.aborted) reject(cancellation(signal));
      else if (!joined) reject(new FairdealError("network.unreachable", "The room's socket did not open."));
      else if (code !== null) listener.onClose(errorOf(code));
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
      if (type === REFUSED) listener.onRefused(payload as RefusedMessage);
    });
    const base = seat.publicAddress ? `${new URL(serverUrl).protocol}//${seat.publicAddress}` : serverUrl;
    room.connect(
      `${base.replace(/^http/, "ws")}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`,
      {},
    );
    // In place of Colyseus's own handlers, which reconnect on their terms and write to the console.
    room.connection.events.onclose = ({ code }: { code: number }) => this.#end(code);
    room.connection.events.onerror = () => this.#end(ABNORMAL);
    // Last, since a host that has no sockets throws before this.
    signal.addEventListener("abort", abort);
    this.#timer = setTimeout(() => this.#watch(), ANSWER_WITHIN_MS);
  }

  send(seq: number, actionJson: string): void {
    const json = `{"seq":${seq},"action":${actionJson}}`;
    this.#owedSince ??= performance.now();
    if (this.#room.connection.isOpen) this.#room.sendBytes(ACT, new TextEncoder().encode(json));
  }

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

function errorOf(closeCode: number): FairdealError | null {
  if (closeCode === CLOSE.finished) return null;
  return closeCode === CLOSE.takenOver
    ? new FairdealError("session.taken_over", "Another tab or device has taken over.")
    : new FairdealError("network.unreachable", "The room's socket closed.");
}
