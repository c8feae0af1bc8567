import type { Game } from "../../../shared/contract/game.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Status } from "../../../shared/protocol/sessions.ts";
import { isBooster } from "../../../shared/session/boosters.ts";
import { isAborted, scoreOf } from "../../../shared/session/session.ts";
import type { AbortReason, LogEntry, SessionState } from "../../../shared/session/session.ts";
import { starsOf } from "../../../shared/session/stars.ts";
import { notify } from "../../accounts/notices.ts";
import type { Core } from "../../platform/core.ts";
import { hasOneWriter } from "../../platform/database/dialect.ts";
import { SharedCommits } from "../../platform/database/shared-commits.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { Share } from "../../platform/pacing/fair-share.ts";
import { pace, paceIfLong } from "../../platform/pacing/pace.ts";
import { packLog } from "../journal/log-text.ts";
import { deleteChunks } from "../journal/stored-log.ts";
import { hintsGiven } from "../sessions/aids.ts";
import { insertOffline } from "../sessions/attempt.ts";
import { countsText, dealOf, isFinished, termsOf } from "../sessions/row.ts";
import type { FinishedRow } from "../sessions/row.ts";
import type { SessionRow } from "../sessions/tables.ts";
import { changeStatus, endSessions } from "../sessions/writes.ts";
import type { Effect, Ledger } from "./ledger.ts";
import { keysOfResult, lockKeys } from "./locks.ts";
import { weightInCommit } from "./weights.ts";

/** Why a result is held. Fair play gives it, and gets it back among the effects. */
export interface Hold {
  readonly kind: string;
  readonly reason: string;
}

/** A session that has ended, before or after it is stored. */
export interface Ending {
  readonly row: FinishedRow;
  readonly log: readonly LogEntry[];
  readonly hold?: Hold | null;
  /** An offline game as it began, which is not stored yet. */
  readonly unstored?: SessionRow | undefined;
  /** How far the player got in a match, from 0 to 1. */
  readonly progress?: number | undefined;
}

/** One that was played to its end, with the rules that it was played under. */
export interface Ended extends Ending {
  readonly game: Game;
}

export interface SettlementPorts {
  /** Null if it may count. It stores nothing, and is asked only of a competitive result. */
  holdFor(ended: Ended): Promise<Hold | null>;
  /** The receipt of an accepted result. It reads through `db` alone. */
  sign(db: Db, row: FinishedRow): Promise<string | null>;
}

/** Turns an ended session into a result, once, and corrects its status later. */
export class Settlement {
  /** What an ending of any mode sets off, after the ledger's effects. The composition root fills it in. */
  readonly effects: Effect<Ending>[] = [];
  readonly #core: Core;
  readonly #ledger: Ledger;
  readonly #ports: SettlementPorts;
  /** The end of a day or a tournament times out every open round at once. */
  readonly #share = new Share();
  /** By preset. The results that are waiting in one share a transaction, and wait for no other's. */
  readonly #queues = new Map<string, SharedCommits<Ending, FinishedRow | null>>();
  readonly #queuesShare = new Share();

  constructor(core: Core, ledger: Ledger, ports: SettlementPorts) {
    this.#core = core;
    this.#ledger = ledger;
    this.#ports = ports;
  }

