import type { Client } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { CLOSE } from "../shared/protocol/room.ts";
import { QuietRoom, socketOf } from "./colyseus/quiet-room.ts";
import type { Seated } from "./ports.ts";

export interface TicketHolder {
  readonly playerId: string;
  readonly holder: string;
}

/** One preset's stored queue, as its room needs it. */
export interface QueueSource {
  /** Makes the ticket pairable. Gives false if it is no longer waiting. */
  arrived(ticket: TicketHolder, connection: string): Promise<boolean>;
  departed(ticket: TicketHolder, connection: string): Promise<void>;
  /** Vouches for these players' presence, and gives those of their tickets that are still waiting. */
  renew(playerIds: readonly string[]): Promise<TicketHolder[]>;
  size(): Promise<number>;
}

export interface QueueRoomOptions {
  /** Carries the players whose tickets have been paired or removed. */
  readonly topic: string;
  readonly source: QueueSource;
  readonly report: (error: unknown) => void;
  readonly onClosed: () => void;
}

const QueueState = schema({ waiting: t.uint32() }, "QueueState");

/** The players who wait on this node for one preset. A client that is sent away asks what became of its ticket. */
export class QueueRoom extends QuietRoom<InstanceType<typeof QueueState>, TicketHolder> {
  #options!: QueueRoomOptions;
  readonly #waiting = new Map<string, Client>();

  readonly #onChanged = (playerIds: readonly string[]): void => {
    for (const playerId of playerIds) this.#dismiss(this.#waiting.get(playerId));
  };

  override onCreate(options: QueueRoomOptions): void {
    this.#options = options;
    this.state = new QueueState();
  }

  async open(): Promise<void> {
    await this.presence.subscribe(this.#options.topic, this.#onChanged);
    this.state.waiting = (await this.#options.source.size()) + 1;
  }

  /** Keeps the tickets of the players here alive, and makes up for any lost message. */
  async renew(): Promise<void> {
    const { source } = this.#options;
    const asked = new Map(this.#waiting);
    const tickets = await source.renew([...asked.keys()]);
    const holders = new Map(tickets.map(({ playerId, holder }) => [playerId, holder]));
    for (const [playerId, client] of asked) {
      if (holders.get(playerId) !== (client.auth as TicketHolder).holder) this.#dismiss(client);
    }
    this.state.waiting = Math.max(1, await source.size());
    this.broadcastPatch();
  }

  override async onJoin(client: Client, _options: unknown, ticket: TicketHolder & Seated): Promise<void> {
    if (!socketOf(client).admit(ticket.bearer)) return;
    const { source, report } = this.#options;
    this.#dismiss(this.#waiting.get(ticket.playerId));
    this.#waiting.set(ticket.playerId, client);
    if (!(await source.arrived(ticket, client.sessionId).catch(report))) this.#dismiss(client);
  }

  override async onLeave(client: Client): Promise<void> {
    const ticket = client.auth as TicketHolder;
    if (this.#waiting.get(ticket.playerId) === client) this.#waiting.delete(ticket.playerId);
    await this.#options.source.departed(ticket, client.sessionId).catch(this.#options.report);
  }

  #dismiss(client: Client | undefined): void {
    client?.leave(CLOSE.reconnect, "queue.changed");
  }

  override onDispose(): void {
    this.#options.onClosed();
    this.presence.unsubscribe(this.#options.topic, this.#onChanged);
  }
}
