import { MODES } from "../../../shared/protocol/modes.ts";
import type { Status } from "../../../shared/protocol/sessions.ts";
import type { Core } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { append } from "./entries.ts";
import { lockKeys, playerKey, runAlone, runWithKeys } from "./locks.ts";

export { lastEntry, lastNumber, playersChangedAfter } from "./entries.ts";

interface Change {
  /** The session, with its new status. */
  readonly row: FinishedRow;
  /** Null when the session has just been settled; otherwise this entry is a correction. */
  readonly previousStatus: Status | null;
  /** How far the player got, from 0 to 1. Only a match's session that has just been played to its end has it. */
  readonly progress?: number | undefined;
}

export interface LedgerEntry extends Change {
  readonly recordedAt: number;
}

/**
 * Something that results set off. It runs in the transaction that stores them, once all of them are stored.
 * In a competitive mode it has their players to itself, and their matches, and their rivals in a duel. Other
 * players' results go on meanwhile. It may be undone and run again.
 */
export type Effect<Item> = (tx: Tx, items: readonly Item[]) => Promise<void>;

/** Gives outcomes their places in the ledger's order, after the results that `tx` has entered so far. */
export function announce(tx: Tx, outcomeIds: readonly number[], at: number): Promise<void> {
  const entry = { session_id: null, status: "accepted", previous_status: null, recorded_at: at } as const;
  return append(
    tx,
    outcomeIds.map((outcome_id) => ({ ...entry, outcome_id })),
  );
}

/** The results of the competitive modes, in one order. Boards, ratings and the like are derived from it. */
export class Ledger {
  /** What each entry sets off, in order. The composition root fills it in. */
  readonly effects: Effect<LedgerEntry>[] = [];
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** A transaction that has some players or matches to itself, across all nodes. `work` may be undone and run again. */
  transactionFor<Value>(keys: readonly string[], work: (tx: Tx) => Promise<Value>): Promise<Value> {
    return runWithKeys(this.#core.store, keys, work);
  }

  /** A transaction that has every key. No node settles anything meanwhile, so it is for rare, short steps. */
  transaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    return runAlone(this.#core.store, work);
  }

  /** `tx` must have the keys of the results. Of those that are accepted and took the seat, no two may be one player's. */
  async record(tx: Tx, changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    await lockRivals(tx, changes);
    const recordedAt = this.#core.clock.now();
    await append(
      tx,
      changes.map(({ row, previousStatus }) => ({
        session_id: row.id,
        outcome_id: null,
        status: row.status,
        previous_status: previousStatus,
        recorded_at: recordedAt,
      })),
    );
    const recorded = changes.map((change) => ({ ...change, recordedAt }));
    for (const effect of this.effects) await effect(tx, recorded);
  }
}

/** Before the entries are made, so that the ledger has each player's duels in the order in which they are rated. */
async function lockRivals(tx: Tx, changes: readonly Change[]): Promise<void> {
  const duels = changes.flatMap(({ row }) => (MODES[row.mode].rated ? row.contest_id! : []));
  if (duels.length === 0) return;
  const finished = await tx.db
    .selectFrom("sessions")
    .select("player_id")
    .where("contest_id", "in", duels)
    .where("finished_at", "is not", null)
    .execute();
  await lockKeys(
    tx,
    finished.map(({ player_id }) => playerKey(player_id)),
  );
}
