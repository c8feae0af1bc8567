import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { audit } from "../../platform/audit/audit.ts";
import type { Core } from "../../platform/core.ts";
import { deleteSecret, findSecret, replaceSecret, storedSecret } from "../../platform/database/secrets.ts";
import type { Db, Store } from "../../platform/database/store.ts";

const SECRET = "operator-key";
const KEY_BYTES = 32;

/** In hex, so that a double click selects all of it and no shell reads it as a flag. */
export function newKey(): string {
  return randomBytes(KEY_BYTES).toString("hex");
}

/** Makes a key on the first start. A configured key retires the stored one, which so never comes back to life. */
export async function prepareKey({ settings, store: { db }, log }: Core): Promise<void> {
  if (settings.operatorKey !== undefined) {
    await deleteSecret(db, SECRET);
    return;
  }
  const made = newKey();
  if ((await storedSecret(db, SECRET, () => made)) === made)
    log.info("Made an operator key for the console at /admin. Read it with: fairdeal operator-key");
}

export function storedKey(db: Db): Promise<string | undefined> {
  return findSecret(db, SECRET);
}

/** Gives a restored database the key of the one that it replaces. True if that had been rotated. */
export async function adoptStoredKey(db: Db, replaced: Db): Promise<boolean> {
  const key = await storedKey(replaced);
  if (key === undefined || key === (await storedKey(db))) return false;
  // A database that is older than the backup still has the key that was given up.
  if ((await lastRotationIn(replaced)) < (await lastRotationIn(db))) return false;
  await deleteSecret(db, SECRET);
  await storedSecret(db, SECRET, () => key);
  return true;
}

async function lastRotationIn(db: Db): Promise<number> {
  const rotations = db.selectFrom("audit_log").select("at").where("action", "=", "operator_key.rotate");
  return (await rotations.orderBy("at", "desc").executeTakeFirst())?.at ?? 0;
}

/** The old key stops working on every node as this commits. */
export function rotateStoredKey(store: Store, now: number): Promise<string> {
  return store.transaction(async ({ db }) => {
    const value = newKey();
    await replaceSecret(db, SECRET, value);
    await audit(db, { action: "operator_key.rotate", at: now });
    return value;
  });
}

/** The stored key is read every time, so that a rotation holds at once on every node. */
export async function isMainKey({ settings, store }: Core, token: string): Promise<boolean> {
  const key = settings.operatorKey ?? (await storedKey(store.db));
  // Digests have one length, so the time taken tells nothing of the key's.
  return key !== undefined && timingSafeEqual(hash("sha256", token, "buffer"), hash("sha256", key, "buffer"));
}
