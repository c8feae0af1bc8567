import { MatchRoom } from "../../../rooms/match-room.ts";
import type { MatchRoomOptions, MatchSource, MatchViewer } from "../../../rooms/match-room.ts";
import type { MatchInfo } from "../../../shared/protocol/matches.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Progress } from "../../../shared/protocol/room.ts";
import type { Seat } from "../../../shared/protocol/scalars.ts";
import { scoreOf } from "../../../shared/session/session.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { inBatches } from "../../platform/pacing/pace.ts";
import type { GameCore } from "../../play/core.ts";
import type { Node } from "../../play/nodes/node.ts";
import { termsOf } from "../../play/sessions/row.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { describeMatch } from "./describe.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { LocalRooms } from "./local-rooms.ts";
import { findMatch } from "./rows.ts";

interface Needs {
  readonly core: GameCore;
  readonly sessions: Sessions;
  readonly node: Node;
}

/** Per match and node. Every move of every player is sent to each of them. */
const MAX_SPECTATORS = 200;

/** Joins the stored matches to their rooms on this node. */
export class MatchRooms {
  readonly #core: GameCore;
  readonly #services: Needs;
  readonly #lifecycle: Lifecycle;
  readonly #local: LocalRooms<MatchRoom, MatchRoomOptions>;

  constructor(services: Needs, lifecycle: Lifecycle) {
    this.#core = services.core;
    this.#services = services;
    this.#lifecycle = lifecycle;
    this.#local = new LocalRooms(services.core, "_match", MatchRoom);
  }

  async seat({ id, players, version }: MatchInfo, playerId: string): Promise<Seat> {
    const room = this.#local.rooms.get(id);
    const spectating = !players.some((player) => player.playerId === playerId);
    if (spectating && room && room.clients.length >= MAX_SPECTATORS + players.length)
      throw new ApiError("match.full", "This match has no room for another spectator.");
    await room?.catchUp(version);
    return this.#local.seat(id, { matchId: id, source: this.#sourceOf(id) }, {
      playerId,
    } satisfies MatchViewer);
  }

  /** Makes up for any message that a room has missed. */
  async catchUp(): Promise<void> {
    const { rooms } = this.#local;
    for (const ids of inBatches([...rooms.keys()])) {
      const rows = await this.#core.store.db
        .selectFrom("matches")
        .select(["id", "version"])
        .where("id", "in", ids)
        .execute();
      for (const { id, version } of rows) await rooms.get(id)?.catchUp(version);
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
