import type { Game } from "../../../shared/contract/game.ts";
import type { Aids } from "../../../shared/protocol/aids.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Result, SessionInfo } from "../../../shared/protocol/sessions.ts";
import { extraTimeMs, NO_BOOSTERS } from "../../../shared/session/boosters.ts";
import type { BoosterCounts } from "../../../shared/session/boosters.ts";
import { commitmentTo } from "../../../shared/session/commitment.ts";
import { committedSeed, layOut } from "../../../shared/session/deal.ts";
import { beginSession, replayLog } from "../../../shared/session/session.ts";
import type { LogEntry, SessionState, Terms } from "../../../shared/session/session.ts";
import { inBatches, pace, paced } from "../../platform/pacing/pace.ts";
import { splitEditionKey } from "../catalogue/edition-key.ts";
import type { Deal } from "./deal.ts";
import { receiptOf } from "./packed-receipt.ts";
import type { SessionRow } from "./tables.ts";

type Finished =
  | "finished_at"
  | "outcome"
  | "reason"
  | "score"
  | "status"
  | "moves"
  | "undos"
  | "elapsed_ms"
  | "log";

export type FinishedRow = SessionRow & { [Column in Finished]: NonNullable<SessionRow[Column]> };

export function isFinished(row: SessionRow): row is FinishedRow {
  return row.finished_at !== null;
}

/** Whether nobody can still play the deal, so that its seed and the replay may be shown. */
export function isDealClosed(row: SessionRow, now: number): boolean {
  return isFinished(row) && row.opens_at !== null && row.opens_at <= now;
}

export function dealOf(row: Pick<SessionRow, "deal">): Deal {
  return JSON.parse(row.deal) as Deal;
}

export function countsOf(text: string | null): BoosterCounts {
  return text ? (JSON.parse(text) as BoosterCounts) : NO_BOOSTERS;
}

export function countsText(counts: BoosterCounts): string | null {
  return Object.keys(counts).length === 0 ? null : JSON.stringify(counts);
}

export function aidsOf({ hints, boosters_used }: Pick<SessionRow, "hints" | "boosters_used">): Aids {
  return { hints, boosters: countsOf(boosters_used) };
}

export function commitmentOf({ source, seed }: Deal): string | null {
  const committed = committedSeed(source, seed);
  return committed === undefined ? null : commitmentTo(committed);
}

export function termsOf(row: SessionRow): Terms {
  const { source, seed, par } = dealOf(row);
  return {
    practice: MODES[row.mode].freeUndo,
    timeLimitMs: row.time_limit_ms,
    extensionMs: row.refunded_ms,
    par,
    scoring: row.scoring,
    boosters: row.boosters_allowed ? countsOf(row.boosters_allowed) : undefined,
    seed: committedSeed(source, seed),
    offline: row.offline === 1,
  };
}

/** Reading the clock for each action would cost as much as replaying it. */
const ACTIONS_PER_STEP = 8;

export async function stateOf(game: Game, row: SessionRow, log: readonly LogEntry[]): Promise<SessionState> {
  const terms = termsOf(row);
  const { source } = dealOf(row);
  // A large level takes milliseconds to lay out.
  if ("level" in source) await pace();
  let state = beginSession(game, terms, layOut(game, source));
  for await (const entries of paced(inBatches(log, ACTIONS_PER_STEP))) {
    const replayed = replayLog(game, terms, state, entries);
    if (!replayed.ok)
      throw new Error(`Action ${replayed.seq} of session ${row.id} is refused: ${replayed.code}`);
    state = replayed.state;
  }
  return state;
}

export function resultOf(row: FinishedRow, now: number): Result {
  const { outcome, reason, score, status, moves, undos } = row;
  const deal = dealOf(row);
  const seed = isDealClosed(row, now) ? (committedSeed(deal.source, deal.seed) ?? null) : null;
  return {
    outcome,
    reason,
    score,
    status,
    receipt: receiptOf(row),
    moves,
    undos,
    elapsedMs: row.elapsed_ms,
    finishedAt: row.finished_at,
    aids: aidsOf(row),
    ...(row.stars !== null && { stars: row.stars }),
    seed,
  };
}

/** In the server's time, as players are shown it. The `deadline` column is on the game clock. */
export function deadlineOf(
  row: Pick<SessionRow, "started_at" | "time_limit_ms" | "refunded_ms" | "boosters_used">,
): number | null {
  if (row.time_limit_ms === null) return null;
  return row.started_at + row.time_limit_ms + row.refunded_ms + extraTimeMs(countsOf(row.boosters_used));
}

/** What a session's own player may know of it. */
export function infoOf(row: SessionRow, now: number): SessionInfo {
  const { id, game, mode, started_at } = row;
  const deal = dealOf(row);
  const { proven, par, difficulty, level, number = null } = deal;
  return {
    id,
    game,
    rulesVersion: row.rules_version,
    ...splitEditionKey(row.preset),
    mode,
    contestId: row.contest_id,
    pack: row.pack,
    level,
    levelId: row.level_id,
    starThresholds: deal.stars ?? null,
    offline: row.offline === 1,
    hints: MODES[mode].hints && deal.hints !== false,
    ownLevel: "level" in deal.source && !proven,
    dealNumber: number,
    difficulty,
    proven,
    par,
    boosters: countsOf(row.boosters_allowed),
    commitment: commitmentOf(deal),
    startedAt: started_at,
    deadline: deadlineOf(row),
    result: isFinished(row) ? resultOf(row, now) : null,
  };
}
