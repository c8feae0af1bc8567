import type { Recomputation } from "../../../shared/protocol/boards.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db } from "../../platform/database/store.ts";
import { batchSizes, inTimedBatches, pace } from "../../platform/pacing/pace.ts";
import { lastEntry, playersChangedAfter } from "../../play/results/ledger.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import { AFTER_EVERY_PLACE, placeOf } from "./place.ts";
import { keyText } from "./ranked-table.ts";
import type { EntryKey, NewEntry, RankedTable } from "./ranked-table.ts";
import { recountSpans } from "./spans.ts";
import type { SpanKey } from "./spans.ts";

/** The players whose ids come after one, up to and including another. */
export interface PlayerRange {
  readonly after: string;
  readonly last: string;
}

/** A family of boards that follows from the results. */
export interface Derivation {
  /** What its boards' keys start with. */
  readonly prefix: string;
  /** In pages, the entries that some players have earned. Of a player's entries for one board, the best stands. */
  entriesOf(db: Db, players: PlayerRange): AsyncIterable<NewEntry[]>;
}

/** Enough to share the statements, and few enough that all their entries fit in memory. */
const PLAYERS_AT_ONCE = 64;

/** An entry to store, or with null to remove. */
interface Repair extends EntryKey {
  readonly entry: NewEntry | null;
}

/** Checks the counts and then the entries while play goes on. It holds up results only for moments. */
export async function recompute(
  db: Db,
  ledger: Ledger,
  table: RankedTable,
  derivations: readonly Derivation[],
): Promise<Recomputation> {
  const report = { players: 0, corrected: 0 };
  let span: SpanKey | undefined;
  for await (const size of batchSizes()) {
    const { last, corrected } = await ledger.transaction((tx) => recountSpans(tx.db, size, span));
    span = last;
    report.corrected += corrected;
    if (span === undefined) break;
  }

  /** Gives the players whose repairs it has left, because a result of theirs came in between. */
  async function reconcile(players: PlayerRange): Promise<Set<string>> {
    const since = await lastEntry(db);
    const left = new Set<string>();
    for await (const repairs of inTimedBatches(await repairsFor(db, derivations, players))) {
      const keys = repairs.map(({ playerId }) => playerKey(playerId));
      await ledger.transactionFor(keys, async (tx) => {
        const changed = await playersChangedAfter(tx, since);
        const sound = repairs.filter(({ playerId }) => !changed.has(playerId));
        await table.set(
          tx,
          sound.flatMap(({ entry }) => entry ?? []),
        );
        await table.remove(
          tx,
          sound.filter(({ entry }) => entry === null),
        );
        report.corrected += sound.length;
        for (const { playerId } of repairs) if (changed.has(playerId)) left.add(playerId);
      });
    }
    return left;
  }

  let after = "";
  for await (const page of pagesOf(db.selectFrom("players").select("id"), ["id"], {
    size: PLAYERS_AT_ONCE,
  })) {
    const left = await reconcile({ after, last: page.at(-1)!.id });
    for (const { id } of page) {
      // Alone, or an active player could keep the others' long histories being read for ever.
      if (left.has(id)) while ((await reconcile({ after, last: id })).has(id));
      after = id;
    }
    report.players += page.length;
  }
  return report;
}

/** For the entries that are wrong, missing or surplus. */
async function repairsFor(
  db: Db,
  derivations: readonly Derivation[],
  players: PlayerRange,
): Promise<Repair[]> {
  const unmet = await bestEntries(db, derivations, players);
  const repairs: Repair[] = [];
  const stored = db
    .selectFrom("board_entries")
    .select(["player_id", "board", "place", "session_id"])
    .where("player_id", "<=", players.last);
  for await (const page of pagesOf(stored, ["player_id", "board"], { after: [players.after] })) {
    for (const { player_id: playerId, board, place, session_id } of page) {
      const key = { playerId, board };
      const best = unmet.get(keyText(key));
      if (best === undefined) {
        if (derivations.some(({ prefix }) => board.startsWith(prefix))) repairs.push({ ...key, entry: null });
      } else if (best.some((entry) => placeOf(entry) === place && (entry.sessionId ?? null) === session_id)) {
        unmet.delete(keyText(key));
      }
    }
  }
  for (const [entry] of unmet.values()) repairs.push({ board: entry.board, playerId: entry.playerId, entry });
  return repairs;
}

/** For each player and board, the best entry, and any that equal it in both score and time. */
async function bestEntries(
  db: Db,
  derivations: readonly Derivation[],
  players: PlayerRange,
): Promise<Map<string, [NewEntry, ...NewEntry[]]>> {
  const best = new Map<string, [NewEntry, ...NewEntry[]]>();
  for (const derivation of derivations) {
    for await (const entries of derivation.entriesOf(db, players)) {
      for (const entry of entries) {
        const rivals = best.get(keyText(entry));
        const [place, toBeat] = [placeOf(entry), rivals ? placeOf(rivals[0]) : AFTER_EVERY_PLACE];
        if (place < toBeat) best.set(keyText(entry), [entry]);
        else if (place === toBeat) rivals!.push(entry);
      }
    }
    await pace();
  }
  return best;
}
