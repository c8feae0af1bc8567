import { generateKeyPairSync } from "node:crypto";
import type { PublicKey, PublishedKey } from "../../../shared/protocol/proof.ts";
import { keyIdOf } from "../../../shared/replay/receipt.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Db, Store } from "../../platform/database/store.ts";
import { keepNothing } from "../../platform/http/idempotency.ts";
import type { Keep } from "../../platform/http/idempotency.ts";

export function publicKey(x: string): PublicKey {
  return { kty: "OKP", crv: "Ed25519", x };
}

/** Of nodes that add the same generation together, all end up with the first one's key. */
export async function addKey(db: Db, generation: number, now: number): Promise<void> {
  const { x, d } = generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" });
  await db
    .insertInto("signing_keys")
    .values({ generation, id: keyIdOf(publicKey(x!)), public_key: x!, private_key: d!, created_at: now })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Makes a new key the signing one on every node. The old one stays published, and can never sign again. */
export function rotateKey(
  store: Store,
  now: number,
  address?: string,
  keep: Keep<PublishedKey> = keepNothing,
): Promise<PublishedKey> {
  return store.transaction(async (tx) => {
    const { db } = tx;
    const generation = (await publishedKeys(db)).length + 1;
    await addKey(db, generation, now);
    await retireBefore(db, generation);
    const key = (await publishedKeys(db))[0]!;
    await audit(db, { action: "signing_key.rotate", at: now, address, subject: key.kid });
    return keep(tx, key);
  });
}

/**
 * Gives a restored database the later keys of the one that it replaces, so that their receipts hold and a
 * retired key stays retired. Gives how many there were.
 */
export async function adoptSigningKeys(db: Db, replaced: Db): Promise<number> {
  const known = (await publishedKeys(db)).length;
  const later = await replaced
    .selectFrom("signing_keys")
    .selectAll()
    .where("generation", ">", known)
    .execute();
  if (later.length === 0) return 0;
  await db.insertInto("signing_keys").values(later).execute();
  await retireBefore(db, known + later.length);
  return later.length;
}

async function retireBefore(db: Db, generation: number): Promise<void> {
  await db
    .updateTable("signing_keys")
    .set({ private_key: null })
    .where("generation", "<", generation)
    .execute();
}

/** Newest first. */
export async function publishedKeys(db: Db): Promise<PublishedKey[]> {
  const rows = await db
    .selectFrom("signing_keys")
    .select(["id", "public_key", "created_at"])
    .orderBy("generation", "desc")
    .execute();
  return rows.map(({ id, public_key, created_at }) => ({
    ...publicKey(public_key),
    kid: id,
    alg: "EdDSA",
    use: "sig",
    createdAt: created_at,
  }));
}
