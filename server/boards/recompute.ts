import { setImmediate as nextTurn } from "node:timers/promises";
import type { Recomputation } from "../../shared/protocol/boards.ts";
import type { Db, Tx } from "../database/store.ts";
import type { Ledger } from "../results/ledger.ts";
import { placeOf } from "./place.ts";
import type { NewEntry, RankedTable } from "./ranked-table.ts";
import { recountSpans } from "./spans.ts";
import type { SpanKey } from "./spans.ts";

/** A family of boards that follows from the results. */
export interface Derivation {
  /** What its boards' keys start with. */
  readonly prefix: string;
  /** Every entry that a player ought to have on them. */
  entriesOf(db: Db, playerId: string): Promise<NewEntry[]>;
}

/** Keeps a statement well under either database's limit of parameters. */
const WRITE_BATCH = 200;

/** Checks the counts and then each player's entries, one short transaction at a time, while play goes on. */
export async function recompute(
  ledger: Ledger,
  table: RankedTable,
  derivations: readonly Derivation[],
): Promise<Recomputation> {
  const report = { players: 0, corrected: 0 };
  let span: SpanKey | undefined;
  do {
    const { last, corrected } = await ledger.transaction(({ db }) => recountSpans(db, span));
    span = last;
    report.corrected += corrected;
    await nextTurn();
  } while (span !== undefined);

  let playerId: string | undefined = "";
  while (playerId !== undefined) {
    const previous: string = playerId;
    playerId = await ledger.transaction(async (tx) => {
      const player = await tx.db
        .selectFrom("players")
        .select("id")
        .where("id", ">", previous)
        .orderBy("id")
        .limit(1)
        .executeTakeFirst();
      if (player === undefined) return undefined;
      report.players += 1;
      report.corrected += await reconcile(tx, table, derivations, player.id);
      return player.id;
    });
    await nextTurn();
  }
  return report;
}

/** Gives how many of the player's entries were wrong, missing or surplus. */
async function reconcile(
  tx: Tx,
  table: RankedTable,
  derivations: readonly Derivation[],
  playerId: string,
): Promise<number> {
  const rows = await tx.db
    .selectFrom("board_entries")
    .selectAll()
    .where("player_id", "=", playerId)
    .execute();
  const unclaimed = new Map(rows.map((row) => [row.board, row]));
  const wrong: NewEntry[] = [];
  for (const derivation of derivations) {
    for (const entry of await derivation.entriesOf(tx.db, playerId)) {
      const stored = unclaimed.get(entry.board);
      if (stored?.place !== placeOf(entry) || stored.session_id !== (entry.sessionId ?? null))
        wrong.push(entry);
      unclaimed.delete(entry.board);
    }
  }
  const surplus = [...unclaimed.keys()]
    .filter((board) => derivations.some(({ prefix }) => board.startsWith(prefix)))
    .map((board) => ({ board, playerId }));
  for (let from = 0; from < Math.max(wrong.length, surplus.length); from += WRITE_BATCH) {
    await table.set(tx, wrong.slice(from, from + WRITE_BATCH));
    await table.remove(tx, surplus.slice(from, from + WRITE_BATCH));
  }
  return wrong.length + surplus.length;
}
