import type { Client } from "@colyseus/core";
import { CLOSE } from "../shared/protocol/room.ts";
import { QuietRoom, socketOf } from "./colyseus/quiet-room.ts";
import type { LiveSession, SessionRoom } from "./live-session.ts";
import type { Seated } from "./ports.ts";

export interface PlayRoomOptions {
  readonly live: LiveSession;
}

export interface PlaySeat {
  readonly holder: string;
}

/** The sockets of one session's player. It lasts as long as the session is in memory. */
export class PlayRoom extends QuietRoom<object, PlaySeat> implements SessionRoom {
  override autoDispose = false;

  #live!: LiveSession;
  #player: Client | null = null;

  override onCreate({ live }: PlayRoomOptions): void {
    this.#live = live;
    this.serveState(live.codec.format.handshake, (client) =>
      client === this.#player ? live.referee.connect(socketOf(client)) : null,
    );
  }

  override onJoin(client: Client, _options: unknown, seat: PlaySeat & Seated): void {
    const live = this.#live;
    if (!socketOf(client).admit(seat.bearer)) return;
    if (seat.holder !== live.holder) return client.leave(CLOSE.takenOver);
    for (const other of this.clients.slice()) {
      if (other !== client) this.kickClient(other.sessionId, CLOSE.reconnect, "session.reconnected");
    }
    live.connected = true;
    this.#player = client;
    const { referee } = live;
    socketOf(client).playerId = live.playerId;
    socketOf(client).onAct = (json) => referee.act(client, json);
  }

  override onLeave(client: Client): void {
    socketOf(client).onAct = null;
    if (this.clients.length === 0) this.#live.connected = false;
  }

  override onBeforeShutdown(): void {
    this.#live.close(CLOSE.reconnect, "server.unavailable");
  }

  dismissAll(): void {
    for (const client of this.clients.slice()) this.kickClient(client.sessionId, CLOSE.takenOver);
  }

  close(code: number, reason?: string): void {
    this.closeWith(code, reason);
  }
}
