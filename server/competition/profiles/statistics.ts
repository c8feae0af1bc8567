import type { PresetStatistics, Tally } from "../../../shared/protocol/profiles.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { HOUR_MS } from "../../platform/time/durations.ts";
import { splitEditionKey } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import { lastEntry, playersChangedAfter } from "../../play/results/ledger.ts";
import type { Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import { openRankedSession } from "../../play/sessions/attempt.ts";
import { modeHas, modeLacks } from "../../play/sessions/mode-conditions.ts";
import { BY_START, selectOutlines } from "./player-sessions.ts";
import type { Outline } from "./player-sessions.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
}

/** Its `preset` is an edition's key. */
interface Count extends Omit<PresetStatistics, "edition"> {
  /** When the latest of its games started. */
  readonly latest: number;
}

/** Fewer games are counted again in less time than storing their count takes. */
const FEWEST_TO_STORE = 100;
/** No clock is this far behind, and no start takes this long to store, so no earlier session can still appear. */
const STORED_AFTER_MS = HOUR_MS;

const NO_GAMES: Tally = {
  played: 0,
  won: 0,
  streak: 0,
  bestStreak: 0,
  bestScore: null,
  fastestWinMs: null,
  fewestMovesToWin: null,
};

/**
 * Counts accepted results when asked, so that settling pays nothing. The count of a long history is
 * stored, and carried on from there until a correction discards it. Practice expires, so it is always counted afresh.
 */
export class Statistics {
  readonly #services: Needs;

  constructor(services: Needs) {
    this.#services = services;
  }

  /** The preset played last comes first. */
  async of(playerId: string): Promise<PresetStatistics[]> {
    const { db } = this.#services.core.store;
    const { counts, through } = await this.#earlierCounts(playerId);
    await addGames(db, playerId, counts, "ranked", through);
    await addGames(db, playerId, counts, "practice");
    return counts
      .sort((a, b) => b.latest - a.latest)
      .map(({ latest: _latest, ...count }) => ({ ...count, ...splitEditionKey(count.preset) }));
  }

  /** Of the results outside practice, up to a time before which no other can be settled. */
  async #earlierCounts(player_id: string): Promise<{ counts: Count[]; through: number }> {
    const { core, ledger } = this.#services;
    const { db } = core.store;
    const since = await lastEntry(db);
    const stored = await db
      .selectFrom("tallies")
      .selectAll()
      .where("player_id", "=", player_id)
      .executeTakeFirst();
    const openSince = (await openRankedSession(core.store, player_id))?.started_at ?? Infinity;
    const through = Math.max(
      stored?.through ?? 0,
      Math.min(openSince - 1, core.clock.now() - STORED_AFTER_MS),
    );
    const counts = JSON.parse(stored?.counts ?? "[]") as Count[];
    if ((await addGames(db, player_id, counts, "ranked", stored?.through, through)) >= FEWEST_TO_STORE) {
      const row = { player_id, through, counts: JSON.stringify(counts) };
      await ledger.transactionFor([playerKey(player_id)], async (tx) => {
        if ((await playersChangedAfter(tx, since)).has(player_id)) return;
        await tx.db
          .insertInto("tallies")
          .values(row)
          .onConflict((conflict) => conflict.column("player_id").doUpdateSet(row))
          .execute();
      });
    }
    return { counts, through };
  }
}

export async function discardCorrectedCounts({ db }: Tx, entries: readonly LedgerEntry[]): Promise<void> {
  const corrected = entries.flatMap(({ row, previousStatus }) => (previousStatus ? row.player_id : []));
  if (corrected.length > 0) await db.deleteFrom("tallies").where("player_id", "in", corrected).execute();
}

/** Adds the games that started after one time and up to another. Gives how many sessions it has read. */
async function addGames(
  db: Db,
  playerId: string,
  counts: Count[],
  kind: "ranked" | "practice",
  after = 0,
  through = Number.MAX_SAFE_INTEGER,
): Promise<number> {
  const sessions = selectOutlines(db, playerId)
    .where(kind === "ranked" ? modeHas("rankedDeal") : modeLacks("competitive"))
    .where("started_at", "<=", through);
  let read = 0;
  for await (const page of pagesOf(sessions, BY_START, { after: [after] })) {
    read += page.length;
    for (const session of page.filter(({ status }) => status === "accepted")) {
      const { game, preset, started_at } = session;
      let index = counts.findIndex((count) => count.game === game && count.preset === preset);
      if (index < 0)
        index = counts.push({ game, preset, ranked: NO_GAMES, practice: NO_GAMES, latest: 0 }) - 1;
      const count = counts[index]!;
      counts[index] = {
        ...count,
        [kind]: withLater(count[kind], session),
        latest: Math.max(count.latest, started_at),
      };
    }
  }
  return read;
}

function withLater(tally: Tally, { outcome, score, moves, elapsed_ms }: Outline): Tally {
  const played = tally.played + 1;
  const bestScore = Math.max(tally.bestScore ?? -Infinity, score!);
  if (outcome !== "won") return { ...tally, played, bestScore, streak: 0 };
  return {
    played,
    won: tally.won + 1,
    streak: tally.streak + 1,
    bestStreak: Math.max(tally.bestStreak, tally.streak + 1),
    bestScore,
    fastestWinMs: Math.min(tally.fastestWinMs ?? Infinity, elapsed_ms!),
    fewestMovesToWin: Math.min(tally.fewestMovesToWin ?? Infinity, moves!),
  };
}
