import { decodeProtectedHeader } from "jose";
import { FIRST_SCORING } from "../../../shared/contract/score.ts";
import { FORMAT_VERSION, REPLAY_FORMAT } from "../../../shared/replay/format.ts";
import type { Replay, ReplayContent } from "../../../shared/replay/format.ts";
import { commitmentTo } from "../../../shared/session/commitment.ts";
import type { Db } from "../../platform/database/store.ts";
import { parseLog } from "../journal/log-text.ts";
import { dealOf } from "../sessions/row.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { publicKey } from "./keys.ts";

/** Built afresh for each download, so it reads only columns that never change under a receipt. */
export function contentOf(row: FinishedRow): ReplayContent {
  const { game, preset, mode, outcome, reason, score, moves, undos, status } = row;
  const { source, par, level, difficulty } = dealOf(row);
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
    mode,
    contestId: row.contest_id,
    level,
    difficulty,
    deal: source,
    commitment: "seed" in source ? commitmentTo(source.seed) : null,
    par,
    timeLimitMs: row.time_limit_ms,
    ...(row.time_limit_ms !== null && row.refunded_ms > 0 && { extensionMs: row.refunded_ms }),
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
    },
  };
}

export async function replayOf(db: Db, row: FinishedRow): Promise<Replay> {
  const { receipt } = row;
  if (receipt === null) return { ...contentOf(row), receipt, key: null };
  const { public_key } = await db
    .selectFrom("signing_keys")
    .select("public_key")
    .where("id", "=", decodeProtectedHeader(receipt).kid!)
    .executeTakeFirstOrThrow();
  return { ...contentOf(row), receipt, key: publicKey(public_key) };
}
