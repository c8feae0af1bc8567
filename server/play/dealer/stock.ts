import type { Game } from "../../../shared/contract/game.ts";
import { versionsPlayedAlike } from "../../../shared/contract/versions.ts";
import type { Db, Store } from "../../platform/database/store.ts";
import { derivedId } from "../../platform/ids.ts";
import type { Certified } from "./tasks.ts";

/** What stored deals are kept under. A seed proves nothing once the way of playing or the config has changed. */
export function stockName(game: Game, config: unknown, label: string): string {
  const version = Math.min(...versionsPlayedAlike(game));
  return `${game.name}/${label}/${derivedId(String(version), JSON.stringify(config))}`;
}

/** Deletes the deals that it gives, in one statement, so no other node can have them. */
export function drawDeals({ db }: Store, pool: string, count: number): Promise<Certified[]> {
  const oldest = db
    .selectFrom("pooled_deals")
    .select("id")
    .where("pool", "=", pool)
    .orderBy("id")
    .limit(count);
  return db
    .deleteFrom("pooled_deals")
    .where("id", "in", oldest.forUpdate().skipLocked())
    .returning(["seed", "par", "difficulty"])
    .execute();
}

export async function countDeals(db: Db, pool: string): Promise<number> {
  const { count } = await db
    .selectFrom("pooled_deals")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("pool", "=", pool)
    .executeTakeFirstOrThrow();
  return count;
}

export async function storeDeals(db: Db, deals: (Certified & { pool: string })[]): Promise<void> {
  if (deals.length > 0) await db.insertInto("pooled_deals").values(deals).execute();
}
