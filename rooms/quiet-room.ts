import { Room } from "@colyseus/core";
import type { Client } from "@colyseus/core";
import { CLOSE } from "../shared/protocol/room.ts";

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

  /** Sends every client away with a close code and a reason, and disposes of the room. */
  protected closeWith(code: number, reason?: string): void {
    for (const client of this.clients.slice()) this.kickClient(client.sessionId, code, reason);
    void this.disconnect(code);
  }
}
