import type { Duplex, Writable } from "node:stream";
import { Sender, WebSocket } from "ws";

const BINARY_FRAME = { fin: true, opcode: 2, mask: false, rsv1: false, readOnly: true };

declare module "ws" {
  /** Exported by `ws`, but missing from its types. */
  export const Sender: { frame(data: Uint8Array, options: typeof BINARY_FRAME): Uint8Array[] };

  interface WebSocket {
    setSocket(socket: Duplex, head: Buffer, options: object): void;
  }
}

/** A socket of `ws` whose subclass decides when the bytes that arrive are parsed. */
export abstract class RawSocket extends WebSocket {
  declare private readonly _socket: Duplex;
  declare private readonly _receiver: Writable & { _fragments: Buffer[] };

  override setSocket(socket: Duplex, head: Buffer, options: object): void {
    super.setSocket(socket, head, options);
    socket.removeAllListeners("data").on("data", (chunk: Buffer) => {
      if (this._receiver.writable) this.onBytes(chunk);
    });
    // Or `ws` would read the whole backlog at once. Nothing of it has been acknowledged.
    socket.prependListener("close", () => socket.removeAllListeners("data").read(socket.readableLength));
  }

  protected abstract onBytes(chunk: Buffer): void;

  protected get connection(): Duplex {
    return this._socket;
  }

  /** Emits each frame that the bytes complete, before it returns. */
  protected parse(chunk: Buffer): void {
    const receiver = this._receiver;
    // This list has grown old since the last message, and would take the next into the old heap with it.
    if (receiver._fragments.length === 0) receiver._fragments = [];
    receiver.write(chunk);
  }

  /**
   * Copies `data`, which its encoder may then reuse however slow the client is. The copy holds the whole frame, since
   * one write costs half as much as the two that `ws` makes. Nothing is compressed, so nothing is queued there.
   */
  protected writeFrame(data: Uint8Array, sent?: (error?: Error) => void): void {
    this._socket.write(Buffer.concat(Sender.frame(data, BINARY_FRAME)), sent as () => void);
  }
}
