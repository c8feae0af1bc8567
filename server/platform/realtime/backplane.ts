import { LocalDriver, LocalPresence } from "@colyseus/core";
import type { MatchMakerDriver, Presence } from "@colyseus/core";
import { setLogger } from "@colyseus/core/Logger";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { TokenBucket } from "../../../shared/protocol/token-bucket.ts";
import { storedSecret } from "../database/secrets.ts";
import type { Store } from "../database/store.ts";
import { randomId } from "../ids.ts";

export interface SharedRedis {
  readonly client: Redis;
  /** What every key of this deployment begins with. */
  readonly prefix: string;
  isUp(): boolean;
}

/** How the rooms of all nodes reach each other. */
export interface Backplane {
  readonly presence: Presence;
  readonly driver: MatchMakerDriver;
  readonly redis: SharedRedis | null;
  /** Whether another node listens to a topic, which is sent an empty message to find out. */
  reaches(topic: string): Promise<boolean>;
  close(): void;
}

/** Rooms are reached by reference and never searched for, and LocalDriver scans its list to remove one. */
class UnlistedDriver extends LocalDriver {
  override async insert(): Promise<boolean> {
    return true;
  }
}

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
      driver: new UnlistedDriver(),
      redis: null,
      reaches: async () => false,
      close() {},
    };
  // Loaded here, so that a single node does not carry a Redis client.
  const { redisBackplane } = await import("./redis-backplane.ts");
  return redisBackplane(redisUrl, `fairdeal:${await storedSecret(db, "deployment", randomId)}:`, log);
}
