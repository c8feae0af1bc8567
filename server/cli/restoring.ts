import { Kysely } from "kysely";
import { NOT_CARRIED_OVER, restore, ROLLED_BACK } from "../operator/backup/backup.ts";
import { noteWithdrawals } from "../operator/backup/withdrawals.ts";
import type { Withdrawals } from "../operator/backup/withdrawals.ts";
import { markOrigin } from "../platform/database/origin.ts";
import { connectSqlite } from "../platform/database/sqlite.ts";
import type { Db } from "../platform/database/store.ts";
import type { Tables } from "../platform/database/tables.ts";
import { StartupError } from "../platform/settings.ts";

const NOTICE = `At its next start the server voids the games outside practice that were open, and replaces every deal that may have been seen since.\n${ROLLED_BACK}`;
const ADVICE =
  "If the database that this replaces can still be read, run this before the server starts: fairdeal mark-restored --replacing FOLDER_OR_URL";

/** `replacing` is false to carry nothing over. The folder that was backed up may well be gone, which is no fault. */
export async function restoreInto(folder: string, file: string, replacing?: string | false): Promise<string> {
  const madeFrom = restore(file, folder);
  // Not migrated, since the backup may be restored in order to go back to an earlier release.
  const db = new Kysely<Tables>({ dialect: connectSqlite(folder) });
  try {
    return `Restored into ${folder}\n${await carryFrom(db, (replacing ?? madeFrom) || undefined)}`;
  } catch (error) {
    const failure = `Restored into ${folder}\n${(error as Error).message}`;
    if (replacing) throw new StartupError(failure);
    return failure;
  } finally {
    await db.destroy();
  }
}

export async function markRestored(db: Db, replacing?: string): Promise<string> {
  await markOrigin(db, "restored");
  return carryFrom(db, replacing);
}

async function carryFrom(db: Db, replacing: string | undefined): Promise<string> {
  const uncarried = `${NOTICE}\n${NOT_CARRIED_OVER}\n${ADVICE}`;
  if (replacing === undefined) return uncarried;
  const databaseUrl = /^postgres(ql)?:/.test(replacing) ? replacing : undefined;
  // A URL may hold a password.
  const source = databaseUrl ? "that Postgres database" : replacing;
  try {
    const withdrawals = await noteWithdrawals(db, { databaseUrl, data: replacing });
    return `Carried over from ${source}: ${summaryOf(withdrawals)}.\n${NOTICE}`;
  } catch (error) {
    throw new StartupError(
      `Nothing was carried over from ${source}: ${(error as Error).message}.\n${uncarried}`,
    );
  }
}

function summaryOf({ accounts, revokedKeys, rotatedKeys }: Withdrawals & { rotatedKeys: number }): string {
  const deleted = accounts.filter((account) => account.deleted).length;
  const keys = revokedKeys.length + rotatedKeys;
  return `${deleted} deleted accounts, ${accounts.length - deleted} that were banned, signed out or given a new password, and ${keys} keys that were revoked or rotated`;
}
