import type { Grant, NewGrant } from "../../../shared/protocol/boosters.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { addToBalance } from "./wallets.ts";

/** Adds to a balance, unless this key has done so before. */
export async function grant(tx: Tx, wallet: string, wanted: NewGrant, at: number): Promise<Grant> {
  const { key, booster, count } = wanted;
  const added = await tx.db
    .insertInto("booster_entries")
    .values({ wallet, kind: "grant", booster, change: count, at, key })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  const stored = await readGrant(tx, wallet, key);
  if (stored.booster !== booster || stored.count !== count) {
    throw new ApiError(
      "grant.key_reused",
      `This key has already granted ${stored.count} of ${stored.booster}.`,
    );
  }
  return { ...stored, repeated: !added, balance: await addToBalance(tx, wallet, booster, added ? count : 0) };
}

/** Takes a grant back, once, as far as the balance goes. A debt would make a later purchase seem lost. */
export async function revoke(tx: Tx, wallet: string, key: string, at: number): Promise<Grant> {
  const { booster, count } = await readGrant(tx, wallet, key);
  const balance = await addToBalance(tx, wallet, booster, 0);
  // Again under the balance's lock, so that two requests take it back once.
  const stored = await readGrant(tx, wallet, key);
  if (stored.takenBack !== null) return { ...stored, repeated: true, balance };
  const takenBack = Math.min(count, balance);
  const change = 0 - takenBack;
  await tx.db
    .insertInto("booster_entries")
    .values({ wallet, kind: "revocation", booster, change, at, key })
    .execute();
  return { ...stored, takenBack, repeated: false, balance: await addToBalance(tx, wallet, booster, change) };
}

async function readGrant(
  { db }: Tx,
  wallet: string,
  key: string,
): Promise<Omit<Grant, "repeated" | "balance">> {
  const entries = await db
    .selectFrom("booster_entries")
    .select(["kind", "booster", "change", "at"])
    .where("wallet", "=", wallet)
    .where("key", "=", key)
    .execute();
  const granted = entries.find(({ kind }) => kind === "grant");
  if (granted === undefined) throw new ApiError("grant.not_found");
  const revoked = entries.find(({ kind }) => kind === "revocation");
  const takenBack = revoked ? Math.abs(revoked.change) : null;
  return { key, booster: granted.booster, count: granted.change, grantedAt: granted.at, takenBack };
}
