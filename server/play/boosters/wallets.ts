import type { Balances, BoosterHistory, BoosterHistoryQuery } from "../../../shared/protocol/boosters.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { pageOf } from "../../platform/http/paging.ts";

/**
 * What a player's boosters are kept under. For a studio's user that is the studio's id, so a grant needs no
 * account yet, and the first visit has nothing to move. No player's id has a colon.
 */
export function walletOf({ id, externalId }: { id: string; externalId: string | null }): string {
  return externalId === null ? id : walletOfUser(externalId);
}

export function walletOfUser(externalId: string): string {
  return `user:${externalId}`;
}

/** Undefined for a player who is unknown or deleted. In a transaction, a deletion waits for its end. */
export async function findWallet(db: Db, playerId: string): Promise<string | undefined> {
  const player = await db
    .selectFrom("players")
    .select(["id", "external_id as externalId"])
    .where("id", "=", playerId)
    .where("deleted_at", "is", null)
    .$if(db.isTransaction, (query) => query.forShare())
    .executeTakeFirst();
  return player && walletOf(player);
}

export async function walletOfPlayer(db: Db, playerId: string): Promise<string> {
  const wallet = await findWallet(db, playerId);
  if (wallet === undefined) throw new ApiError("account.not_found");
  return wallet;
}

export async function balancesOf(db: Db, wallet: string): Promise<Balances> {
  const rows = await db
    .selectFrom("booster_balances")
    .select(["booster", "count"])
    .where("wallet", "=", wallet)
    .orderBy("booster")
    .execute();
  return { balances: Object.fromEntries(rows.map(({ booster, count }) => [booster, count])) };
}

/** Newest first. */
export async function historyOf(
  db: Db,
  wallet: string,
  { cursor, limit }: BoosterHistoryQuery,
): Promise<BoosterHistory> {
  const rows = await db
    .selectFrom("booster_entries")
    .select(["id", "at", "kind", "booster", "change", "key", "session_id as sessionId"])
    .where("wallet", "=", wallet)
    .where("id", "<", Number(cursor ?? Number.MAX_SAFE_INTEGER))
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const { page, next } = pageOf(rows, limit, ({ id }) => id);
  return { entries: page, next };
}

/** Changes a balance, and gives it. It stays locked until the transaction ends, even after a change of 0. */
export async function addToBalance(
  { db }: Tx,
  wallet: string,
  booster: string,
  change: number,
): Promise<number> {
  const { count } = await db
    .insertInto("booster_balances")
    .values({ wallet, booster, count: change })
    .onConflict((conflict) =>
      conflict
        .columns(["wallet", "booster"])
        .doUpdateSet((eb) => ({ count: eb("booster_balances.count", "+", change) })),
    )
    .returning("count")
    .executeTakeFirstOrThrow();
  return count;
}

/** Call it in the transaction that deletes a player's account, while that still names the studio's user. */
export async function forgetBoosters({ db }: Tx, playerId: string): Promise<void> {
  const player = await db
    .selectFrom("players")
    .select(["id", "external_id as externalId"])
    .where("id", "=", playerId)
    .forUpdate()
    .executeTakeFirstOrThrow();
  await db.deleteFrom("booster_balances").where("wallet", "=", walletOf(player)).execute();
  await db.deleteFrom("booster_entries").where("wallet", "=", walletOf(player)).execute();
}
