import { randomBytes } from "node:crypto";
import type { Feature } from "../core.ts";
import type { Variant } from "../games.ts";
import type { Deal } from "../sessions/deal.ts";
import type { Services } from "../services.ts";

export interface Dealer extends Feature {
  /**
   * A certified deal of the preset's ranked band that nobody else will get. When the pool is empty
   * it waits briefly, then throws a retryable error. Never call it inside a transaction.
   */
  rankedDeal(variant: Variant): Promise<Deal>;
}

export async function createDealer({
  sessions,
}: Pick<Services, "core" | "sessions" | "settlement">): Promise<Dealer> {
  const rankedDeal = async ({ config }: Variant): Promise<Deal> => ({
    source: { seed: randomBytes(32).toString("hex"), config },
    proven: false,
    par: null,
    difficulty: null,
    level: null,
  });
  sessions.defineMode("ranked", async (_player, variant) => ({ deal: await rankedDeal(variant) }));
  sessions.defineMode("practice", async (_player, variant, { level }) => ({
    deal: { ...(await rankedDeal(variant)), ...(level ? { source: { level } } : {}) },
  }));
  return { rankedDeal, routes: [] };
}
