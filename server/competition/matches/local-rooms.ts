import type { Room } from "@colyseus/core";
import type { Player } from "../../../shared/protocol/accounts.ts";
import type { Seat } from "../../../shared/protocol/scalars.ts";
import type { Core } from "../../platform/core.ts";

interface Openable extends Room {
  open(): Promise<void>;
}

/** This node's rooms of one kind, by key. Each is made for its first seat, and goes with its last socket. */
export class LocalRooms<M extends Openable, Options> {
  readonly #core: Core;
  readonly #name: string;
  readonly #opening = new Map<string, Promise<M>>();
  readonly #writes = new Set<Promise<unknown>>();
  readonly rooms = new Map<string, M>();

  constructor(core: Core, name: string, roomClass: new () => M) {
    this.#core = core;
    this.#name = name;
    core.realtime.define(name, roomClass);
  }

  async seat(
    key: string,
    options: Omit<Options, "report" | "onClosed">,
    player: Player,
    auth: object,
  ): Promise<Seat> {
    const opening = this.#opening.get(key) ?? this.#open(key, options);
    this.#opening.set(key, opening);
    return this.#core.realtime.seat(await opening, player, auth);
  }

  /** For what a room writes when a socket closes, which Colyseus does not wait for at shutdown. */
  async track(write: Promise<unknown>): Promise<void> {
    this.#writes.add(write);
    await write.finally(() => this.#writes.delete(write));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#writes);
  }

  async #open(key: string, options: object): Promise<M> {
    const { realtime, log } = this.#core;
    let closed = false;
    const onClosed = (): void => {
      if (closed) return;
      closed = true;
      this.#opening.delete(key);
      this.rooms.delete(key);
    };
    const report = (error: unknown): void =>
      log.error({ err: error, [this.#name]: key }, "room is out of date");
    try {
      const room = await realtime.create<M>(this.#name, { ...options, report, onClosed });
      await room.open();
      if (!closed) this.rooms.set(key, room);
      return room;
    } catch (error) {
      // Colyseus disposes of a room that gets no seat.
      onClosed();
      throw error;
    }
  }
}