  /** `claimed` is the row as its owner claimed it. A later claim makes this fail. */
  async settle(
    claimed: SessionRow,
    game: Game,
    state: SessionState,
    log: readonly LogEntry[],
  ): Promise<FinishedRow> {
    await pace(this.#share);
    await paceIfLong(log);
    const { store, clock } = this.#core;
    const { competitive, hints, match } = MODES[claimed.mode];
    const score = scoreOf(game, termsOf(claimed), state);
    const { stars } = dealOf(claimed);
    const ending = {
      ...state.ending!,
      // When it ended rather than when it was settled, so that a late sweep counts it in the right period.
      finished_at: Math.min(clock.now(), claimed.started_at + state.at),
      score,
      stars: stars ? starsOf(stars, state, score, claimed.offline === 1) : null,
      moves: state.moves,
      undos: state.undos,
      elapsed_ms: state.at,
      hints: hints ? await hintsGiven(store.db, claimed.id) : 0,
      boosters_used: countsText(state.boosters),
      log: packLog(log),
      hosted: 0,
    };
    const accepted: FinishedRow = { ...claimed, ...ending, status: "accepted" };
    await paceIfLong(log);
    const unstored = claimed.offline ? claimed : undefined;
    // An offline game has no times to judge, and counts on no board.
    const hold = competitive && !unstored ? await this.#ports.holdFor({ row: accepted, game, log }) : null;
    const status: Status = hold ? "held" : "accepted";
    const receipt = status === "accepted" ? await this.#ports.sign(store.db, accepted) : null;

    await paceIfLong(log);
    const progress = match ? game.progress(state.position) : undefined;
    return this.#commit({ row: { ...accepted, status, receipt }, log, hold, progress, unstored });
  }

  /** Ends a claimed session as void. It asks nothing of the game's rules, which may be gone. */
  async abort(claimed: SessionRow, log: readonly LogEntry[], reason: AbortReason): Promise<FinishedRow> {
    await pace(this.#share);
    const undos = log.filter(({ action }) => action.type === "undo").length;
    const row: FinishedRow = {
      ...claimed,
      finished_at: this.#core.clock.now(),
      outcome: "lost",
      reason,
      score: 0,
      stars: dealOf(claimed).stars ? 0 : null,
      status: "void",
      moves: log.filter(({ action }) => !isBooster(action)).length - 2 * undos,
      undos,
      elapsed_ms: log.at(-1)?.at ?? 0,
      log: packLog(log),
      hosted: 0,
    };
    return this.#commit({ row, log });
  }

  async #commit(ending: Ending): Promise<FinishedRow> {
    const row = MODES[ending.row.mode].competitive
      ? await this.#queueOf(ending.row).add(ending)
      : (await this.#core.store.transaction((tx) => this.#store(tx, [ending])))[0];
    if (!row) throw new ApiError("server.unavailable", "The session has moved to another owner.");
    return row;
  }

  #queueOf({ game, preset }: FinishedRow): SharedCommits<Ending, FinishedRow | null> {
    const name = hasOneWriter(this.#core.store.db) ? "" : `${game}/${preset}`;
    const commit = (batch: Ending[]): Promise<(FinishedRow | null)[]> => {
      const keys = batch.flatMap(({ row }) => keysOfResult(row));
      return this.#ledger.transactionFor(keys, (tx) => this.#store(tx, batch));
    };
    if (!this.#queues.has(name))
      this.#queues.set(name, new SharedCommits(commit, ({ row }) => weightInCommit(row), this.#queuesShare));
    return this.#queues.get(name)!;
  }

  /** Gives null for a session that is settled already, or has another owner. */
  async #store(tx: Tx, batch: readonly Ending[]): Promise<(FinishedRow | null)[]> {
    await insertOffline(
      tx.db,
      batch.flatMap(({ unstored }) => unstored ?? []),
    );
    const settled = await endSessions(tx.db, batch);
    const results = [...settled.values()];
    if (results.length === 0) return batch.map(() => null);
    const ids = results.map(({ row }) => row.id);
    await deleteChunks(tx.db, ids);
    const competing = results.filter(({ row }) => MODES[row.mode].competitive);
    await this.#ledger.record(
      tx,
      competing.map(({ row, progress }) => ({ row, progress, previousStatus: null })),
    );
    for (const effect of this.effects) await effect(tx, results);
    // Settling a match's last session opens its deal.
    const opened = results.some(({ row }) => row.opens_at === null)
      ? await tx.db.selectFrom("sessions").select(["id", "opens_at"]).where("id", "in", ids).execute()
      : [];
    return batch.map((ended) => {
      const row = settled.get(ended)?.row;
      return row ? { ...row, ...opened.find(({ id }) => id === row.id) } : null;
    });
  }

  /**
   * Holds, releases or voids a result outside practice, as a new ledger entry. `tx` must come from the ledger.
   * Gives null if there is no such result, it has that status already, or the server aborted it.
   */
  async correct(tx: Tx, sessionId: string, status: Status): Promise<FinishedRow | null> {
    const before = await correctable(tx, [sessionId], status);
    if (before[0] === undefined) return null;
    const receipt = status === "accepted" ? await this.#ports.sign(tx.db, { ...before[0], status }) : null;
    await this.#change(tx, before, { status, receipt });
    return { ...before[0], status, receipt };
  }

  /** As `correct`, with the statements shared. Gives how many it has voided. */
  async voidTogether(tx: Tx, sessionIds: readonly string[]): Promise<number> {
    const before = await correctable(tx, sessionIds, "void");
    if (before.length > 0) await this.#change(tx, before, { status: "void", receipt: null });
    return before.length;
  }

  async #change(
    tx: Tx,
    rows: readonly FinishedRow[],
    change: Pick<FinishedRow, "status" | "receipt">,
  ): Promise<void> {
    const ids = rows.map(({ id }) => id);
    await changeStatus(tx.db, ids, change);
    await this.#ledger.record(
      tx,
      rows.map((row) => ({ row: { ...row, ...change }, previousStatus: row.status })),
    );
  }
}

async function correctable(tx: Tx, ids: readonly string[], status: Status): Promise<FinishedRow[]> {
  const sessions = tx.db.selectFrom("sessions").where("id", "in", ids);
  await lockKeys(
    tx,
    (await sessions.select(["player_id", "mode", "contest_id"]).execute()).flatMap(keysOfResult),
  );
  const rows = await sessions.selectAll().execute();
  return rows
    .filter(isFinished)
    .filter((row) => MODES[row.mode].competitive && row.status !== status && !isAborted(row));
}

export async function notifyOfAborts(tx: Tx, endings: readonly Ending[]): Promise<void> {
  for (const { row } of endings) {
    if (isAborted(row))
      await notify(tx, {
        playerId: row.player_id,
        kind: "game_voided",
        at: row.finished_at,
        sessionId: row.id,
      });
  }
}
