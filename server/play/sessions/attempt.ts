import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import type { Insertable } from "kysely";
import type { Game } from "../../../shared/contract/game.ts";
import { SCORING } from "../../../shared/contract/score.ts";
import { atVersion, versionsPlayedAlike } from "../../../shared/contract/versions.ts";
import type { Mode } from "../../../shared/protocol/modes.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { BoosterCounts } from "../../../shared/session/boosters.ts";
import { layOut } from "../../../shared/session/deal.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db, Store } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Variant } from "../catalogue/catalogue.ts";
import { rulesOfContest } from "./contest-rules.ts";
import type { Deal } from "./deal.ts";
import type { GameClock } from "./game-clock.ts";
import { modeHas } from "./mode-conditions.ts";
import { countsText } from "./row.ts";
import type { SessionRow } from "./tables.ts";

/** A session about to be stored. */
export interface Attempt {
  readonly id: string;
  readonly playerId: string;
  readonly variant: Variant;
  readonly mode: Mode;
  readonly deal: Deal;
  /** The match, day or tournament that it belongs to. */
  readonly contestId?: string;
  /** Whether the deal is the contest's own, proven when that began, and not a new one. */
  readonly contestDeal?: boolean;
  /** The latest server time at which it may end, where its contest closes before its own limit. */
  readonly endsBy?: number;
  /** In a campaign. */
  readonly level?: { readonly pack: string; readonly id: string; readonly number: number };
}

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
export const OPEN_AND_RANKED = sql<boolean>`finished_at is null and ${modeHas("takesSeat")}`;

const openRanked: HotQuery<{ playerId: string }, SessionRow> = (db, { playerId }) =>
  db.selectFrom("sessions").selectAll().where("player_id", "=", playerId).where(OPEN_AND_RANKED);

const insertSession: HotQuery<Insertable<Tables["sessions"]>, SessionRow> = (db, row) =>
  db
    .insertInto("sessions")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .returningAll();

/** A player's one open session among the modes that take the seat. */
export function openRankedSession(store: Store, playerId: string, db?: Db): Promise<SessionRow | undefined> {
  return store.first(openRanked, { playerId }, db);
}

export interface PlayerInPack {
  readonly player_id: string;
  readonly game: string;
  readonly pack: string;
}

/** A player's one open session in a pack. */
export function openSessionIn(db: Db, key: PlayerInPack): Promise<SessionRow | undefined> {
  return db
    .selectFrom("sessions")
    .selectAll()
    .where((eb) => eb.and(key))
    .where(sql<boolean>`finished_at is null and pack is not null and offline = 0`)
    .executeTakeFirst();
}

export function alreadyOpen({ id, pack }: SessionRow): ApiError {
  const message = pack === null ? undefined : `Finish or resign your open game in ${pack} first.`;
  return new ApiError("session.already_open", message, { sessionId: id });
}

/** Stores an attempt, whose clock starts now. With a `holder`, `node` has claimed it. */
export async function insertAttempt(
  store: Store,
  db: Db,
  attempt: Attempt,
  gameClock: GameClock,
  node: string,
  holder: string | null,
): Promise<SessionRow> {
  const {
    contestId,
    variant: { preset },
  } = attempt;
  const settled = contestId === undefined ? undefined : await rulesOfContest(store, db, contestId);
  const game = settled === undefined ? attempt.variant.game : rulesFor(attempt, settled.rules_version);
  const { now, skewMs } = gameClock.stamp();
  const timeLimitMs = timeLimitOf(game, attempt, now);
  const allowed = countsText(allowedIn(attempt));
  const values = {
    id: attempt.id,
    player_id: attempt.playerId,
    game: attempt.variant.game.name,
    rules_version: game.rulesVersion,
    scoring: settled?.scoring ?? SCORING,
    preset,
    mode: attempt.mode,
    contest_id: contestId ?? null,
    pack: attempt.level?.pack ?? null,
    level_id: attempt.level?.id ?? null,
    level_number: attempt.level?.number ?? null,
    deal: JSON.stringify(withSecretSeed(attempt, allowed !== null)),
    boosters_allowed: allowed,
    time_limit_ms: timeLimitMs,
    started_at: now,
    skew_ms: skewMs,
    refunded_ms: 0,
    deadline: timeLimitMs === null ? null : now - skewMs + timeLimitMs,
    // A shared deal is opened by its contest. Any other at once, but not at the present, which
    // a clock that steps back would put in the future.
    opens_at: MODES[attempt.mode].sharedDeal ? null : 0,
    node,
    owner: 0,
    hosted: holder === null ? 0 : 1,
    holder,
  };
  const row = await store.first(insertSession, values, db);
  if (row !== undefined) return row;
  const { player_id, pack } = values;
  let open: SessionRow | undefined;
  if (pack !== null) open = await openSessionIn(db, { player_id, game: values.game, pack });
  else if (MODES[attempt.mode].takesSeat) open = await openRankedSession(store, player_id, db);
  // Otherwise a repeat of this very request got there first, and asking again will find it.
  if (open === undefined || open.id === attempt.id) throw new ApiError("server.unavailable");
  throw alreadyOpen(open);
}

