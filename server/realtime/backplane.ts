import { LocalDriver, LocalPresence } from "@colyseus/core";
import type { MatchMakerDriver, Presence } from "@colyseus/core";
import { setLogger } from "@colyseus/core/Logger";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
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

export async function openBackplane(
  redisUrl: string | undefined,
  { db }: Store,
  log: Logger,
): Promise<Backplane> {
  // Colyseus reports each failed try at Redis, and each bad frame and URL, with which any client could fill the log.
  const debug = (message: unknown): void => log.debug({ colyseus: String(message) });
  setLogger({ trace: debug, debug, info: debug, warn: debug, error: debug });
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
