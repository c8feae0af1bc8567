import type { Response } from "express";
import { sql } from "kysely";
import { QueueRoom } from "../../../rooms/queue-room.ts";
import type { QueueRoomOptions, QueueSource, TicketHolder } from "../../../rooms/queue-room.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import type { QueuePoll, QueuePollRequest, QueueRequest, Ticket } from "../../../shared/protocol/matches.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { inBatches, pace, urgentWork } from "../../platform/pacing/pace.ts";
import type { Variant } from "../../play/catalogue/catalogue.ts";
import type { GameCore } from "../../play/core.ts";
import type { Node } from "../../play/nodes/node.ts";
import { modeHas } from "../../play/sessions/mode-conditions.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import type { Ratings } from "../ratings/ratings.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { LocalRooms } from "./local-rooms.ts";
import { pairingPass, queueTopic } from "./pairing-pass.ts";
import { QueuePolls } from "./queue-polls.ts";
import type { TicketRow } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly node: Node;
  readonly sessions: Sessions;
  readonly ratings: Ratings;
}

/** How long a ticket stays pairable after its node last vouched for it: several renewals. */
const PRESENT_FOR_MS = 6000;
/** How long an absent player keeps their place. As long as the SDK tries to reconnect. */
const PLACE_KEPT_MS = 300_000;

const IN_ANOTHER_GAME = sql<boolean>`exists (
  select 1 from sessions
  where sessions.player_id = queue_tickets.player_id and finished_at is null and ${modeHas("takesSeat")})`;

/** The queues for live duels: stored tickets, which can be paired while their players have a socket or a poll. */
export class Queue {
  readonly #core: GameCore;
  readonly #services: Needs;
  readonly #lifecycle: Lifecycle;
  readonly #local: LocalRooms<QueueRoom, QueueRoomOptions>;
  /** By topic. */
  readonly #polls = new Map<string, QueuePolls>();
  #latestPass: Promise<void> = Promise.resolve();
  #passWaits = false;
  #closed = false;

  constructor(services: Needs, lifecycle: Lifecycle) {
    this.#core = services.core;
    this.#services = services;
    this.#lifecycle = lifecycle;
    this.#local = new LocalRooms(services.core, "_queue", QueueRoom);
  }

  async join(player: Player, request: QueueRequest): Promise<Ticket> {
    const ticket = await this.#ticketFor(player.id, request);
    const topic = queueTopic(ticket);
    const auth: TicketHolder = { playerId: player.id, holder: request.holder };
    const seat = ticket.match_id
      ? null
      : await this.#local.seat(topic, { topic, source: this.#sourceOf(ticket) }, player, auth);
    return { joinedAt: ticket.joined_at, matchId: ticket.match_id, seat, now: this.#core.clock.now() };
  }

  /** As `join`, for a client that waits without a socket. */
  async poll(playerId: string, request: QueuePollRequest, response: Response): Promise<QueuePoll> {
    const { realtime, clock } = this.#core;
    let ticket = await this.#ticketFor(playerId, request);
    const source = this.#sourceOf(ticket);
    if (ticket.match_id === null) {
      const topic = queueTopic(ticket);
      const polls = this.#polls.get(topic) ?? new QueuePolls(realtime.presence, topic, source);
      this.#polls.set(topic, polls);
      const poll = realtime.polls.hold(response);
      if (!request.wait) poll.end();
      await polls.wait({ playerId, holder: request.holder }, poll);
      ticket = await this.#ticketFor(playerId, { ...request, takeOver: false });
    }
    const waiting = Math.max(1, await source.size());
    return { joinedAt: ticket.joined_at, matchId: ticket.match_id, waiting, now: clock.now() };
  }

  async #ticketFor(playerId: string, { game, preset, holder, takeOver }: QueueRequest): Promise<TicketRow> {
    let ticket = await this.#find(playerId);
    // It is theirs even if its preset has been changed or retired since, for it may have been paired.
    if (ticket?.holder === holder && !takeOver) return ticket;
    const variant = this.#core.games.rankedVariant(game, preset);
    if (ticket?.holder !== holder || ticket.game !== game || ticket.preset !== variant.preset) {
      if (ticket && !takeOver) throw new ApiError("queue.taken_over");
      await this.#services.sessions.assertMayCompete(playerId, "duel");
      if (!takeOver) throw new ApiError("queue.left");
      if (ticket) await this.leave(playerId, ticket.holder);
      ticket = await this.#issue(playerId, holder, variant);
    }
    return ticket;
  }

  /** Gives whether there was such a ticket. A duel that it had been paired into is cancelled. */
  async leave(playerId: string, holder?: string): Promise<boolean> {
    const ticket = await this.#core.store.db
      .deleteFrom("queue_tickets")
      .where("player_id", "=", playerId)
      .$if(holder !== undefined, (query) => query.where("holder", "=", holder!))
      .returningAll()
      .executeTakeFirst();
    if (ticket === undefined) return false;
    if (ticket.match_id === null) this.#announce(ticket);
    else await this.#lifecycle.change(ticket.match_id, (match) => this.#lifecycle.walkOut(match, playerId));
    return true;
  }

