import { ActReader } from "../../../rooms/act-reader.ts";
import { playStateFormat } from "../../../rooms/colyseus/play-state.ts";
import type { PlayStateFormat } from "../../../rooms/colyseus/play-state.ts";
import { LiveSession } from "../../../rooms/live-session.ts";
import { PlayRoom } from "../../../rooms/play-room.ts";
import type { PlayRoomOptions, PlaySeat } from "../../../rooms/play-room.ts";
import type { GameCodec } from "../../../rooms/referee.ts";
import type { Game } from "../../../shared/contract/game.ts";
import { versionsOf } from "../../../shared/contract/versions.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import { progressTopic } from "../../../shared/protocol/room.ts";
import type { Seat } from "../../../shared/protocol/scalars.ts";
import { advance, atTime } from "../../../shared/session/session.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { FleetingMap } from "../../platform/pacing/fleeting-map.ts";
import type { GameCore } from "../core.ts";
import type { Claim, Claimant, Claims } from "./claims.ts";
import type { SessionRow } from "./tables.ts";

interface Hosted {
  readonly live: LiveSession;
  readonly owner: number;
}

/** Of a node's capacity, so that one address cannot fill it. By default that is still a large school. */
const ADDRESS_SHARE = 0.2;
/** Half of that, so that one player cannot fill their address's share. Even a tiny node allows a few tabs. */
const PLAYER_SESSIONS = { share: ADDRESS_SHARE / 2, least: 10, most: 1000 } as const;

/** The sessions in this node's memory. */
export class Host {
  readonly #core: GameCore;
  readonly #claims: Claims;
  readonly #codecs = new Map<Game, GameCodec>();
  readonly #newestRooms = new Map<PlayStateFormat, PlayRoom>();
  readonly #hosted = new Map<string, Hosted>();
  /** By address, and by player. */
  readonly #counts = new Map<string, number>();
  readonly #turns = new FleetingMap<Promise<unknown>>();

  constructor(core: GameCore, claims: Claims) {
    this.#core = core;
    this.#claims = claims;
    for (const { game } of core.games.modules) {
      for (const rules of versionsOf(game))
        this.#codecs.set(rules, { format: playStateFormat(rules), reader: new ActReader(rules) });
      core.realtime.define(game.name, PlayRoom);
    }
  }

  /** How many sessions are in memory. */
  get size(): number {
    return this.#hosted.size;
  }

