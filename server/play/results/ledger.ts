import { sql } from "kysely";
import type { Status } from "../../../shared/protocol/sessions.ts";
import type { Core } from "../../platform/core.ts";
import { lock } from "../../platform/database/dialect.ts";
import { listed } from "../../platform/database/lists.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { FinishedRow } from "../sessions/row.ts";

interface Change {
  /** The session, with its new status. */
  readonly row: FinishedRow;
  /** Null when the session has just been settled; otherwise this entry is a correction. */
  readonly previousStatus: Status | null;
}

export interface LedgerEntry extends Change {
  readonly entry: number;
  readonly recordedAt: number;
}

/** Something that results set off. It runs in the transaction that stores them, once all of them are stored. */
export type Effect<Item> = (tx: Tx, items: readonly Item[]) => Promise<void>;

const LAST_ENTRY = sql<number>`(select coalesce(max(entry), 0) from ledger)`;

/** Zero while the ledger is empty. */
export async function lastEntry(db: Db): Promise<number> {
  return (await db.selectNoFrom(LAST_ENTRY.as("last")).executeTakeFirstOrThrow()).last;
}

/** The players with an entry after a given one. What was worked out for any other since then still holds. */
export async function playersChangedAfter({ db }: Tx, entry: number): Promise<Set<string>> {
  const rows = await db
    .selectFrom("ledger")
    .select((eb) =>
      eb.selectFrom("sessions").select("player_id").whereRef("id", "=", "session_id").as("player"),
    )
    .where("entry", ">", entry)
    .execute();
  return new Set(rows.map(({ player }) => player!));
}

/** The results of the competitive modes, in commit order. Boards, ratings and the like are derived from it. */
export class Ledger {
  /** What each entry sets off, in order. The composition root fills it in. */
  readonly effects: Effect<LedgerEntry>[] = [];
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /**
   * A transaction that runs alone among its kind, across all nodes. That numbers entries in commit
   * order, and lets whatever is derived from results be read and rewritten without further locks.
   */
  transaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    const { store } = this.#core;
    return store.transaction(async (tx) => {
      await lock(tx.db, "ledger");
      return work(tx);
    });
  }

  /** `tx` must come from `transaction`. Of the results that are accepted, no two may be one player's. */
  async record(tx: Tx, changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const recordedAt = this.#core.clock.now();
    const entries = changes.map(({ row: { id, status }, previousStatus }, index) => {
      return { place: index + 1, id, status, previousStatus, recordedAt };
    });
    const { rows } = await sql<{ entry: number }>`
      insert into ledger (entry, session_id, status, previous_status, recorded_at)
      select ${LAST_ENTRY} + place, id, status, "previousStatus", "recordedAt" from ${listed(entries)}
      returning entry`.execute(tx.db);
    const first = Math.min(...rows.map(({ entry }) => entry));
    const recorded = changes.map((change, index) => ({ ...change, entry: first + index, recordedAt }));
    for (const effect of this.effects) await effect(tx, recorded);
  }
}
