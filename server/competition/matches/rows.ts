import { sql } from "kysely";
import type { SelectQueryBuilder } from "kysely";
import type { MatchMode } from "../../../shared/protocol/matches.ts";
import type { Db } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { randomId } from "../../platform/ids.ts";
import type { Entrant, MatchRow } from "./tables.ts";

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
export const IS_LIVE = sql<boolean>`live = 1`;
export const IS_WAITING = sql<boolean>`phase = 'waiting'`;

const FIRST_PHASES = { duel: "countdown", "async-duel": "waiting", private: "lobby" } as const;

export function newMatch(
  mode: MatchMode,
  { game, preset }: Pick<MatchRow, "game" | "preset">,
  now: number,
): MatchRow {
  return {
    id: randomId(),
    mode,
    game,
    preset,
    phase: FIRST_PHASES[mode],
    version: 0,
    live: 1,
    code: null,
    capacity: 2,
    opener_id: null,
    opener_rating: null,
    created_at: now,
    starts_at: null,
    ended_at: null,
    due_at: null,
    cancelled: null,
    rematch_id: null,
  };
}

export function newEntrant(match_id: string, player_id: string, now: number): Entrant {
  return {
    match_id,
    player_id,
    joined_at: now,
    ready: 0,
    connection: null,
    node: null,
    away_at: now,
    no_show: 0,
    session_id: null,
    rating: null,
    provisional: null,
    progress: null,
  };
}

export function findMatch(db: Db, id: string): Promise<MatchRow | undefined> {
  return db.selectFrom("matches").selectAll().where("id", "=", id).executeTakeFirst();
}

/** The nodes that are not known to have stopped. A socket on any other is gone, though nothing has reported it. */
export function livingNodes(db: Db): SelectQueryBuilder<Tables, "nodes", { id: string }> {
  return db.selectFrom("nodes").select("id").where("epoch", ">=", 0);
}

/** Whether play has yet to begin, so that players may come and go. */
export function isGathering({ phase }: Pick<MatchRow, "phase">): boolean {
  return phase === "lobby" || phase === "countdown";
}
