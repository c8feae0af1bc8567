import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import { LocalPresence, matchMaker } from "@colyseus/core";
import type { Presence, Room } from "@colyseus/core";
import type { Logger } from "pino";
import {
  createRoom,
  reserveSeat,
  setLogger,
  startRooms,
  stopRooms,
} from "../../../rooms/colyseus/local-rooms.ts";
import { PacedTransport } from "../../../rooms/colyseus/paced-transport.ts";
import { seatUrl } from "../../../rooms/colyseus/seat-url.ts";
import type { Seated } from "../../../rooms/ports.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import { MAX_FRAME_BYTES } from "../../../shared/protocol/limits.ts";
import type { Seat } from "../../../shared/protocol/scalars.ts";
import { TokenBucket } from "../../../shared/protocol/token-bucket.ts";
import { storedSecret } from "../database/secrets.ts";
import type { Store } from "../database/store.ts";
import { ApiError } from "../http/api-error.ts";
import { LongPolls } from "../http/long-polls.ts";
import { randomId } from "../ids.ts";
import { Share } from "../pacing/fair-share.ts";
import { paced } from "../pacing/pace.ts";
import { GuardedSocket } from "./guarded-socket.ts";
import type { Backplane } from "./redis-backplane.ts";
import { Revocations } from "./revocations.ts";

/** A round may be skipped, and two are under the 60 s after which proxies drop a silent connection. */
const PING_INTERVAL_MS = 25_000;

/** Colyseus's errors include each bad frame and URL, with which any client could fill the log. */
const COLYSEUS_ERROR_RATE = { burst: 20, perSecond: 0.2 };

function logColyseusTo(log: Logger): void {
  const errors = new TokenBucket(COLYSEUS_ERROR_RATE);
  const debug = (message: unknown): void => log.debug({ colyseus: String(message) });
  const error = (message: unknown): void =>
    errors.take(performance.now())
      ? log.warn({ colyseus: String(message) }, "Colyseus reported an error")
      : debug(message);
  // Its warnings are each failed try at Redis, whose outages are logged once elsewhere.
  setLogger({ trace: debug, debug, info: debug, warn: debug, error });
}

export async function openBackplane(
  redisUrl: string | undefined,
  { db }: Store,
  log: Logger,
): Promise<Backplane> {
  logColyseusTo(log);
  if (redisUrl === undefined)
    return {
      presence: new LocalPresence(),
      redis: null,
      reaches: async () => false,
      close() {},
    };
  // Loaded here, so that a single node does not carry a Redis client.
  const { redisBackplane } = await import("./redis-backplane.ts");
  return redisBackplane(redisUrl, `fairdeal:${await storedSecret(db, "deployment", randomId)}:`, log);
}

function unavailable(): never {
  throw new ApiError("server.unavailable");
}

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
  readonly revocations: Revocations;
  /** What clients that have no socket wait with. */
  readonly polls = new LongPolls();
  readonly #backplane: Backplane;
  readonly #pings = new Share();
  readonly #transport: PacedTransport;

  private constructor(backplane: Backplane, revocations: Revocations) {
    this.#backplane = backplane;
    this.presence = backplane.presence;
    this.revocations = revocations;
    this.#transport = new PacedTransport((sockets) => paced(sockets, this.#pings), {
      noServer: true,
      WebSocket: class extends GuardedSocket {
        protected override readonly revocations = revocations;
      },
      maxPayload: MAX_FRAME_BYTES,
      pingInterval: PING_INTERVAL_MS,
    });
  }

  static async start(backplane: Backplane, publicAddress: string | undefined): Promise<Realtime> {
    await startRooms(backplane.presence, publicAddress);
    return new Realtime(backplane, await Revocations.listen(backplane.presence));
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
    return ((await createRoom(name, options)) as Created | null) ?? unavailable();
  }

  /** Reserves a seat for 15 s. `auth`, which must be JSON, reaches the room's `onJoin`. */
  async seat({ roomId }: Pick<Room, "roomId">, player: Player, auth: object): Promise<Seat> {
    const seated: Seated = { ...auth, bearer: this.revocations.bearerOf(player) };
    // Others in the room know its id, so the seat's is the whole credential. Colyseus's own has only 54 bits.
    return (await reserveSeat(roomId, { ...seated, sessionId: randomId() })) ?? unavailable();
  }

  /** Closes every room and poll, which tells its clients to reconnect. */
  async close(): Promise<void> {
    this.polls.close();
    await stopRooms();
    this.#transport.shutdown();
    this.#backplane.close();
  }
}
