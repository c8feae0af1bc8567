import type { Response } from "express";
import { MatchRoom } from "../../../rooms/match-room.ts";
import type { MatchRoomOptions, MatchSource, MatchViewer } from "../../../rooms/match-room.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import type { MatchInfo, MatchPoll } from "../../../shared/protocol/matches.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Progress } from "../../../shared/protocol/room.ts";
import type { Seat } from "../../../shared/protocol/scalars.ts";
import { scoreOf } from "../../../shared/session/session.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { randomId } from "../../platform/ids.ts";
import { inBatches } from "../../platform/pacing/pace.ts";
import type { GameCore } from "../../play/core.ts";
import type { Node } from "../../play/nodes/node.ts";
import { termsOf } from "../../play/sessions/row.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { describeMatch } from "./describe.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { LocalRooms } from "./local-rooms.ts";
import { MatchWatch } from "./match-watch.ts";
import { findMatch } from "./rows.ts";
import type { MatchRow } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly sessions: Sessions;
  readonly node: Node;
}

/** Per match and node. Every move of every player is sent to each of them. */
const MAX_SPECTATORS = 200;
/** A player is still there for this long after a poll has been answered, until their next one arrives. */
const BETWEEN_POLLS_MS = 2000;

/** Joins the stored matches to their rooms on this node, and to the polls that stand in for sockets. */
export class MatchRooms {
  readonly #core: GameCore;
  readonly #services: Needs;
  readonly #lifecycle: Lifecycle;
  readonly #local: LocalRooms<MatchRoom, MatchRoomOptions>;
  readonly #watches = new Map<string, MatchWatch>();

  constructor(services: Needs, lifecycle: Lifecycle) {
    this.#core = services.core;
    this.#services = services;
    this.#lifecycle = lifecycle;
    this.#local = new LocalRooms(services.core, "_match", MatchRoom);
  }

  async seat(match: MatchInfo, player: Player): Promise<Seat> {
    const { id, version } = match;
    const room = this.#local.rooms.get(id);
    this.#assertRoomFor(player.id, match);
    await room?.catchUp(version);
    const viewer: MatchViewer = { playerId: player.id };
    return this.#local.seat(id, { matchId: id, source: this.#sourceOf(id) }, player, viewer);
  }

  /** The match as `playerId` may see it, once it is no longer what `cursor` names. Polling counts as being there. */
  async poll(
    known: { row: MatchRow; match: MatchInfo },
    playerId: string,
    cursor: string | undefined,
    response: Response,
  ): Promise<MatchPoll> {
    const { store, clock, realtime } = this.#core;
    let { row, match } = known;
    const { id } = row;
    const isLive = (): boolean => row.live === 1 && MODES[row.mode].live;
    this.#assertRoomFor(playerId, match);
    const watch = await this.#watch(row);
    watch.catchUp(row.version);
    const poll = realtime.polls.hold(response);
    const connection = isLive() && isPlayerOf(match, playerId) ? randomId() : null;
    try {
      if (connection !== null) await this.#stayOrArrive(id, playerId, connection);
      if (cursor !== undefined && row.live) await watch.wait(cursor, poll);
    } finally {
      poll.end();
      if (connection !== null)
        setTimeout(
          () => this.#departUnlessBack(id, playerId, connection),
          poll.abandoned ? 0 : BETWEEN_POLLS_MS,
        ).unref();
    }
    if (watch.version > row.version) {
      row = (await findMatch(store.db, id)) ?? row;
      match = await describeMatch(store.db, row, playerId, clock.now());
    }
    return { match, playerId, ...watch.standingAt(row.version), live: isLive(), now: clock.now() };
  }

  #assertRoomFor(playerId: string, match: MatchInfo): void {
    const sockets = this.#local.rooms.get(match.id)?.clients.length ?? 0;
    const following = sockets + (this.#watches.get(match.id)?.waiting ?? 0);
    if (!isPlayerOf(match, playerId) && following >= MAX_SPECTATORS + match.players.length)
      throw new ApiError("match.full", "This match has no room for another spectator.");
  }

