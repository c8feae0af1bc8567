import type { Correction, Voided } from "../../../shared/protocol/admin.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import { notify } from "../../accounts/notices.ts";
import { outlinesOf } from "../../competition/profiles/player-sessions.ts";
import type { Outline } from "../../competition/profiles/player-sessions.ts";
import { audit, auditProgress } from "../../platform/audit/audit.ts";
import type { Decision } from "../../platform/audit/audit.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { inBatches, pace } from "../../platform/pacing/pace.ts";
import type { GameCore } from "../../play/core.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { keysOfResult, playerKey } from "../../play/results/locks.ts";
import type { Settlement } from "../../play/results/settlement.ts";
import { weightInCommit } from "../../play/results/weights.ts";
import type { SessionRow } from "../../play/sessions/tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly settlement: Settlement;
}

const STATUS_AFTER = { release: "accepted", void: "void" } as const;
const NOTICE_OF = { release: "result_released", void: "result_voided" } as const;

/** A result on a board also costs a search for the one to take its place. */
const SHOWN_WEIGHT = 3;

/** Safe to repeat: a result that has the status already is left alone. */
export async function correct(
  { core, ledger, settlement }: Needs,
  verb: keyof typeof STATUS_AFTER,
  sessionId: string,
  { address, reason, note }: Decision,
): Promise<Correction> {
  const status = STATUS_AFTER[verb];
  const read = (db: Db): Promise<Pick<SessionRow, "player_id" | "mode" | "contest_id" | "status">> =>
    db
      .selectFrom("sessions")
      .select(["player_id", "mode", "contest_id", "status"])
      .where("id", "=", sessionId)
      .executeTakeFirstOrThrow(() => new ApiError("session.not_found", "There is no such session."));
  return ledger.transactionFor(keysOfResult(await read(core.store.db)), async (tx) => {
    const { player_id, mode, status: previousStatus } = await read(tx.db);
    if (previousStatus === null || !MODES[mode].competitive) throw new ApiError("result.not_correctable");
    if (await settlement.correct(tx, sessionId, status)) {
      const at = core.clock.now();
      const about = { playerId: player_id, subject: sessionId, details: { previousStatus } };
      await audit(tx.db, { action: `result.${verb}`, at, address, note, ...about });
      await notify(tx, { playerId: player_id, kind: NOTICE_OF[verb], at, reason, sessionId });
    }
    return { status, previousStatus };
  });
}

/** Voids a player's results outside practice, a batch at a time. If it is cut short, calling it again does the rest. */
export async function voidAll(
  { core, ledger, settlement }: Needs,
  playerId: string,
  { address, reason, note }: Decision,
): Promise<Voided> {
  const { db } = core.store;
  let voided = 0;
  const at = core.clock.now();
  const entry = await audit(db, {
    action: "player.void_results",
    at,
    address,
    playerId,
    note,
    details: { voided },
  });
  for await (const batch of batchesToVoid(db, playerId)) {
    voided = await ledger.transactionFor([playerKey(playerId)], async (tx) => {
      if (voided === 0) await notify(tx, { playerId, kind: "results_voided", at, reason });
      const ids = batch.map(({ id }) => id);
      const total = voided + (await settlement.voidTogether(tx, ids));
      await auditProgress(tx.db, entry, { voided: total });
      return total;
    });
    await pace();
  }
  return { voided };
}

/**
 * In the order of storage, but for those on a board. They come last and the lowest first, so that no
 * board looks for a next-best score that is about to go too.
 */
async function* batchesToVoid(db: Db, playerId: string): AsyncGenerator<Outline[]> {
  const entries = db
    .selectFrom("board_entries")
    .select(["board", "session_id"])
    .where("player_id", "=", playerId);
  const shown = new Set<string | null>();
  for await (const page of pagesOf(entries, ["board"]))
    for (const { session_id } of page) shown.add(session_id);
  const last: Outline[] = [];
  for await (const outlines of outlinesOf(db, playerId)) {
    const results = outlines.filter(
      ({ mode, status }) => MODES[mode].competitive && status !== null && status !== "void",
    );
    last.push(...results.filter(({ id }) => shown.has(id)));
    yield* inBatches(
      results.filter(({ id }) => !shown.has(id)),
      1,
      weightInCommit,
    );
  }
  yield* inBatches(
    last.sort((a, b) => a.score! - b.score!),
    1,
    (result) => SHOWN_WEIGHT * weightInCommit(result),
  );
}
