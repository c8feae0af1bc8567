import { decodeProtectedHeader } from "jose";
import { FIRST_SCORING } from "../../../shared/contract/score.ts";
import { isAided } from "../../../shared/protocol/aids.ts";
import { FORMAT_VERSION, REPLAY_FORMAT } from "../../../shared/replay/format.ts";
import type { Replay, ReplayContent } from "../../../shared/replay/format.ts";
import type { Db } from "../../platform/database/store.ts";
import { splitEditionKey } from "../catalogue/edition-key.ts";
import { parseLog } from "../journal/log-text.ts";
import { receiptOf } from "../sessions/packed-receipt.ts";
import { aidsOf, commitmentOf, countsOf, dealOf } from "../sessions/row.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { publicKey } from "./keys.ts";

/** Built afresh for each download, so it reads only columns that never change under a receipt. */
export function contentOf(row: FinishedRow): ReplayContent {
  const { game, mode, outcome, reason, score, moves, undos, status } = row;
  const { preset, edition } = splitEditionKey(row.preset);
  const deal = dealOf(row);
  const { source, seed, par, level, difficulty, stars } = deal;
  const aids = aidsOf(row);
  const log = parseLog(row.log);
  return {
    format: REPLAY_FORMAT,
    formatVersion: FORMAT_VERSION,
    rulesVersion: row.rules_version,
    ...(row.scoring !== FIRST_SCORING && { scoring: row.scoring }),
    sessionId: row.id,
    playerId: row.player_id,
    game,
    preset,
    ...(edition > 1 && { edition }),
    mode,
    contestId: row.contest_id,
    level,
    ...(row.pack !== null && { pack: row.pack, levelId: row.level_id! }),
    ...(stars && { starThresholds: stars }),
    ...(row.offline === 1 && { offline: true as const }),
    difficulty,
    deal: source,
    ...(seed !== undefined && { seed }),
    commitment: commitmentOf(deal),
    par,
    timeLimitMs: row.time_limit_ms,
    ...(row.time_limit_ms !== null && row.refunded_ms > 0 && { extensionMs: row.refunded_ms }),
    ...(row.boosters_allowed && { boosters: countsOf(row.boosters_allowed) }),
    actions: log.map(({ action }) => action),
    times: log.map(({ at }) => at),
    result: {
      outcome,
      reason,
      score,
      moves,
      undos,
      elapsedMs: row.elapsed_ms,
      finishedAt: row.finished_at,
      status,
      ...((isAided(aids) || row.pack !== null) && { aids }),
      ...(row.stars !== null && { stars: row.stars }),
    },
  };
}

export async function replayOf(db: Db, row: FinishedRow): Promise<Replay> {
  const receipt = receiptOf(row);
  if (receipt === null) return { ...contentOf(row), receipt, key: null };
  const { public_key } = await db
    .selectFrom("signing_keys")
    .select("public_key")
    .where("id", "=", decodeProtectedHeader(receipt).kid!)
    .executeTakeFirstOrThrow();
  return { ...contentOf(row), receipt, key: publicKey(public_key) };
}
