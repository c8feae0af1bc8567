import type { Feature } from "../../platform/core.ts";
import type { Variant } from "../../play/catalogue/catalogue.ts";
import type { GameCore } from "../../play/core.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import type { Boards } from "../boards/boards.ts";
import { RatingBoards } from "./board.ts";
import { keyOf, unrated } from "./duel.ts";
import { afterIdling, isProvisional } from "./glicko.ts";
import { rateDuels, ratingsOf } from "./rate-duels.ts";
import { ratingRoutes } from "./routes.ts";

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
  return {
    rateDuels: (tx, entries) => rateDuels(tx, entries, boards),
    async current(player_id, { game, preset }) {
      const now = core.clock.now();
      const key = { player_id, game: game.name, preset };
      const row = (await ratingsOf(core.store.db, [key])).get(keyOf(key)) ?? unrated(key, now);
      const provisional = isProvisional(afterIdling(row, now - row.rated_at));
      return { rating: Math.round(row.rating), provisional: Number(provisional) };
    },
    boardAt: (variant, time) => boards.boardAt(variant, time).board,
    unlist: (playerId) => boards.unlist(playerId),
    routes: ratingRoutes(core, boards),
  };
}
