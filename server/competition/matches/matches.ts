import { MODES } from "../../../shared/protocol/modes.ts";
import type { Feature } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Node } from "../../play/nodes/node.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import type { Ratings } from "../ratings/ratings.ts";
import { asyncDuelPlanner, waitingEntriesOf } from "./async-duels.ts";
import { Lifecycle } from "./lifecycle.ts";
import type { NoShowListener } from "./lifecycle.ts";
import { Lobbies } from "./lobbies.ts";
import { MatchRooms } from "./match-rooms.ts";
import { Queue } from "./queue.ts";
import { matchRoutes } from "./routes.ts";
import { IS_WAITING } from "./rows.ts";
import type { MatchRow } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly node: Node;
  readonly ledger: Ledger;
  readonly sessions: Sessions;
  readonly dealer: Dealer;
  readonly ratings: Ratings;
}

export interface Matches extends Feature {
  readonly recordFinishes: Effect<LedgerEntry>;
  onNoShow(listener: NoShowListener): void;
  /** Takes a player out of the queue, lobbies, waiting entries and rating boards. Not inside a transaction. */
  withdraw(playerId: string): Promise<void>;
  /** Lets every waiting entry expire now. `tx` must come from the ledger. */
  cancelWaiting(tx: Tx): Promise<void>;
}

/** Often enough that a dead node's countdown is hardly late, and that a widening gap is soon used. */
const SWEEP_EVERY_MS = 1000;
/** The longest that a lost message leaves a room out of date. */
const CATCH_UP_EVERY_MS = 2000;

export async function createMatches(services: Needs): Promise<Matches> {
  const { core, sessions } = services;
  const { db } = core.store;
  const lifecycle = new Lifecycle(services);
  const queue = new Queue(services, lifecycle);
  const rooms = new MatchRooms(services, lifecycle);
  const lobbies = new Lobbies(core, sessions, lifecycle);

  sessions.defineMode("async-duel", asyncDuelPlanner(services, lifecycle));

  const recordFinishes: Effect<LedgerEntry> = async (tx, entries) => {
    for (const { row, previousStatus, progress = 0 } of entries) {
      if (!MODES[row.mode].match) continue;
      await lifecycle.changeIn(tx, row.contest_id!, async (match) => {
        if (previousStatus === null) await match.update(match.find(row.player_id)!, { progress });
        if (row.status === "void" && match.row.phase === "waiting") await lifecycle.cancel(match, "left", []);
      });
    }
  };

  core.jobs.add({
    name: "match rooms",
    everyMs: CATCH_UP_EVERY_MS,
    shared: false,
    async run() {
      await queue.renew();
      await rooms.catchUp();
    },
  });
  core.jobs.add({ name: "queue", everyMs: SWEEP_EVERY_MS, shared: true, run: () => queue.sweep() });
  core.jobs.add({ name: "matches", everyMs: SWEEP_EVERY_MS, shared: true, run: () => lifecycle.sweep() });

  async function leave(playerId: string, { id }: MatchRow): Promise<void> {
    let sessionId: string | null | undefined;
    await lifecycle.change(id, async (match) => {
      sessionId = match.find(playerId)?.session_id;
      await match.tx.db
        .deleteFrom("queue_tickets")
        .where("player_id", "=", playerId)
        .where("match_id", "=", id)
        .execute();
      await lifecycle.walkOut(match, playerId);
    });
    const session = sessionId ? await sessions.find(sessionId) : undefined;
    if (session?.finished_at === null) await sessions.resign(session);
  }

  return {
    routes: matchRoutes(core, { queue, lobbies, rooms, leave }),
    recordFinishes,
    onNoShow: (listener) => lifecycle.onNoShow(listener),
    async withdraw(playerId) {
      await queue.leave(playerId);
      await services.ratings.unlist(playerId);
      const gathering = await db
        .selectFrom("match_players")
        .innerJoin("matches", "matches.id", "match_players.match_id")
        .select("matches.id")
        .where("player_id", "=", playerId)
        .where("session_id", "is", null)
        .where("phase", "in", ["lobby", "countdown"])
        .execute();
      for (const { id } of gathering)
        await lifecycle.change(id, (match) => lifecycle.walkOut(match, playerId));
      for (const id of await waitingEntriesOf(db, playerId)) {
        await lifecycle.change(id, async (match) => {
          if (match.row.phase === "waiting") await lifecycle.cancel(match, "left", []);
        });
      }
    },
    async cancelWaiting(tx) {
      for (const { id } of await tx.db.selectFrom("matches").select("id").where(IS_WAITING).execute())
        await lifecycle.changeIn(tx, id, (match) => lifecycle.cancel(match, "expired", []));
    },
    async close() {
      await Promise.all([queue.close(), rooms.close(), lifecycle.close()]);
    },
  };
}
