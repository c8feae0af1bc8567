import { ActReader } from "../../../rooms/act-reader.ts";
import { PlayRoom } from "../../../rooms/play-room.ts";
import type { PlayRoomOptions, PlaySeat } from "../../../rooms/play-room.ts";
import { playStateFormat } from "../../../rooms/play-state.ts";
import type { GameKit } from "../../../rooms/referee.ts";
import type { Game } from "../../../shared/contract/game.ts";
import { versionsOf } from "../../../shared/contract/versions.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Seat } from "../../../shared/protocol/scalars.ts";
import { advance, atTime } from "../../../shared/session/session.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { GameCore } from "../core.ts";
import type { Claim, Claimant, Claims } from "./claims.ts";
import type { SessionRow } from "./tables.ts";

interface Hosted {
  readonly room: PlayRoom;
  readonly owner: number;
}

/** Of a node's capacity, so that one address cannot fill it. By default that is still a large school. */
const ADDRESS_SHARE = 0.2;
/** Half of that, so that one player cannot fill their address's share. Even a tiny node allows a few tabs. */
const PLAYER_ROOMS = { share: ADDRESS_SHARE / 2, least: 10 } as const;

/** The play rooms of this node, by session. */
export class Host {
  readonly #core: GameCore;
  readonly #claims: Claims;
  readonly #kits = new Map<Game, GameKit>();
  readonly #hosted = new Map<string, Hosted>();
  /** By address, and by player. */
  readonly #roomCounts = new Map<string, number>();
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(core: GameCore, claims: Claims) {
    this.#core = core;
    this.#claims = claims;
    for (const { game } of core.games.modules) {
      for (const rules of versionsOf(game))
        this.#kits.set(rules, { format: playStateFormat(rules), reader: new ActReader(rules) });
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
    if (
      (this.#roomCounts.get(playerId) ?? 0) >= Math.max(PLAYER_ROOMS.least, maxSessions * PLAYER_ROOMS.share)
    )
      throw new ApiError("rate.limited", "You have too many games open. Close some first.");
    if ((this.#roomCounts.get(address) ?? 0) >= maxSessions * ADDRESS_SHARE)
      throw new ApiError("rate.limited", "Too many games are open from your address. Close some first.");
  }

  #countRoom(address: string, playerId: string, change: 1 | -1): void {
    for (const key of [address, playerId]) {
      const rooms = (this.#roomCounts.get(key) ?? 0) + change;
      if (rooms === 0) this.#roomCounts.delete(key);
      else this.#roomCounts.set(key, rooms);
    }
  }

  /** Runs `work` after any other work on the same session in this process, so that it never has two rooms. */
  inTurn<Value>(id: string, work: () => Promise<Value>): Promise<Value> {
    const done = this.#turns.get(id)?.then(work) ?? work();
    const forget = (): void => void (this.#turns.get(id) === turn && this.#turns.delete(id));
    const turn = done.then(forget, forget);
    this.#turns.set(id, turn);
    return done;
  }

  /** The room that holds the session's current claim, if that is here. */
  roomOf(row: Pick<SessionRow, "id" | "owner">): PlayRoom | undefined {
    const hosted = this.#hosted.get(row.id);
    return hosted?.owner === row.owner ? hosted.room : undefined;
  }

  /** A seat at a stored session, or null if it has ended. Call it in the session's turn. */
  async seatAt(row: SessionRow, claimant: Claimant, address: string): Promise<Seat | null> {
    const { holder } = claimant;
    const here = this.roomOf(row) && (row.holder === holder || (await this.#storeHolder(row, holder)));
    await this.roomOf(row)?.referee.checkClock();
    const room = this.roomOf(row);
    if (!here || !room) {
      // Only practice, of which one player can have any number open: a ranked clock is running.
      if (!MODES[row.mode].takesSeat) this.#assertWithinShare(address, row.player_id);
      return this.seatAtClaim(await this.#claims.ofStored(row, claimant), holder, address);
    }
    room.handTo(holder);
    // Or the last device's final action could be confirmed after the first state, and be taken for the new one's.
    if (row.holder !== holder) await this.#claims.flush();
    return this.#core.realtime.seat(room, { holder } satisfies PlaySeat);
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

  async seatAtClaim(claim: Claim | null, holder: string, address: string): Promise<Seat | null> {
    if (claim === null) return null;
    const { row, session, state } = claim;
    if (state.ending !== null) {
      await session.settle(state).finally(() => session.writer.release());
      return null;
    }
    const { realtime, log } = this.#core;
    const { id, owner } = row;
    const options: PlayRoomOptions = {
      session,
      state,
      holder,
      kit: this.#kits.get(session.game)!,
      onClosed: (error) => {
        this.#hosted.delete(id);
        this.#countRoom(address, row.player_id, -1);
        if (error !== undefined) log.error({ err: error, session: id }, "play room closed by a fault");
      },
    };
    const room = await realtime.create<PlayRoom>(row.game, options).catch((error: unknown) => {
      session.writer.release();
      throw error;
    });
    this.#hosted.set(id, { room, owner });
    this.#countRoom(address, row.player_id, 1);
    room.open();
    return realtime.seat(room, { holder } satisfies PlaySeat);
  }

  /** Settles a session if it has ended, run out of time or lost its rules, with or without a room. */
  settleIfEnded(row: Pick<SessionRow, "id" | "node" | "owner">): Promise<void> {
    return this.inTurn(
      row.id,
      () => this.roomOf(row)?.referee.checkClock() ?? this.#settleClaimed(row, false),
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
