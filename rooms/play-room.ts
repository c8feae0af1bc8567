import { ErrorCode, ServerError } from "@colyseus/core";
import type { Client } from "@colyseus/core";
import { CLOSE } from "../shared/protocol/room.ts";
import type { PlayStateFormat } from "./colyseus/play-state.ts";
import { QuietRoom, socketOf } from "./colyseus/quiet-room.ts";
import type { LiveSession, SessionPlace } from "./live-session.ts";
import type { Seated } from "./ports.ts";

export interface PlayRoomOptions {
  readonly format: PlayStateFormat;
}

export interface PlaySeat {
  /** The number of its session's place in the room. */
  readonly place: number;
  readonly holder: string;
}

/** A room weighs more than a session, so sessions share one. Only a few do, since Colyseus scans a room's seats. */
export const PLACES = 32;

/**
 * The sockets of some sessions of one game. It has no state of its own, so they learn nothing of each other. A place
 * is given out once, and the room lasts until the last of its sessions has left memory.
 */
export class PlayRoom extends QuietRoom<object, PlaySeat> {
  override autoDispose = false;

  readonly #places = new Map<number, Place>();
  #placesLeft = PLACES;

  override onCreate({ format }: PlayRoomOptions): void {
    this.serveState(
      format.handshake,
      (client) => this.#placeHeldBy(client)?.live.referee.connect(socketOf(client)) ?? null,
    );
  }

  get hasPlace(): boolean {
    return this.#placesLeft > 0;
  }

  add(live: LiveSession): void {
    const place = new Place(this, --this.#placesLeft, live);
    this.#places.set(place.number, place);
    live.attach(place);
  }

  remove({ number }: Place): void {
    this.#places.delete(number);
    if (this.#places.size > 0) return;
    this.#placesLeft = 0;
    this.closeWith(CLOSE.reconnect);
  }

  override onJoin(client: Client, _options: unknown, seat: PlaySeat & Seated): void {
    const place = this.#places.get(seat.place);
    if (place === undefined) throw new ServerError(ErrorCode.MATCHMAKE_EXPIRED, "seat reservation expired.");
    const { live } = place;
    if (!socketOf(client).admit(seat.bearer)) return;
    if (seat.holder !== live.holder) return client.leave(CLOSE.takenOver);
    place.dismiss(CLOSE.reconnect, "session.reconnected");
    place.player = client;
    live.connected = true;
    const { referee } = live;
    socketOf(client).playerId = live.playerId;
    socketOf(client).onAct = (json) => referee.act(client, json);
  }

  override onLeave(client: Client): void {
    socketOf(client).onAct = null;
    const place = this.#placeHeldBy(client);
    if (place === undefined) return;
    place.player = null;
    place.live.connected = false;
  }

  override onBeforeShutdown(): void {
    for (const { live } of this.#places.values()) live.close(CLOSE.reconnect, "server.unavailable");
  }

  #placeHeldBy(client: Client): Place | undefined {
    const place = this.#places.get((client.auth as PlaySeat).place);
    return place?.player === client ? place : undefined;
  }
}

/** One session's part of a room. */
class Place implements SessionPlace {
  readonly #room: PlayRoom;
  readonly number: number;
  readonly live: LiveSession;
  player: Client | null = null;

  constructor(room: PlayRoom, number: number, live: LiveSession) {
    this.#room = room;
    this.number = number;
    this.live = live;
  }

  get roomId(): string {
    return this.#room.roomId;
  }

  dismiss(code: number, reason?: string): void {
    if (this.player !== null) this.#room.kickClient(this.player.sessionId, code, reason);
  }

  close(code: number, reason?: string): void {
    this.dismiss(code, reason);
    this.#room.remove(this);
  }
}
