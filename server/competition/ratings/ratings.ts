import { MODES } from "../../../shared/protocol/modes.ts";
import type { Feature } from "../../platform/core.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Variant } from "../../play/catalogue/catalogue.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import { recordOutcomes } from "../../play/results/outcomes.ts";
import type { Outcome } from "../../play/results/outcomes.ts";
import type { Boards } from "../boards/boards.ts";
import { RatingBoards } from "./board.ts";
import { adjustments, unrated } from "./duel.ts";
import type { Side } from "./duel.ts";
import { afterIdling, isProvisional } from "./glicko.ts";
import { ratingRoutes } from "./routes.ts";
import type { RatingKey, RatingRow } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly boards: Boards;
}

export interface Ratings extends Feature {
  readonly rateDuels: Effect<LedgerEntry>;
  /** The rating with which a player enters a duel now. */
  current(playerId: string, variant: Variant): Promise<{ rating: number; provisional: number }>;
  /** The key, in the ranked table, of a preset's board in the season of a time. */
  boardAt(variant: { game: string; preset: string }, time: number): string;
  /** Takes a player off this season's rating boards. Never call it inside a transaction. */
  unlist(playerId: string): Promise<void>;
}

/** Inactivity is counted in weeks. */
const LAPSE_EVERY_MS = 60_000;

export async function createRatings(services: Needs): Promise<Ratings> {
  const { core } = services;
  const boards = new RatingBoards(services);
  core.jobs.add({
    name: "rating lapses",
    everyMs: LAPSE_EVERY_MS,
    shared: true,
    run: () => boards.dropLapsed(),
  });
  const rateDuels: Effect<LedgerEntry> = async (tx, entries) => {
    const rated = entries.filter(({ row }) => MODES[row.mode].rated);
    for (const entry of rated) {
      // A duel is rated at the later of its entries, where a recomputation first sees both.
      if (rated.findLast(({ row }) => row.contest_id === entry.row.contest_id) === entry)
        await rateDuel(tx, entry, boards);
    }
  };
  return {
    rateDuels,
    async current(player_id, { game, preset }) {
      const now = core.clock.now();
      const row = await ratingOf(core.store.db, { player_id, game: game.name, preset }, now);
      const provisional = isProvisional(afterIdling(row, now - row.rated_at));
      return { rating: Math.round(row.rating), provisional: Number(provisional) };
    },
    boardAt: (variant, time) => boards.boardAt(variant, time).board,
    unlist: (playerId) => boards.unlist(playerId),
    routes: ratingRoutes(core, boards),
  };
}

async function ratingOf(db: Db, key: RatingKey, now: number): Promise<RatingRow> {
  const row = await db
    .selectFrom("ratings")
    .selectAll()
    .where("player_id", "=", key.player_id)
    .where("game", "=", key.game)
    .where("preset", "=", key.preset)
    .executeTakeFirst();
  return row ?? unrated(key, now);
}

/** By the ledger's time rather than the clock's, so that a recomputation gives the very same numbers. */
async function rateDuel(tx: Tx, { row, recordedAt: now }: LedgerEntry, boards: RatingBoards): Promise<void> {
  const { db } = tx;
  const matchId = row.contest_id!;
  const results = await db
    .selectFrom("sessions")
    .select(["player_id", "game", "preset", "score", "status", "reason"])
    .where("contest_id", "=", matchId)
    .where("finished_at", "is not", null)
    .execute();
  if (results.length < 2) return;
  const changes = await db
    .selectFrom("rating_changes")
    .selectAll()
    .where("match_id", "=", matchId)
    .orderBy("id")
    .execute();
  const sides: Side[] = [];
  for (const result of results) {
    const change = changes.findLast(({ player_id }) => player_id === result.player_id);
    sides.push({
      score: result.score!,
      status: result.status!,
      reason: result.reason,
      change,
      rating: await ratingOf(db, result, now),
    });
  }
  const adjusted = adjustments(matchId, sides[0]!, sides[1]!, now);
  for (const { rating, change } of adjusted) {
    await db
      .insertInto("ratings")
      .values(rating)
      .onConflict((conflict) => conflict.columns(["player_id", "game", "preset"]).doUpdateSet(rating))
      .execute();
    await db.insertInto("rating_changes").values(change).execute();
    await boards.show(tx, rating, now);
  }
  const terms = { matchId, mode: row.mode, game: row.game, preset: presetNameOf(row.preset) };
  const outcomes = adjusted.map(({ change: { player_id: playerId, cause } }): Outcome => {
    const opponentId = results.find(({ player_id }) => player_id !== playerId)!.player_id;
    const value = cause === "annulled" ? null : { ...terms, result: cause, opponentId };
    return { kind: "duel", subject: matchId, playerId, value };
  });
  await recordOutcomes(tx, outcomes, now);
}
