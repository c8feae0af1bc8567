import { randomBytes } from "node:crypto";
import type { Game } from "../../../shared/contract/game.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { StartRequest } from "../../../shared/protocol/sessions.ts";
import type { Feature } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Variant } from "../catalogue/catalogue.ts";
import type { GameCore } from "../core.ts";
import type { Effect } from "../results/ledger.ts";
import type { Ending } from "../results/settlement.ts";
import type { Deal } from "../sessions/deal.ts";
import type { Sessions } from "../sessions/sessions.ts";
import { Hints } from "./hints.ts";
import { LadderDeals } from "./ladder-deals.ts";
import { OperatorLevels } from "./operator-levels.ts";
import { ownLevel } from "./own-level.ts";
import { Pools } from "./pools.ts";
import type { PoolSize } from "./pools.ts";
import { dealerRoutes } from "./routes.ts";
import { Workers } from "./workers.ts";

interface Needs {
  readonly core: GameCore;
  readonly sessions: Sessions;
}

/** Deals the level that a practice game names, if it is open to the player. */
type LevelDealer = (playerId: string, game: Game, level: number | string) => Promise<Deal>;

export interface Dealer extends Feature {
  readonly forgetHints: Effect<Ending>;
  readonly ladderDeals: LadderDeals;
  readonly operatorLevels: OperatorLevels;
  dealLevelsWith(dealer: LevelDealer): void;
  /**
   * A certified deal of the preset's ranked band that nobody else will get. When the pool is empty
   * it waits briefly, then throws a retryable error. Never call it inside a transaction.
   */
  rankedDeal(variant: Variant): Promise<Deal>;
  /** How many deals are ready in each pool, stored or drawn by this node. */
  poolSizes(): Promise<PoolSize[]>;
  /** Replaces the stored deals with new ones. Call it before any has been given out. */
  discardPooled(tx: Tx): Promise<void>;
}

export async function createDealer({ core, sessions }: Needs): Promise<Dealer> {
  const workers = new Workers(core);
  const levels = await OperatorLevels.load(core, workers);
  const pools = new Pools(core, workers);
  let dealLevel: LevelDealer;
  const hints = new Hints(core, sessions, workers);

  async function practiceDeal(player: Player, variant: Variant, request: StartRequest): Promise<Deal> {
    const { game, config, rankedSeconds } = variant;
    const { level = null, difficulty } = request;
    if (level === null) {
      if (rankedSeconds !== null) return pools.take(variant, difficulty ?? "medium");
      const source = { seed: randomBytes(32).toString("hex"), config };
      return { source, proven: false, par: null, difficulty: null, level: null };
    }
    if (difficulty !== undefined)
      throw new ApiError("request.invalid", "Choose a level or a difficulty, not both.");
    return typeof level === "string" || typeof level === "number"
      ? dealLevel(player.id, game, level)
      : ownLevel(core.limits, player.id, game, level);
  }

  const rankedDeal = (variant: Variant): Promise<Deal> => pools.take(variant, "ranked");
  sessions.defineMode("ranked", async (_player, variant) => ({ deal: await rankedDeal(variant) }));
  sessions.defineMode("practice", async (...start) => ({ deal: await practiceDeal(...start) }));
  pools.fill();
  core.games.onChange(() => pools.fill());

  return {
    async forgetHints(tx, endings) {
      for (const { row } of endings) if (MODES[row.mode].hints) await hints.forget(tx, row.id);
    },
    ladderDeals: new LadderDeals(core.store.db, workers),
    operatorLevels: levels,
    dealLevelsWith: (dealer) => void (dealLevel = dealer),
    rankedDeal,
    poolSizes: () => pools.sizes(),
    async discardPooled(tx) {
      await tx.db.deleteFrom("pooled_deals").execute();
      tx.afterCommit(() => pools.fill());
    },
    routes: dealerRoutes(core.games, levels, hints),
    close: async () => void (await Promise.all([pools.stop(), workers.close()])),
  };
}
