import { Room } from "@colyseus/core";
import type { Client } from "@colyseus/core";
import { CLOSE } from "../../shared/protocol/room.ts";
import type { ActSocket } from "../ports.ts";

/** The state for a connection that is being closed. */
const NOTHING = new Uint8Array();
/** The longest delay that a timer takes: 24 days. Colyseus answers `patchRate = null` with a 60 Hz timer. */
const NEVER_MS = 2 ** 31 - 1;

/** A room that never ticks: it sends a patch when something has changed. */
export class QuietRoom<State extends object, Auth> extends Room<{
  state: State;
  client: Client<{ auth: Auth }>;
}> {
  override patchRate = NEVER_MS;

  override onBeforeShutdown(): void {
    this.closeWith(CLOSE.reconnect, "server.unavailable");
  }

  /** For a room that encodes its state and sends its patches itself. `wholeFor` gives a client's first frame. */
  protected serveState(handshake: Uint8Array, wholeFor: (client: Client) => Uint8Array | null): void {
    // Colyseus asks for the whole state only if a room has one.
    this.state = {} as State;
    this.setSerializer({
      id: "schema",
      handshake: () => handshake,
      getFullState: (client) => wholeFor(client!) ?? NOTHING,
      reset() {},
      applyPatches: () => false,
    });
  }

  /** Sends every client away with a close code and a reason, and disposes of the room. */
  protected closeWith(code: number, reason?: string): void {
    for (const client of this.clients.slice()) this.kickClient(client.sessionId, code, reason);
    void this.disconnect(code);
  }
}

/** The transport was given the server's own class of socket. */
export function socketOf(client: Client): ActSocket {
  return client.ref as unknown as ActSocket;
}
