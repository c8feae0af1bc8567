// What keeps the ledger's transactions apart. Each has the players and matches that it touches to itself.
import { MODES } from "../../../shared/protocol/modes.ts";
import { lock, lockEach, lockShared, tryLockEach } from "../../platform/database/dialect.ts";
import type { Store, Tx } from "../../platform/database/store.ts";
import type { SessionRow } from "../sessions/tables.ts";

type Work<Value> = (tx: Tx) => Promise<Value>;

const held = new WeakMap<Tx, Set<string> | "everything">();

/** Undoes a transaction that needs a key which another has. Waiting for it out of order could deadlock. */
class KeyTaken extends Error {}

export function playerKey(id: string): string {
  return `player/${id}`;
}

export function matchKey(id: string): string {
  return `match/${id}`;
}

export function keysOfResult(row: Pick<SessionRow, "player_id" | "mode" | "contest_id">): string[] {
  return [playerKey(row.player_id), ...(MODES[row.mode].match ? [matchKey(row.contest_id!)] : [])];
}

export function runAlone<Value>(store: Store, work: Work<Value>): Promise<Value> {
  return store.transaction(async (tx) => {
    await lock(tx.db, "ledger");
    held.set(tx, "everything");
    return work(tx);
  });
}

/** It waits for keys only at its start, and in one order. Each new try starts with more of them, so the tries end. */
export async function runWithKeys<Value>(
  store: Store,
  keys: readonly string[],
  work: Work<Value>,
): Promise<Value> {
  const needed = new Set(keys);
  for (;;) {
    try {
      return await store.transaction(async (tx) => {
        await lockShared(tx.db, "ledger");
        await lockEach(tx.db, "ledgerKey", [...needed]);
        held.set(tx, needed);
        return work(tx);
      });
    } catch (error) {
      if (!(error instanceof KeyTaken)) throw error;
    }
  }
}

/**
 * Gives a transaction of the ledger more keys, at any point and in any order. Call it before reading what they
 * guard. If another transaction has one, this one is undone, and runs again once it has them all.
 */
export async function lockKeys(tx: Tx, keys: readonly string[]): Promise<void> {
  const own = held.get(tx);
  if (own === undefined) throw new Error("Only a transaction of the ledger can lock keys.");
  if (own === "everything") return;
  const missing = keys.filter((key) => !own.has(key));
  for (const key of missing) own.add(key);
  if (!(await tryLockEach(tx.db, "ledgerKey", missing))) throw new KeyTaken();
}