  /** Vouches for the players whose sockets or polls are on this node. */
  async renew(): Promise<void> {
    for (const room of this.#local.rooms.values()) await room.renew();
    for (const polls of this.#polls.values()) await polls.renew();
  }

  /** Drops the tickets of those who are gone, have begun another game or wait for a retired edition, and pairs the rest. */
  async sweep(): Promise<void> {
    const { store, clock, games } = this.#core;
    if (!(await store.db.selectFrom("queue_tickets").select("holder").limit(1).executeTakeFirst())) return;
    const retired = games.retiredEditions.map(({ game, preset }) => `${game.name}/${preset}`);
    const dropped = await store.db
      .deleteFrom("queue_tickets")
      .where("match_id", "is", null)
      .where((eb) =>
        eb.or([
          eb("present_until", "<", clock.now() - PLACE_KEPT_MS),
          IN_ANOTHER_GAME,
          ...(retired.length > 0 ? [eb(sql`game || '/' || preset`, "in", retired)] : []),
        ]),
      )
      .returningAll()
      .execute();
    for (const ticket of dropped) this.#announce(ticket);
    await this.#pair();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#latestPass, this.#local.close()]);
  }

  /** One pass at a time, and one more for all who join meanwhile. */
  #pair(): Promise<void> {
    if (this.#passWaits || this.#closed) return this.#latestPass;
    this.#passWaits = true;
    this.#latestPass = this.#latestPass
      .then(() => pace(urgentWork))
      .then(() => {
        this.#passWaits = false;
        return pairingPass(this.#core, this.#lifecycle);
      })
      .catch((error: unknown) => this.#core.log.error({ err: error }, "could not pair"));
    return this.#latestPass;
  }

  #announce(ticket: TicketRow): void {
    this.#core.realtime.presence.publish(queueTopic(ticket), [ticket.player_id]);
  }

  #find(playerId: string): Promise<TicketRow | undefined> {
    return this.#core.store.db
      .selectFrom("queue_tickets")
      .selectAll()
      .where("player_id", "=", playerId)
      .executeTakeFirst();
  }

  async #issue(player_id: string, holder: string, variant: Variant): Promise<TicketRow> {
    const { store, clock } = this.#core;
    const now = clock.now();
    const ticket = await store.db
      .insertInto("queue_tickets")
      .values({
        player_id,
        holder,
        game: variant.game.name,
        preset: variant.preset,
        ...(await this.#services.ratings.current(player_id, variant)),
        last_opponent: await this.#lastOpponentOf(player_id),
        joined_at: now,
        present_until: now,
      })
      .onConflict((conflict) => conflict.doNothing())
      .returningAll()
      .executeTakeFirst();
    // Another request of this player's got there first, and asking again sorts the two out.
    if (ticket === undefined) throw new ApiError("server.unavailable");
    return ticket;
  }

  async #lastOpponentOf(playerId: string): Promise<string | null> {
    const { db } = this.#core.store;
    const latest = db.selectFrom("match_players").select("match_id").where("player_id", "=", playerId);
    const opponent = await db
      .selectFrom("match_players")
      .select("player_id")
      .where("match_id", "=", latest.orderBy("joined_at", "desc").limit(1))
      .where("player_id", "<>", playerId)
      .where("rating", "is not", null)
      .executeTakeFirst();
    return opponent?.player_id ?? null;
  }

  #sourceOf({ game, preset }: TicketRow): QueueSource {
    const { store, clock } = this.#core;
    const waiting = store.db.updateTable("queue_tickets").where("match_id", "is", null);
    const present = (): Pick<TicketRow, "node" | "present_until"> => ({
      node: this.#services.node.journal.node,
      present_until: clock.now() + PRESENT_FOR_MS,
    });
    return {
      arrived: async ({ playerId, holder }, connection) => {
        const { numUpdatedRows } = await waiting
          .set({ connection, ...present() })
          .where("player_id", "=", playerId)
          .where("holder", "=", holder)
          .executeTakeFirstOrThrow();
        void this.#pair();
        return numUpdatedRows > 0;
      },
      departed: ({ playerId }, connection) =>
        this.#local.track(
          waiting
            .set({ connection: null, present_until: clock.now() })
            .where("player_id", "=", playerId)
            .where("connection", "=", connection)
            .execute(),
        ),
      async renew(playerIds) {
        const tickets: TicketHolder[] = [];
        for (const run of inBatches(playerIds)) {
          const renewed = await waiting
            .set(present())
            .where("player_id", "in", run)
            .where("connection", "is not", null)
            .returning(["player_id as playerId", "holder"])
            .execute();
          tickets.push(...renewed);
          await pace(urgentWork);
        }
        return tickets;
      },
      async size() {
        const { size } = await store.db
          .selectFrom("queue_tickets")
          .select((eb) => eb.fn.countAll<number>().as("size"))
          .where("match_id", "is", null)
          .where("game", "=", game)
          .where("preset", "=", preset)
          .where("present_until", ">", clock.now())
          .executeTakeFirstOrThrow();
        return size;
      },
    };
  }
}
