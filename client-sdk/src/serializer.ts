import { Decoder } from "@colyseus/schema";
import type { Iterator, Schema, TypeContext } from "@colyseus/schema";
import { SchemaSerializer } from "@colyseus/sdk";

const known = new Map<string, { State: new () => Schema; context: TypeContext }>();

/**
 * Colyseus makes new classes from every room's handshake, which in a process with many sessions is
 * much of their memory and keeps decoding on V8's slow path. Here, equal handshakes share classes.
 */
export class SharingSerializer extends SchemaSerializer<Schema> {
  override handshake(bytes: Uint8Array, cursor: Iterator): void {
    const key = bytes.subarray(cursor.offset).join();
    const types = known.get(key);
    if (types === undefined) {
      super.handshake(bytes, cursor);
      known.set(key, { State: this.state.constructor as new () => Schema, context: this.decoder.context });
    } else {
      this.state = new types.State();
      this.decoder = new Decoder(this.state, types.context);
    }
  }
}
