import { WebSocketTransport } from "@colyseus/ws-transport";
import type { TransportOptions } from "@colyseus/ws-transport";
import type { WebSocket } from "ws";

/** Colyseus sets the count to zero at each pong. */
type Pinged = WebSocket & { pingCount: number };
/** Gives items one by one, letting other work in between. */
type Pacing = <Item>(items: Iterable<Item>) => AsyncIterable<Item>;

/** Colyseus pings all its sockets in one go, which for 20,000 silent ones would hold up play for a third of a second. */
export class PacedTransport extends WebSocketTransport {
  readonly #paced: Pacing;

  constructor(paced: Pacing, options: TransportOptions) {
    super(options);
    this.#paced = paced;
  }

  protected override autoTerminateUnresponsiveClients(everyMs: number, mostUnanswered: number): void {
    const round = async (): Promise<void> => {
      for await (const socket of this.#paced([...this.wss.clients] as Pinged[])) {
        if (socket.pingCount++ >= mostUnanswered) socket.terminate();
        else socket.ping();
      }
    };
    this.pingInterval = setInterval(() => void round(), everyMs);
  }
}
