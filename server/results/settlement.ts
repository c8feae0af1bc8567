import type { Game } from "../../shared/game.ts";
import type { Status } from "../../shared/protocol/sessions.ts";
import { scoreOf } from "../../shared/session.ts";
import type { LogEntry, SessionState } from "../../shared/session.ts";
import type { Core } from "../core.ts";
import type { Db, Tx } from "../database/store.ts";
import { ApiError } from "../http/api-error.ts";
import { logText } from "../sessions/log-text.ts";
import { isFinished, termsOf } from "../sessions/row.ts";
import type { FinishedRow } from "../sessions/row.ts";
import type { SessionRow } from "../sessions/tables.ts";
import type { Ledger } from "./ledger.ts";

/** A session that has ended, before or after it is stored. */
export interface Ended {
  readonly row: FinishedRow;
  readonly game: Game;
  readonly log: readonly LogEntry[];
}

export interface SettlementPorts {
  /** Whether no person could have played this. Pure, and asked only outside practice. */
  mustHold(ended: Ended): boolean;
  /** The receipt of an accepted result. It reads through `db` alone. */
  sign(db: Db, row: FinishedRow): Promise<string | null>;
}

/** Runs in the transaction that settles a session of any mode, after the ledger's listeners. */
export type SettledListener = (tx: Tx, ended: Ended) => Promise<void>;

/** Turns an ended session into a result, once, and corrects its status later. */
export class Settlement {
  readonly #core: Core;
  readonly #ledger: Ledger;
  readonly #ports: SettlementPorts;
  readonly #listeners: SettledListener[] = [];

  constructor(core: Core, ledger: Ledger, ports: SettlementPorts) {
    this.#core = core;
    this.#ledger = ledger;
    this.#ports = ports;
  }

  listen(listener: SettledListener): void {
    this.#listeners.push(listener);
  }

  /** `claimed` is the row as its owner claimed it. A later claim makes this fail. */
  async settle(
    claimed: SessionRow,
    game: Game,
    state: SessionState,
    log: readonly LogEntry[],
  ): Promise<FinishedRow> {
    const { store, clock } = this.#core;
    const practice = claimed.mode === "practice";
    const ending = {
      ...state.ending!,
      // When it ended rather than when it was settled, so that a late sweep counts it in the right period.
      finished_at: Math.min(clock.now(), claimed.started_at + claimed.refunded_ms + state.at),
      score: scoreOf(game, termsOf(claimed), state),
      moves: state.moves,
      undos: state.undos,
      elapsed_ms: state.at,
      log: logText(log),
      hosted: 0,
    };
    const accepted: FinishedRow = { ...claimed, ...ending, status: "accepted" };
    const status: Status =
      !practice && this.#ports.mustHold({ row: accepted, game, log }) ? "held" : "accepted";
    const receipt = status === "accepted" ? await this.#ports.sign(store.db, accepted) : null;

    return (practice ? store : this.#ledger).transaction(async (tx) => {
      const stored = await tx.db
        .updateTable("sessions")
        .set({ ...ending, status, receipt })
        .where("id", "=", claimed.id)
        .where("owner", "=", claimed.owner)
        .where("finished_at", "is", null)
        .returning("holder")
        .executeTakeFirst();
      if (stored === undefined)
        throw new ApiError("server.unavailable", "The session has moved to another owner.");
      await tx.db.deleteFrom("log_chunks").where("session_id", "=", claimed.id).execute();
      const row: FinishedRow = { ...accepted, ...stored, status, receipt };
      if (!practice) await this.#ledger.record(tx, row, null);
      for (const listener of this.#listeners) await listener(tx, { row, game, log });
      if (row.opens_at !== null) return row;
      // Settling a match's last session opens its deal.
      const opened = await tx.db
        .selectFrom("sessions")
        .select("opens_at")
        .where("id", "=", row.id)
        .executeTakeFirstOrThrow();
      return { ...row, ...opened };
    });
  }

  /**
   * Releases or voids a result outside practice, as a new ledger entry. `tx` must come from the ledger.
   * Gives null if there is no such result or it has that status already.
   */
  async correct(tx: Tx, sessionId: string, status: Exclude<Status, "held">): Promise<FinishedRow | null> {
    const before = await tx.db
      .selectFrom("sessions")
      .selectAll()
      .where("id", "=", sessionId)
      .executeTakeFirst();
    if (before === undefined || !isFinished(before) || before.mode === "practice" || before.status === status)
      return null;
    const receipt = status === "accepted" ? await this.#ports.sign(tx.db, { ...before, status }) : null;
    await tx.db.updateTable("sessions").set({ status, receipt }).where("id", "=", sessionId).execute();
    const row: FinishedRow = { ...before, status, receipt };
    await this.#ledger.record(tx, row, before.status);
    return row;
  }
}
