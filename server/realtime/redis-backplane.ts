import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import type { IRoomCache } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { Redis } from "ioredis";
import type { RedisOptions } from "ioredis";
import type { Logger } from "pino";
import { randomId } from "../ids.ts";
import { StartupError } from "../settings.ts";
import type { Backplane } from "./backplane.ts";
import { bestEffort, RedisChannels, RelayedPresence } from "./redis-relay.ts";

/** No command waits for a connection or outlives one, so an outage neither hangs a request nor fills memory. */
const FAIL_FAST: RedisOptions = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  // RedisPresence knows which topics are still wanted.
  autoResubscribe: false,
  commandTimeout: 500,
  socketTimeout: 2000,
  connectTimeout: 2000,
  retryStrategy: () => 250,
};
/** Gives a quiet connection something to time out on. */
const PING_EVERY_MS = 2000;
/** How long a killed node's list of rooms outlives it. */
const LISTING_LIFE_MS = 30_000;
/** Time for a Redis that starts together with the nodes. */
const START_PATIENCE_MS = 5000;
const START_POLL_MS = 20;
const LISTING_KEY = "roomcaches";

/** Lists this node's rooms for operators. Colyseus awaits its driver at every join, so this one never waits. */
class ListingDriver extends RedisDriver {
  readonly #client: Redis;

  constructor(client: Redis) {
    super(client);
    this.#client = client;
    client.on("ready", () => void bestEffort(this.cleanup().then(matchMaker.restoreMissingRoomCaches)));
  }

  keepAlive(): void {
    void bestEffort(this.#client.pexpire(LISTING_KEY, LISTING_LIFE_MS));
  }

  override async persist(room: IRoomCache): Promise<boolean> {
    void bestEffort(super.persist(room));
    this.keepAlive();
    return true;
  }

  /** Only counts of clients change, and Colyseus writes them even after it has removed the room. */
  override async update(): Promise<boolean> {
    return true;
  }

  override async remove(roomId: string): Promise<boolean> {
    void bestEffort(super.remove(roomId));
    return true;
  }

  override cleanup(): Promise<void> {
    return bestEffort(this.clear());
  }
}

/** Every key and channel begins with `prefix`, so that several deployments can share one Redis. */
export async function redisBackplane(url: string, prefix: string, log: Logger): Promise<Backplane> {
  const client = new Redis(url, FAIL_FAST);
  const channels = new RedisChannels(client);
  const listing = client.duplicate({ keyPrefix: `${prefix}rooms:${randomId()}:` });
  const driver = new ListingDriver(listing);
  const connections = [...channels.connections, listing];
  const isUp = (): boolean => connections.every(({ status }) => status === "ready");
  const disconnect = (): void => connections.forEach((connection) => connection.disconnect());

  let cause = "no answer";
  for (const connection of connections) connection.on("error", ({ message }: Error) => (cause = message));
  for (let waited = 0; !isUp(); waited += START_POLL_MS) {
    if (waited > START_PATIENCE_MS) {
      disconnect();
      throw new StartupError(`REDIS_URL: cannot use the Redis at ${new URL(url).host} (${cause}).`);
    }
    await sleep(START_POLL_MS);
  }

  let wasUp = true;
  const watch = setInterval(() => {
    for (const connection of channels.connections) void bestEffort(connection.ping());
    driver.keepAlive();
    if (isUp() === wasUp) return;
    wasUp = !wasUp;
    if (wasUp) log.info("Redis is back");
    else log.warn({ cause }, "Redis is away; games go on, and each node counts its own rate limits");
  }, PING_EVERY_MS);

  return {
    presence: new RelayedPresence(channels, prefix),
    driver,
    redis: { client, prefix, isUp },
    close() {
      clearInterval(watch);
      disconnect();
    },
  };
}
