import { randomUUID } from "node:crypto";
import { LocalPresence } from "@colyseus/core";
import { RedisPresence } from "@colyseus/redis-presence";
import type { Redis } from "ioredis";

type Listener = Parameters<LocalPresence["subscribe"]>[1];
type Envelope = readonly [origin: string, data: unknown];

/** Colyseus gives each room a topic for calls from other nodes, which Fairdeal never makes. */
const ROOM_CALLS = "$";

/** For a command whose failure is made up for: by a reconnection, or by reading the database. */
export function bestEffort(command: Promise<unknown>): Promise<void> {
  return command.then(
    () => {},
    () => {},
  );
}

/** Colyseus's Redis presence, which subscribes again after a reconnection, with access to its two sockets. */
export class RedisChannels extends RedisPresence {
  get publisher(): Redis {
    return this.pub as Redis;
  }

  get subscriber(): Redis {
    return this.sub as Redis;
  }
}

/**
 * Delivers a message to this node's rooms at once, and to other nodes' through Redis. It never rejects,
 * and without Redis it loses only messages between nodes, which the rooms are built to survive.
 * Its fields are not `#private`, because Colyseus hands each room an object derived from this one.
 */
export class RelayedPresence extends LocalPresence {
  private readonly redis: RedisChannels;
  private readonly prefix: string;
  private readonly origin = randomUUID();

  constructor(redis: RedisChannels, prefix: string) {
    super();
    this.redis = redis;
    this.prefix = prefix;
  }

  override async subscribe(topic: string, listener: Listener): Promise<Awaited<this>> {
    const first = this.subscriptions.listenerCount(topic) === 0;
    const subscribed = super.subscribe(topic, listener);
    if (first && !topic.startsWith(ROOM_CALLS)) {
      const relay = ([origin, data]: Envelope): void => {
        if (origin !== this.origin) this.subscriptions.emit(topic, data);
      };
      await bestEffort(this.redis.subscribe(this.prefix + topic, relay));
    }
    return subscribed;
  }

  override unsubscribe(topic: string, listener?: Listener): this {
    super.unsubscribe(topic, listener);
    if (this.subscriptions.listenerCount(topic) === 0 && !topic.startsWith(ROOM_CALLS))
      void bestEffort(this.redis.unsubscribe(this.prefix + topic));
    return this;
  }

  override publish(topic: string, data: unknown): this {
    void bestEffort(this.redis.publish(this.prefix + topic, [this.origin, data] satisfies Envelope));
    return super.publish(topic, data);
  }

  /** Counts the receivers of a message, since hosted Redises and ACLs often forbid PUBSUB. */
  async reaches(topic: string): Promise<boolean> {
    const message = JSON.stringify([this.origin, null] satisfies Envelope);
    return (await this.redis.publisher.publish(this.prefix + topic, message).catch(() => 0)) > 0;
  }
}
