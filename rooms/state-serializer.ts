import { ClientState, Protocol } from "@colyseus/core";
import type { Client, Serializer } from "@colyseus/core";
import { Encoder, Reflection } from "@colyseus/schema";
import type { Schema } from "@colyseus/schema";

/** Far above the largest state. Encoding is synchronous, so every room can use the same one. */
const scratch = Buffer.allocUnsafeSlow(1024 * 1024);
const handshakes = new WeakMap<object, Uint8Array>();

/**
 * Colyseus's Schema wire format, without three costs of its own serializer: 32 KB of buffers per
 * room, a handshake encoded per room, and frames that a later patch overwrites while a slow socket
 * still holds them.
 */
export class StateSerializer<State extends Schema> implements Serializer<State> {
  readonly id = "schema";
  #encoder!: Encoder<State>;

  reset(state: State): void {
    this.#encoder = new Encoder(state);
    this.#encoder.sharedBuffer = scratch;
  }

  handshake(): Uint8Array {
    const type = this.#encoder.state.constructor;
    const handshake = handshakes.get(type) ?? Reflection.encode(this.#encoder);
    handshakes.set(type, handshake);
    return handshake;
  }

  getFullState(): Uint8Array {
    scratch[0] = Protocol.ROOM_STATE;
    return copyOf(this.#encoder.encodeAll({ offset: 1 }));
  }

  applyPatches(clients: Client[]): boolean {
    if (!this.#encoder.hasChanges) return false;
    scratch[0] = Protocol.ROOM_STATE_PATCH;
    const patch = copyOf(this.#encoder.encode({ offset: 1 }));
    this.#encoder.discardChanges();
    for (const client of clients) if (client.state === ClientState.JOINED) client.raw(patch);
    return true;
  }
}

function copyOf(bytes: Uint8Array): Buffer {
  const copy = Buffer.allocUnsafe(bytes.length);
  copy.set(bytes);
  return copy;
}
