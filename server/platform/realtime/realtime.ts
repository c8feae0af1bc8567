import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import { matchMaker } from "@colyseus/core";
import type { Presence, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { MAX_FRAME_BYTES } from "../../../shared/protocol/limits.ts";
import type { Seat } from "../../../shared/protocol/scalars.ts";
import { ApiError } from "../http/api-error.ts";
import type { Backplane } from "./backplane.ts";
import { GuardedSocket } from "./guarded-socket.ts";
import { seatUrl } from "./seat-url.ts";

/** A round may be skipped, and two are under the 60 s after which proxies drop a silent connection. */
const PING_INTERVAL_MS = 25_000;

/** Answers an upgrade that no one else will, if it asks for no seat. */
export function refuseUnlessSeat(request: IncomingMessage, socket: Duplex): void {
  if (seatUrl(request.url!, matchMaker.processId) !== null) return;
  const body = JSON.stringify({
    error: {
      code: "request.not_found",
      message: "A socket's URL is /PROCESS_ID/ROOM_ID?sessionId=SESSION_ID.",
    },
  });
  const head = `HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: ${body.length}`;
  socket.on("error", () => {}).end(`${head}\r\n\r\n${body}`, () => socket.destroy());
}

/**
 * Colyseus, without its HTTP routes: clients cannot create or look for rooms, only take a seat
 * that a route has reserved. Colyseus keeps its rooms in module state, so a process has one of these.
 */
export class Realtime {
  readonly presence: Presence;
  readonly #backplane: Backplane;
  readonly #transport = new WebSocketTransport({
    noServer: true,
    WebSocket: GuardedSocket,
    maxPayload: MAX_FRAME_BYTES,
    pingInterval: PING_INTERVAL_MS,
  });

  private constructor(backplane: Backplane) {
    this.#backplane = backplane;
    this.presence = backplane.presence;
  }

  static async start(backplane: Backplane, publicAddress: string | undefined): Promise<Realtime> {
    await matchMaker.setup(backplane.presence, backplane.driver, publicAddress);
    // As a standalone, it takes no calls from other nodes and leaves judging their health to the database.
    await matchMaker.accept(true);
    return new Realtime(backplane);
  }

  /** Costs no round trip: each connection is pinged every 2 s, and dropped after 2 s without an answer. */
  get redis(): "up" | "down" | "unused" {
    const { redis } = this.#backplane;
    if (redis === null) return "unused";
    return redis.isUp() ? "up" : "down";
  }

  reaches(topic: string): Promise<boolean> {
    return this.#backplane.reaches(topic);
  }

  attach(server: Server): void {
    const filter = (request: IncomingMessage): boolean => {
      const url = seatUrl(request.url!, matchMaker.processId);
      if (url !== null) request.url = url;
      return url !== null;
    };
    this.#transport.attachToServer(server, { filter });
  }

  define(name: string, roomClass: new () => Room): void {
    matchMaker.defineRoomType(name, roomClass);
  }

  /** Creates a room in this process. `options` reaches its `onCreate` by reference. */
  async create<Created extends Room>(name: string, options: object): Promise<Created> {
    if (matchMaker.state !== matchMaker.MatchMakerState.READY) throw new ApiError("server.unavailable");
    const { roomId } = await matchMaker.handleCreateRoom(name, options);
    return matchMaker.getLocalRoomById(roomId) as Created;
  }

  /** Reserves a seat for 15 s. `auth`, which must be JSON, reaches the room's `onJoin`. */
  async seat({ roomId, roomName }: Pick<Room, "roomId" | "roomName">, auth: object): Promise<Seat> {
    const { processId, publicAddress } = matchMaker;
    const room = matchMaker.getLocalRoomById(roomId);
    if (!room) throw new ApiError("server.unavailable");
    const listing = { name: roomName, roomId, processId, publicAddress } as Parameters<
      typeof matchMaker.reserveSeatFor
    >[0];
    try {
      const seat = await matchMaker.reserveSeatFor(listing, {}, auth);
      // Colyseus lets an untaken seat's timer outlive its room, and so a closed server's process.
      (room["_reservedSeatTimeouts"][seat.sessionId] as NodeJS.Timeout | undefined)?.unref();
      return { ...seat, processId };
    } catch {
      throw new ApiError("server.unavailable");
    }
  }

  /** Closes every room, which tells its clients to reconnect. */
  async close(): Promise<void> {
    await matchMaker.gracefullyShutdown();
    // Colyseus leaves the timer of its statistics running.
    matchMaker.stats.reset();
    this.#transport.shutdown();
    this.#backplane.close();
  }
}
