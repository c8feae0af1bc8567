import { randomBytes } from "node:crypto";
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
import { Ladder } from "./ladder.ts";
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

export interface Dealer extends Feature {
  /** Also forgets the session's hints. */
  readonly climbLadders: Effect<Ending>;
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
  const ladder = new Ladder(core.store.db, workers);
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
    if (level === "next" || typeof level === "number") return ladder.deal(player.id, game, level);
    return typeof level === "string"
      ? levels.deal(game, level)
      : ownLevel(core.limits, player.id, game, level);
  }

  const rankedDeal = (variant: Variant): Promise<Deal> => pools.take(variant, "ranked");
  sessions.defineMode("ranked", async (_player, variant) => ({ deal: await rankedDeal(variant) }));
  sessions.defineMode("practice", async (...start) => ({ deal: await practiceDeal(...start) }));
  const climbLadders: Effect<Ending> = async (tx, entries) => {
    for (const { row } of entries) {
      if (!MODES[row.mode].competitive) await ladder.record(tx, row);
      if (MODES[row.mode].hints) await hints.forget(tx, row.id);
    }
  };
  pools.fill();
  core.games.onChange(() => pools.fill());

  return {
    climbLadders,
    rankedDeal,
    poolSizes: () => pools.sizes(),
    async discardPooled(tx) {
      await tx.db.deleteFrom("pooled_deals").execute();
      tx.afterCommit(() => pools.fill());
    },
    routes: dealerRoutes(core.games, levels, ladder, hints),
    close: async () => void (await Promise.all([pools.stop(), workers.close()])),
  };
}
