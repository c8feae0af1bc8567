import { sql } from "kysely";
import type { Insertable } from "kysely";
import { layOut } from "../../shared/deal.ts";
import type { Mode } from "../../shared/protocol/sessions.ts";
import type { HotQuery } from "../database/hot-query.ts";
import type { Db, Store } from "../database/store.ts";
import type { Variant } from "../games.ts";
import { ApiError } from "../http/api-error.ts";
import type { Deal } from "./deal.ts";
import type { SessionRow, SessionTables } from "./tables.ts";

/** A session about to be stored. */
export interface Attempt {
  readonly id: string;
  readonly playerId: string;
  readonly variant: Variant;
  readonly mode: Mode;
  readonly deal: Deal;
  /** The match, day or tournament that it belongs to. */
  readonly contestId?: string;
  /**
   * For a deal that others play too: when its seed and replay may be shown, or null if its contest
   * sets `opens_at` later. By default, as soon as the session finishes.
   */
  readonly opensAt?: number | null;
  /** The latest server time at which it may end, where its contest closes before its own limit. */
  readonly endsBy?: number;
}

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
const OPEN_AND_RANKED = sql<boolean>`finished_at is null and mode <> 'practice'`;

const openRanked: HotQuery<{ playerId: string }, SessionRow> = (db, { playerId }) =>
  db.selectFrom("sessions").selectAll().where("player_id", "=", playerId).where(OPEN_AND_RANKED);

const insertSession: HotQuery<Insertable<SessionTables["sessions"]>, SessionRow> = (db, row) =>
  db
    .insertInto("sessions")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .returningAll();

/** A player's one open session of any mode but practice. */
export function openRankedSession(store: Store, playerId: string, db?: Db): Promise<SessionRow | undefined> {
  return store.first(openRanked, { playerId }, db);
}

/** Stores an attempt, whose clock starts at `now`. With a `holder`, `node` has claimed it. */
export async function insertAttempt(
  store: Store,
  db: Db,
  attempt: Attempt,
  now: number,
  node: string,
  holder: string | null,
): Promise<SessionRow> {
  const { game, preset } = attempt.variant;
  const timeLimitMs = timeLimitOf(attempt, now);
  const values = {
    id: attempt.id,
    player_id: attempt.playerId,
    game: game.name,
    rules_version: game.rulesVersion,
    preset,
    mode: attempt.mode,
    contest_id: attempt.contestId ?? null,
    deal: JSON.stringify(attempt.deal),
    time_limit_ms: timeLimitMs,
    started_at: now,
    refunded_ms: 0,
    deadline: timeLimitMs === null ? null : now + timeLimitMs,
    opens_at: attempt.opensAt === undefined ? now : attempt.opensAt,
    node,
    owner: 0,
    hosted: holder === null ? 0 : 1,
    holder,
  };
  const row = await store.first(insertSession, values, db);
  if (row !== undefined) return row;
  const open = attempt.mode === "practice" ? undefined : await openRankedSession(store, attempt.playerId, db);
  // Otherwise a repeat of this very request got there first, and asking again will find it.
  if (open === undefined || open.id === attempt.id) throw new ApiError("server.unavailable");
  throw new ApiError("session.already_open", undefined, { sessionId: open.id });
}

function timeLimitOf({ variant, mode, deal, endsBy }: Attempt, now: number): number | null {
  const { game, rankedSeconds } = variant;
  const own = game.timeLimitSeconds?.(layOut(game, deal.source)) ?? Infinity;
  const ranked = mode === "practice" ? Infinity : (rankedSeconds ?? Infinity);
  const limitMs = Math.min(own * 1000, ranked * 1000, (endsBy ?? Infinity) - now);
  return limitMs === Infinity ? null : Math.max(1, Math.round(limitMs));
}