  assertRoomForOneMore(address: string, playerId: string): void {
    if (this.#hosted.size + this.#turns.size > this.#core.settings.maxSessions)
      throw new ApiError("server.full");
    this.#assertWithinShare(address, playerId);
  }

  #assertWithinShare(address: string, playerId: string): void {
    const { addressLimits, maxSessions } = this.#core.settings;
    if (!addressLimits) return;
    const { share, least, most } = PLAYER_SESSIONS;
    if ((this.#counts.get(playerId) ?? 0) >= Math.min(most, Math.max(least, maxSessions * share)))
      throw new ApiError("rate.limited", "You have too many games open. Close some first.");
    if ((this.#counts.get(address) ?? 0) >= maxSessions * ADDRESS_SHARE)
      throw new ApiError("rate.limited", "Too many games are open from your address. Close some first.");
  }

  #count(address: string, playerId: string, change: 1 | -1): void {
    for (const key of [address, playerId]) {
      const count = (this.#counts.get(key) ?? 0) + change;
      if (count === 0) this.#counts.delete(key);
      else this.#counts.set(key, count);
    }
  }

  /** Runs `work` after any other work on the same session in this process, so that it is never in memory twice. */
  inTurn<Value>(id: string, work: () => Promise<Value>): Promise<Value> {
    const done = this.#turns.get(id)?.then(work) ?? work();
    const forget = (): void => void (this.#turns.get(id) === turn && this.#turns.delete(id));
    const turn = done.then(forget, forget);
    this.#turns.set(id, turn);
    return done;
  }

  /** Under whichever claim this node last knew of. */
  find(id: string): Hosted | undefined {
    return this.#hosted.get(id);
  }

  /** The session under its current claim, if that is here. */
  liveOf(row: Pick<SessionRow, "id" | "owner">): LiveSession | undefined {
    const hosted = this.#hosted.get(row.id);
    return hosted?.owner === row.owner ? hosted.live : undefined;
  }

  /** Brings a stored session into memory for a holder. Null if it has ended. Call it in the session's turn. */
  async hold(row: SessionRow, claimant: Claimant, address: string): Promise<LiveSession | null> {
    const { holder } = claimant;
    const here = this.liveOf(row) && (row.holder === holder || (await this.#storeHolder(row, holder)));
    await this.liveOf(row)?.referee.checkClock();
    const live = this.liveOf(row);
    if (!here || !live) {
      // Only practice, of which one player can have any number open: a ranked clock is running.
      if (!MODES[row.mode].takesSeat) this.#assertWithinShare(address, row.player_id);
      return this.holdClaim(await this.#claims.ofStored(row, claimant), holder, address);
    }
    live.handTo(holder);
    // Or the last device's final action could be confirmed after the first state, and be taken for the new one's.
    if (row.holder !== holder) await live.referee.flush();
    return live;
  }

  /** A seat for a session's holder. It gets its place in a room for the first one. Call it in the session's turn. */
  async seatAt(live: LiveSession, game: string, player: Player): Promise<Seat> {
    const { realtime } = this.#core;
    const { format } = live.codec;
    if (live.place === null) {
      if (!this.#newestRooms.get(format)?.hasPlace)
        this.#newestRooms.set(format, await realtime.create(game, { format } satisfies PlayRoomOptions));
      this.#newestRooms.get(format)!.add(live);
    }
    if (live.closed) throw new ApiError("server.unavailable");
    const place = live.place!;
    return realtime.seat(place, player, { place: place.number, holder: live.holder } satisfies PlaySeat);
  }

  /** False if another node has claimed the session since `row` was read. */
  async #storeHolder({ id, owner }: SessionRow, holder: string): Promise<boolean> {
    const { numUpdatedRows } = await this.#core.store.db
      .updateTable("sessions")
      .set({ holder })
      .where("id", "=", id)
      .where("owner", "=", owner)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  async holdClaim(claim: Claim | null, holder: string, address: string): Promise<LiveSession | null> {
    if (claim === null) return null;
    const { row, session, state } = claim;
    if (state.ending !== null) {
      await session.settle(state).finally(() => session.writer.release());
      return null;
    }
    const { realtime, log } = this.#core;
    const { id, owner } = row;
    const live = new LiveSession({
      session,
      state,
      holder,
      codec: this.#codecs.get(session.game)!,
      report: (progress) => realtime.presence.publish(progressTopic(session.matchId!), progress),
      onClosed: (error) => {
        this.#hosted.delete(id);
        this.#count(address, row.player_id, -1);
        if (error !== undefined) log.error({ err: error, session: id }, "session closed by a fault");
      },
    });
    this.#hosted.set(id, { live, owner });
    this.#count(address, row.player_id, 1);
    live.referee.start();
    return live;
  }

  /** Settles a session if it has ended, run out of time or lost its rules, in memory or not. */
  settleIfEnded(row: Pick<SessionRow, "id" | "node" | "owner">): Promise<void> {
    return this.inTurn(
      row.id,
      () => this.liveOf(row)?.referee.checkClock() ?? this.#settleClaimed(row, false),
    );
  }

  /** Ends a session for its player, wherever it is being played. */
  resign(row: Pick<SessionRow, "id" | "node">): Promise<void> {
    return this.inTurn(row.id, () => this.#settleClaimed(row, true));
  }

  async #settleClaimed(row: Pick<SessionRow, "id" | "node">, resign: boolean): Promise<void> {
    const claim = await this.#claims.ofStored(row, null);
    if (claim === null) return;
    const { session } = claim;
    try {
      const entry = { action: { type: "resign" }, at: session.elapsed() };
      let state = atTime(session.terms, claim.state, entry.at);
      const step = advance(session.game, session.terms, state, state.seq + 1, entry);
      if (resign && step.ok) {
        session.log.push(entry);
        state = step.state;
      }
      if (state.ending !== null) await session.settle(state);
    } finally {
      session.writer.release();
    }
  }
}