  async #watch({ id, mode }: MatchRow): Promise<MatchWatch> {
    // The players of an asynchronous duel learn nothing of each other until it has finished.
    const readProgress = async (): Promise<Progress[]> => (MODES[mode].live ? this.#progressOf(id) : []);
    const watch = this.#watches.get(id) ?? new MatchWatch(this.#core.realtime.presence, id, readProgress);
    this.#watches.set(id, watch);
    await watch.opened.catch((error: unknown) => {
      this.#forget(id, watch);
      throw error;
    });
    return watch;
  }

  #forget(id: string, watch: MatchWatch): void {
    watch.close();
    if (this.#watches.get(id) === watch) this.#watches.delete(id);
  }

  /** A player who is there already changes nothing that others see, or each poll would end all the others. */
  async #stayOrArrive(id: string, playerId: string, connection: string): Promise<void> {
    const { numUpdatedRows } = await this.#core.store.db
      .updateTable("match_players")
      .set({ connection, node: this.#services.node.journal.node })
      .where((eb) => eb.and({ match_id: id, player_id: playerId }))
      .where("connection", "is not", null)
      .where("away_at", "is", null)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) await this.#sourceOf(id).arrived(playerId, connection);
  }

  #departUnlessBack(id: string, playerId: string, connection: string): void {
    const { store, realtime, log } = this.#core;
    if (realtime.polls.closed) return;
    const departing = store.db
      .selectFrom("match_players")
      .select("connection")
      .where((eb) => eb.and({ match_id: id, player_id: playerId, connection }))
      .executeTakeFirst()
      .then((last) => last && this.#sourceOf(id).departed(playerId, connection));
    this.#local
      .track(departing)
      .catch((err: unknown) => log.error({ err, match: id }, "match is out of date"));
  }

  /** Makes up for any message that a room or a poll has missed. */
  async catchUp(): Promise<void> {
    const { rooms } = this.#local;
    for (const [id, watch] of this.#watches) if (watch.isUnused) this.#forget(id, watch);
    for (const ids of inBatches(new Set([...rooms.keys(), ...this.#watches.keys()]))) {
      const rows = await this.#core.store.db
        .selectFrom("matches")
        .select(["id", "version"])
        .where("id", "in", ids)
        .execute();
      for (const { id, version } of rows) {
        this.#watches.get(id)?.catchUp(version);
        await rooms.get(id)?.catchUp(version);
      }
    }
  }

  close(): Promise<void> {
    return this.#local.close();
  }

  #sourceOf(id: string): MatchSource {
    const { store, clock } = this.#core;
    const { node } = this.#services;
    return {
      async read() {
        const row = await findMatch(store.db, id);
        if (row === undefined) throw new ApiError("match.not_found");
        return { info: await describeMatch(store.db, row, null, clock.now()), live: row.live === 1 };
      },
      progress: () => this.#progressOf(id),
      arrived: async (playerId, connection) => {
        let meetsRival = false;
        const { version } = await this.#lifecycle.change(id, async (match) => {
          const entrant = match.find(playerId);
          meetsRival = MODES[match.row.mode].queue && entrant?.connection === null;
          if (entrant) await match.update(entrant, { connection, node: node.journal.node, away_at: null });
        });
        // Their seat came without the rival, so the first state that they get must be newer than it.
        if (meetsRival) await this.#local.rooms.get(id)?.catchUp(version);
      },
      departed: (playerId, connection) =>
        this.#local.track(
          this.#lifecycle.change(id, async (match) => {
            const entrant = match.find(playerId);
            if (entrant?.connection === connection) await match.update(entrant, { away_at: clock.now() });
          }),
        ),
    };
  }

  async #progressOf(matchId: string): Promise<Progress[]> {
    const { store, games } = this.#core;
    const rows = await store.db
      .selectFrom("sessions")
      .selectAll()
      .where("contest_id", "=", matchId)
      .execute();
    const reports: Progress[] = [];
    for (const row of rows.filter(({ finished_at }) => finished_at === null)) {
      const game = games.rulesOf(row);
      const state = await this.#services.sessions.storedState(row);
      const soFar = { progress: game.progress(state.position), score: scoreOf(game, termsOf(row), state) };
      reports.push({ sessionId: row.id, playerId: row.player_id, moves: state.moves, ...soFar });
    }
    return reports;
  }
}

function isPlayerOf({ players }: MatchInfo, playerId: string): boolean {
  return players.some((player) => player.playerId === playerId);
}
