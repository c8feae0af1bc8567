import { isAborted } from "../../../shared/session/session.ts";
import type { Tx } from "../../platform/database/store.ts";
import type { Effect } from "../results/ledger.ts";
import type { Ending } from "../results/settlement.ts";
import { aidsOf } from "../sessions/row.ts";
import type { SessionRow } from "../sessions/tables.ts";
import { addToBalance, findWallet } from "./wallets.ts";

/** Takes one booster from a session's player, or gives false if they have none. */
export async function spend(
  { db }: Tx,
  session: Pick<SessionRow, "id" | "player_id">,
  booster: string,
  at: number,
): Promise<boolean> {
  const wallet = await findWallet(db, session.player_id);
  if (wallet === undefined) return false;
  const taken = await db
    .updateTable("booster_balances")
    .set((eb) => ({ count: eb("count", "-", 1) }))
    .where("wallet", "=", wallet)
    .where("booster", "=", booster)
    .where("count", ">", 0)
    .returning("count")
    .executeTakeFirst();
  if (taken === undefined) return false;
  await db
    .insertInto("booster_entries")
    .values({ wallet, kind: "spend", booster, change: -1, at, session_id: session.id })
    .execute();
  return true;
}

/** A session that the server had to void gives its boosters back. One that an operator voids does not. */
export const refundAborted: Effect<Ending> = async (tx, endings) => {
  for (const { row } of endings) {
    if (row.boosters_used === null || !isAborted(row)) continue;
    const wallet = await findWallet(tx.db, row.player_id);
    if (wallet === undefined) continue;
    const { boosters } = aidsOf(row);
    // In one order, so that two refunds cannot each wait for a balance that the other has locked.
    for (const booster of Object.keys(boosters).sort()) {
      const change = boosters[booster]!;
      await addToBalance(tx, wallet, booster, change);
      await tx.db
        .insertInto("booster_entries")
        .values({ wallet, kind: "refund", booster, change, at: row.finished_at, session_id: row.id })
        .execute();
    }
  }
};