/** The row of a game that was played on a device, as if it began now. `Settlement` stores it with its result. */
export function offlineRow(
  { id, playerId, mode, deal, level }: Required<Pick<Attempt, "id" | "playerId" | "mode" | "deal" | "level">>,
  game: Game,
  now: number,
): SessionRow {
  return {
    id,
    player_id: playerId,
    game: game.name,
    rules_version: game.rulesVersion,
    scoring: SCORING,
    preset: level.pack,
    mode,
    pack: level.pack,
    level_id: level.id,
    level_number: level.number,
    offline: 1,
    deal: JSON.stringify(deal),
    started_at: now,
    contest_id: null,
    boosters_allowed: null,
    boosters_used: null,
    hints: 0,
    hinted_seq: -1,
    counted: 0,
    time_limit_ms: null,
    deadline: null,
    skew_ms: 0,
    refunded_ms: 0,
    opens_at: 0,
    node: "",
    owner: 0,
    hosted: 0,
    holder: null,
    finished_at: null,
    outcome: null,
    reason: null,
    score: null,
    stars: null,
    status: null,
    moves: null,
    undos: null,
    elapsed_ms: null,
    receipt: null,
    log: null,
  };
}

/** Stores offline games as open, for `endSessions` to end in the same transaction. A repeat stores nothing. */
export async function insertOffline(db: Db, rows: readonly SessionRow[]): Promise<void> {
  if (rows.length === 0) return;
  await db
    .insertInto("sessions")
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

function allowedIn({ mode, variant: { boosters } }: Attempt): BoosterCounts {
  return MODES[mode].boosters
    ? Object.fromEntries(Object.entries(boosters).filter(([, count]) => count > 0))
    : {};
}

/**
 * A level has no seed. A deal that is not ranked may have been shown to others, seed and all, and a
 * booster that drew on that seed could be foreseen.
 */
function withSecretSeed({ deal, mode }: Attempt, hasBoosters: boolean): Deal {
  const needsOwn = "level" in deal.source || (hasBoosters && !MODES[mode].rankedDeal);
  return needsOwn ? { ...deal, seed: randomBytes(32).toString("hex") } : deal;
}

/** Throws unless that version is kept, and the attempt's deal is proven under it. */
function rulesFor({ variant: { game }, contestDeal }: Attempt, version: number): Game {
  const rules = atVersion(game, version);
  if (rules && (contestDeal || versionsPlayedAlike(game).includes(version))) return rules;
  throw new ApiError("rules.withdrawn");
}

function timeLimitOf(game: Game, { variant, mode, deal, endsBy }: Attempt, now: number): number | null {
  const { rankedSeconds } = variant;
  const own = game.timeLimitSeconds?.(layOut(game, deal.source)) ?? Infinity;
  const ranked = MODES[mode].rankedDeal ? (rankedSeconds ?? Infinity) : Infinity;
  const limitMs = Math.min(own * 1000, ranked * 1000, (endsBy ?? Infinity) - now);
  return limitMs === Infinity ? null : Math.max(1, Math.round(limitMs));
}
