import { setTimeout as sleep } from "node:timers/promises";
import type { Presence } from "@colyseus/core";
import { Redis } from "ioredis";
import type { RedisOptions } from "ioredis";
import type { Logger } from "pino";
import { bestEffort, RedisChannels, RelayedPresence } from "../../../rooms/colyseus/redis-relay.ts";
import { cannotUseRedis } from "../database/remedies.ts";

export interface SharedRedis {
  readonly client: Redis;
  /** What every key of this deployment begins with. */
  readonly prefix: string;
  isUp(): boolean;
}

/** How the rooms of all nodes reach each other. */
export interface Backplane {
  readonly presence: Presence;
  readonly redis: SharedRedis | null;
  /** Whether another node listens to a topic, which is sent an empty message to find out. */
  reaches(topic: string): Promise<boolean>;
  close(): void;
}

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
/** Time for a Redis that starts together with the nodes. */
const START_PATIENCE_MS = 5000;
const START_POLL_MS = 20;

/**
 * Colyseus is given plain options and makes the clients itself. It knows a client of ours only by `instanceof`,
 * which fails when npm has installed two copies of ioredis, and it then dials its default address.
 */
function optionsOf(url: string): RedisOptions {
  return { ...new Redis(url, { ...FAIL_FAST, lazyConnect: true }).options, lazyConnect: false };
}

function isReadOnly(error: unknown): boolean {
  return (error as Error).message.includes("READONLY");
}

/** Throws unless messages can pass between nodes. Keys matter less: without them, each node counts its own limits. */
async function tryOut(channels: RedisChannels, prefix: string, log: Logger): Promise<void> {
  const name = `${prefix}trial`;
  await channels.subscriber.subscribe(name);
  await channels.subscriber.unsubscribe(name);
  await channels.publisher.publish(name, "[]");
  try {
    await channels.publisher.eval("redis.call('set', KEYS[1], 0, 'px', 1)", 1, name);
  } catch (error) {
    if (isReadOnly(error)) throw error;
    log.warn(
      { cause: (error as Error).message },
      "each node counts its own rate limits; let the Redis user run scripts that write the keys fairdeal:*",
    );
  }
}

/** Every key and channel begins with `prefix`, so that several deployments can share one Redis. */
export async function redisBackplane(url: string, prefix: string, log: Logger): Promise<Backplane> {
  const options = optionsOf(url);
  const channels = new RedisChannels(options);
  const connections = [channels.publisher, channels.subscriber];
  const isUp = (): boolean => connections.every(({ status }) => status === "ready");
  const disconnect = (): void => connections.forEach((connection) => connection.disconnect());

  let fault = new Error("no answer");
  for (const connection of connections) connection.on("error", (error: Error) => (fault = error));
  try {
    for (let waited = 0; !isUp(); waited += START_POLL_MS) {
      if (waited > START_PATIENCE_MS) throw fault;
      await sleep(START_POLL_MS);
    }
    await tryOut(channels, prefix, log);
  } catch (error) {
    disconnect();
    throw cannotUseRedis(url, error);
  }

  let wasUp = true;
  const watch = setInterval(() => {
    void bestEffort(channels.subscriber.ping());
    // A write that changes nothing, in place of a ping.
    channels.publisher.pexpire(`${prefix}trial`, 1).catch((error: unknown) => {
      // After a failover the old primary keeps its connections, while its address leads to the new one.
      if (isReadOnly(error)) for (const connection of connections) connection.disconnect(true);
    });
    if (isUp() === wasUp) return;
    wasUp = !wasUp;
    if (wasUp) log.info("Redis is back");
    else
      log.warn(
        { cause: fault.message },
        "Redis is away; games go on, and each node counts its own rate limits",
      );
  }, PING_EVERY_MS);

  const presence = new RelayedPresence(channels, prefix);
  return {
    presence,
    redis: { client: channels.publisher, prefix, isUp },
    reaches: (topic) => presence.reaches(topic),
    close() {
      clearInterval(watch);
      disconnect();
    },
  };
}
