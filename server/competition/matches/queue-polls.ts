import type { Presence } from "@colyseus/core";
import type { QueueSource, TicketHolder } from "../../../rooms/queue-room.ts";
import type { LongPoll } from "../../platform/http/long-polls.ts";
import { randomId } from "../../platform/ids.ts";

/** The players who wait on this node for one preset without a socket. An open poll stands in for one. */
export class QueuePolls {
  readonly #source: QueueSource;
  readonly #subscribed: Promise<unknown>;
  readonly #waiting = new Map<string, { readonly holder: string; readonly poll: LongPoll }>();

  constructor(presence: Presence, topic: string, source: QueueSource) {
    this.#source = source;
    this.#subscribed = presence.subscribe(topic, (playerIds: readonly string[]) => {
      for (const playerId of playerIds) this.#waiting.get(playerId)?.poll.end();
    });
  }

  /** Keeps a ticket pairable until it changes or the poll ends. It stays so a little longer, until the next poll. */
  async wait(ticket: TicketHolder, poll: LongPoll): Promise<void> {
    const { playerId, holder } = ticket;
    const connection = randomId();
    this.#waiting.get(playerId)?.poll.end();
    this.#waiting.set(playerId, { holder, poll });
    try {
      await this.#subscribed;
      if (await this.#source.arrived(ticket, connection)) await poll.ended;
      if (poll.abandoned) await this.#source.departed(ticket, connection);
    } finally {
      poll.end();
      if (this.#waiting.get(playerId)?.poll === poll) this.#waiting.delete(playerId);
    }
  }

  /** Keeps the tickets alive, and makes up for any lost message. */
  async renew(): Promise<void> {
    const asked = new Map(this.#waiting);
    for (const { playerId, holder } of await this.#source.renew([...asked.keys()])) {
      if (asked.get(playerId)?.holder === holder) asked.delete(playerId);
    }
    for (const { poll } of asked.values()) poll.end();
  }
}
