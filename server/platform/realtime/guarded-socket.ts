import { actIn, isControl, refusalFrame } from "../../../rooms/colyseus/frames.ts";
import { RawSocket } from "../../../rooms/colyseus/raw-socket.ts";
import type { ActSocket, Bearer } from "../../../rooms/ports.ts";
import { FRAME_RATE } from "../../../shared/protocol/limits.ts";
import { CLOSE } from "../../../shared/protocol/room.ts";
import { TokenBucket } from "../../../shared/protocol/token-bucket.ts";
import { accountShares } from "../pacing/fair-share.ts";
import type { Share } from "../pacing/fair-share.ts";
import { longWork } from "../pacing/pace.ts";
import type { Revocations } from "./revocations.ts";

/** A client that goes on flooding after this many refusals in a row is sent away. */
const MAX_REFUSALS_IN_A_ROW = 100;
/** Several times the largest state. A client this far behind has stopped reading. */
const MAX_UNSENT_BYTES = 512 * 1024;

/** Time for a client to read why it is being sent away. */
const GOODBYE_MS = 1000;

/** What is read in one step: a few actions. */
const STEP_BYTES = 256;
/** About what encoding and writing a patch takes. That comes after the commit, so it is charged ahead. */
const ANSWER_MS_PER_BYTE = 1e-5;

/**
 * Stands between the network and Colyseus, which decodes any frame that it is given outside any
 * `try`, and whose own rate limit needs a ticking room. It sees only the control frames.
 *
 * The bytes are read within their account's share of the event loop. Past it they wait in the network,
 * so a backlog is slowed and never dropped.
 */
export class GuardedSocket extends RawSocket implements ActSocket {
  onAct: ActSocket["onAct"] = null;
  playerId: ActSocket["playerId"] = null;
  /** Given by the class that `Realtime` derives, since `ws` makes the sockets. */
  protected readonly revocations!: Revocations;
  readonly #frames = new TokenBucket(FRAME_RATE);
  #refusalsInARow = 0;
  #heardSincePing = false;
  #largestSentBytes = 0;

  get #share(): Share {
    return this.playerId === null ? longWork : accountShares.of(this.playerId);
  }

  admit(bearer: Bearer): boolean {
    const onRevoked = (): void => {
      // A client that ignores the goodbye can go on sending.
      this.onAct = null;
      this.#sendAway("auth.revoked");
    };
    if (this.revocations.isRevoked(bearer)) onRevoked();
    if (this.readyState !== this.OPEN) return false;
    this.on("close", this.revocations.watch(bearer, onRevoked));
    return true;
  }

  protected override onBytes(chunk: Buffer): void {
    const share = this.#share;
    const answerMs = this.#largestSentBytes * ANSWER_MS_PER_BYTE;
    if (this.isPaused) {
      // A step of `#readInSteps`, whose time is charged by its turn.
      this.parse(chunk);
      share.charge(answerMs);
    } else if (chunk.length <= STEP_BYTES && share.isFree) {
      const started = performance.now();
      this.parse(chunk);
      share.charge(performance.now() - started + answerMs);
    } else {
      this.pause();
      this.connection.unshift(chunk);
      void this.#readInSteps();
    }
  }

  async #readInSteps(): Promise<void> {
    const socket = this.connection;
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
    const act = event === "message" ? actIn(frame) : null;
    if (act === null && event === "message" && !isControl(frame)) return this.#refuse("message.malformed");
    this.#refusalsInARow = 0;
    this.#heardSincePing = true;
    if (act === null) return super.emit(event, first, second);
    this.onAct?.(act);
    return true;
  }

  override send(data: Uint8Array, _options?: unknown, sent?: (error?: Error) => void): void {
    if (this.readyState !== this.OPEN) return super.send(data, sent);
    if (this.connection.writableLength > MAX_UNSENT_BYTES) return this.terminate();
    if (data.length > this.#largestSentBytes) this.#largestSentBytes = data.length;
    this.writeFrame(data, sent);
  }

  /** A socket that has spoken since the last round needs no ping, which costs as much as an action. */
  override ping(...frame: Parameters<RawSocket["ping"]>): void {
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
    if (++this.#refusalsInARow <= MAX_REFUSALS_IN_A_ROW) this.send(refusalFrame(code));
    else this.#sendAway(code);
    return false;
  }

  #sendAway(code: string): void {
    if (this.readyState !== this.OPEN) return;
    this.close(CLOSE.reconnect, code);
    setTimeout(() => this.terminate(), GOODBYE_MS).unref();
  }
}
