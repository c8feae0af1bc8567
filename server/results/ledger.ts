import { sql } from "kysely";
import type { Status } from "../../shared/protocol/sessions.ts";
import type { Core } from "../core.ts";
import type { Tx } from "../database/store.ts";
import type { FinishedRow } from "../sessions/row.ts";

export interface LedgerEntry {
  readonly entry: number;
  /** The session, with its new status. */
  readonly row: FinishedRow;
  /** Null when the session has just been settled; otherwise this entry is a correction. */
  readonly previousStatus: Status | null;
}

/** Derives boards, ratings and the like from an entry, in the transaction that records it. */
export type LedgerListener = (tx: Tx, entry: LedgerEntry) => Promise<void>;

/** Any number, the same on every node. */
const LEDGER_LOCK = 0x6c656467;

/** The results outside practice, in commit order. */
export class Ledger {
  readonly #core: Core;
  readonly #listeners: LedgerListener[] = [];

  constructor(core: Core) {
    this.#core = core;
  }

  listen(listener: LedgerListener): void {
    this.#listeners.push(listener);
  }

  /**
   * A transaction that runs alone among its kind, across all nodes. That numbers entries in commit
   * order, and lets whatever is derived from results be read and rewritten without further locks.
   */
  transaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    const { store } = this.#core;
    return store.transaction(async (tx) => {
      if (store.dialect === "postgres")
        await sql`select pg_advisory_xact_lock(${LEDGER_LOCK})`.execute(tx.db);
      return work(tx);
    });
  }

  /** `tx` must come from `transaction`. */
  async record(tx: Tx, row: FinishedRow, previousStatus: Status | null): Promise<void> {
    const { entry } = await tx.db
      .insertInto("ledger")
      .values({
        entry: sql<number>`(select coalesce(max(entry), 0) + 1 from ledger)`,
        session_id: row.id,
        status: row.status,
        previous_status: previousStatus,
        recorded_at: this.#core.clock.now(),
      })
      .returning("entry")
      .executeTakeFirstOrThrow();
    for (const listener of this.#listeners) await listener(tx, { entry, row, previousStatus });
  }
}
