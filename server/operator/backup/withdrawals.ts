import type { CarriedAccount } from "../../accounts/accounts.ts";
import type { PlayerRow } from "../../accounts/tables.ts";
import type { OperatorAction } from "../../platform/audit/audit.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import { openReader } from "../../platform/database/reader.ts";
import type { Location } from "../../platform/database/reader.ts";
import { deleteSecret, findSecret, storedSecret } from "../../platform/database/secrets.ts";
import type { Db } from "../../platform/database/store.ts";
import { adoptSigningKeys } from "../../play/proof/keys.ts";
import { adoptStoredKey } from "../keys/main-key.ts";

/** Where they wait for the server's next start. A backup of any age has the secrets, so it need not be migrated. */
export const WITHDRAWALS = "withdrawals";

/** The rights and the accounts that were withdrawn after a backup, which restoring it must not give back. */
export interface Withdrawals {
  readonly accounts: CarriedAccount[];
  /** The names of operators' keys. */
  readonly revokedKeys: string[];
  readonly removedWebhooks: string[];
}

/**
 * Compares a restored database with the one that it replaces. It takes on the rotated keys, and stores the rest
 * for the server's next start. Either may have any schema since the first release's.
 */
export async function noteWithdrawals(
  restored: Db,
  replacing: Location,
): Promise<Withdrawals & { rotatedKeys: number }> {
  const replaced = openReader(replacing);
  try {
    if ((await findSecret(restored, "token-key")) !== (await findSecret(replaced, "token-key")))
      throw new Error("it is another server's");
    const found = await findWithdrawals(restored, replaced);
    return await restored.transaction().execute(async (db) => {
      await deleteSecret(db, WITHDRAWALS);
      await storedSecret(db, WITHDRAWALS, () => JSON.stringify(found));
      const rotatedKeys = Number(await adoptStoredKey(db, replaced)) + (await adoptSigningKeys(db, replaced));
      return { ...found, rotatedKeys };
    });
  } finally {
    await replaced.destroy();
  }
}

async function findWithdrawals(restored: Db, replaced: Db): Promise<Withdrawals> {
  const { keys, webhooks } = await grantsIn(restored);
  // By the record of each withdrawal, since a database that is older than the backup lacks the newer grants too.
  const withdrawn = async (action: OperatorAction["action"], grants: string[]): Promise<string[]> => {
    const records = replaced.selectFrom("audit_log").select("subject").where("action", "=", action);
    const subjects = new Set((await records.execute()).map(({ subject }) => subject));
    return grants.filter((grant) => subjects.has(grant));
  };
  return {
    accounts: await changedAccounts(restored, replaced),
    revokedKeys: await withdrawn("operator_key.revoke", keys),
    removedWebhooks: await withdrawn("webhook.delete", webhooks),
  };
}

/** The names of the keys in use, and the webhooks' ids. The first release had neither. */
async function grantsIn(db: Db): Promise<{ keys: string[]; webhooks: string[] }> {
  if (!(await db.introspection.getTables()).some(({ name }) => name === "operator_keys"))
    return { keys: [], webhooks: [] };
  const keys = await db.selectFrom("operator_keys").select("name").where("revoked_at", "is", null).execute();
  const webhooks = await db.selectFrom("webhooks").select("id").execute();
  return { keys: keys.map(({ name }) => name), webhooks: webhooks.map(({ id }) => id) };
}

async function changedAccounts(restored: Db, replaced: Db): Promise<CarriedAccount[]> {
  const changed: CarriedAccount[] = [];
  const living = restored.selectFrom("players").selectAll().where("deleted_at", "is", null);
  for await (const rows of pagesOf(living, ["id"])) {
    const earlier = new Map(rows.map((row) => [row.id, row]));
    const later = await replaced
      .selectFrom("players")
      .selectAll()
      .where("id", "in", [...earlier.keys()])
      .execute();
    changed.push(...later.flatMap((row) => changeIn(earlier.get(row.id)!, row) ?? []));
  }
  return changed;
}

function changeIn(then: PlayerRow, now: PlayerRow): CarriedAccount | null {
  // It only rises, so this row is older than the backup's.
  if (now.revoked_at < then.revoked_at) return null;
  const { id, revoked_at, password_hash, recovery_hash, banned_at, ban_reason = null } = now;
  const deleted = now.deleted_at !== null;
  // A claim that was made since is undone, with its password. One that only the backup knows of stays.
  const secured =
    then.password_hash !== null &&
    password_hash !== null &&
    (password_hash !== then.password_hash || recovery_hash !== then.recovery_hash);
  const banned = banned_at !== null && then.banned_at === null;
  if (revoked_at === then.revoked_at && !secured && !banned) return null;
  return {
    id,
    deleted,
    changes: {
      revoked_at,
      ...(secured && { password_hash, recovery_hash }),
      ...((banned || deleted) && { banned_at, ban_reason }),
    },
  };
}
