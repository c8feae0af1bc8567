import { WebSocketTransport } from "@colyseus/ws-transport";
import type { WebSocket } from "ws";
import { Share } from "../pacing/fair-share.ts";
import { paced } from "../pacing/pace.ts";

/** Colyseus sets the count to zero at each pong. */
type Pinged = WebSocket & { pingCount: number };

/** Colyseus pings all its sockets in one go, which for 20,000 silent ones would hold up play for a third of a second. */
export class PacedTransport extends WebSocketTransport {
  protected override autoTerminateUnresponsiveClients(everyMs: number, mostUnanswered: number): void {
    const share = new Share();
    const round = async (): Promise<void> => {
      for await (const socket of paced([...this.wss.clients] as Pinged[], share)) {
        if (socket.pingCount++ >= mostUnanswered) socket.terminate();
        else socket.ping();
      }
    };
    this.pingInterval = setInterval(() => void round(), everyMs);
  }
}
