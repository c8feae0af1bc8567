import type { Duplex, Writable } from "node:stream";
import { getMessageBytes, Protocol } from "@colyseus/core";
import { Sender, WebSocket } from "ws";
import type { ActSocket } from "../../../rooms/ports.ts";
import { FRAME_RATE } from "../../../shared/protocol/limits.ts";
import { ACT, CLOSE, REFUSED } from "../../../shared/protocol/room.ts";
import { TokenBucket } from "../../../shared/protocol/token-bucket.ts";
import { accountShares } from "../pacing/fair-share.ts";
import type { Share } from "../pacing/fair-share.ts";
import { longWork } from "../pacing/pace.ts";

const ACT_HEADER = getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, ACT);
const CONTROL_CODES: readonly number[] = [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING];

/** A client that goes on flooding after this many refusals in a row is sent away. */
const MAX_REFUSALS_IN_A_ROW = 100;
/** Several times the largest state. A client this far behind has stopped reading. */
const MAX_UNSENT_BYTES = 512 * 1024;

/** Time for a flooder to read why it is being sent away. */
const GOODBYE_MS = 1000;

/** What is read in one step: a few actions. */
const STEP_BYTES = 256;
/** About what encoding and writing a patch takes. That comes after the commit, so it is charged ahead. */
const ANSWER_MS_PER_BYTE = 1e-5;

const BINARY_FRAME = { fin: true, opcode: 2, mask: false, rsv1: false, readOnly: true };

declare module "ws" {
  /** Exported by `ws`, but missing from its types. */
  export const Sender: { frame(data: Uint8Array, options: typeof BINARY_FRAME): Uint8Array[] };

  interface WebSocket {
    setSocket(socket: Duplex, head: Buffer, options: object): void;
  }
}

/**
 * Stands between the network and Colyseus, which decodes any frame that it is given outside any
 * `try`, and whose own rate limit needs a ticking room. It sees only the control frames.
 *
 * The bytes are read within their account's share of the event loop. Past it they wait in the network,
 * so a backlog is slowed and never dropped.
 */
export class GuardedSocket extends WebSocket implements ActSocket {
  declare readonly _socket: Duplex;
  /** The parser of `ws`, which emits each frame before `write` returns. */
  declare readonly _receiver: Writable;
  onAct: ActSocket["onAct"] = null;
  playerId: ActSocket["playerId"] = null;
  readonly #frames = new TokenBucket(FRAME_RATE);
  #refusalsInARow = 0;
  #heardSincePing = false;
  #largestSentBytes = 0;

  override setSocket(socket: Duplex, head: Buffer, options: object): void {
    super.setSocket(socket, head, options);
    socket.removeAllListeners("data").on("data", (chunk: Buffer) => this.#onData(chunk));
    // Or `ws` would read the whole backlog at once. Nothing of it has been acknowledged.
    socket.prependListener("close", () => socket.removeAllListeners("data").read(socket.readableLength));
  }

  get #share(): Share {
    return this.playerId === null ? longWork : accountShares.of(this.playerId);
  }

  #onData(chunk: Buffer): void {
    if (!this._receiver.writable) return;
    const share = this.#share;
    const answerMs = this.#largestSentBytes * ANSWER_MS_PER_BYTE;
    if (this.isPaused) {
      // A step of `#readInSteps`, whose time is charged by its turn.
      this._receiver.write(chunk);
      share.charge(answerMs);
    } else if (chunk.length <= STEP_BYTES && share.isFree) {
      const started = performance.now();
      this._receiver.write(chunk);
      share.charge(performance.now() - started + answerMs);
    } else {
      this.pause();
      this._socket.unshift(chunk);
      void this.#readInSteps();
    }
  }

  async #readInSteps(): Promise<void> {
    const socket = this._socket;
    while (socket.readableLength > 0 && !socket.destroyed) {
      await this.#share.turn();
      socket.read(Math.min(STEP_BYTES, socket.readableLength));
    }
    this.resume();
  }

  override emit(event: string | symbol, first?: unknown, second?: unknown): boolean {
    if (event !== "message" && event !== "ping") return super.emit(event, first, second);
    if (!this.#isWithinRate(performance.now())) return this.#refuse("rate.limited");
    const frame = first as Buffer;
    const isAct = event === "message" && startsAsAct(frame);
    if (!isAct && event === "message" && !isControl(frame)) return this.#refuse("message.malformed");
    this.#refusalsInARow = 0;
    this.#heardSincePing = true;
    if (!isAct) return super.emit(event, first, second);
    this.onAct?.(frame.toString("utf8", ACT_HEADER.length));
    return true;
  }

  /**
   * Copies `data`, which its encoder may then reuse however slow the client is. The copy holds the whole
   * frame, since one write costs half as much as the two that `ws` makes. Nothing is compressed, so nothing is queued there.
   */
  override send(data: Uint8Array, _options?: unknown, sent?: (error?: Error) => void): void {
    if (this.readyState !== WebSocket.OPEN) return super.send(data, sent);
    if (this._socket.writableLength > MAX_UNSENT_BYTES) return this.terminate();
    if (data.length > this.#largestSentBytes) this.#largestSentBytes = data.length;
    this._socket.write(Buffer.concat(Sender.frame(data, BINARY_FRAME)), sent as () => void);
  }

  /** A socket that has spoken since the last round needs no ping, which costs as much as an action. */
  override ping(...frame: Parameters<WebSocket["ping"]>): void {
    if (this.#heardSincePing) this.emit("pong");
    else super.ping(...frame);
    this.#heardSincePing = false;
  }

  #isWithinRate(now: number): boolean {
    return (
      this.#frames.take(now) && (this.playerId === null || accountShares.of(this.playerId).frames.take(now))
    );
  }

  #refuse(code: string): false {
    if (++this.#refusalsInARow <= MAX_REFUSALS_IN_A_ROW) {
      this.send(getMessageBytes.raw(Protocol.ROOM_DATA, REFUSED, { seq: null, code }));
    } else if (this.readyState === this.OPEN) {
      this.close(CLOSE.reconnect, code);
      setTimeout(() => this.terminate(), GOODBYE_MS);
    }
    return false;
  }
}

/** One byte, after which Colyseus's Defold client puts a zero. */
function isControl(frame: Buffer): boolean {
  return CONTROL_CODES.includes(frame[0]!) && (frame.length === 1 || (frame.length === 2 && frame[1] === 0));
}

function startsAsAct(frame: Buffer): boolean {
  // Some versions of the Defold client send bytes under the code of an ordinary message.
  if (frame[0] !== Protocol.ROOM_DATA_BYTES && frame[0] !== Protocol.ROOM_DATA) return false;
  for (let index = 1; index < ACT_HEADER.length; index++)
    if (frame[index] !== ACT_HEADER[index]) return false;
  return true;
}
