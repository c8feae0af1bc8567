import { hash } from "node:crypto";
import { MAIN_KEY } from "../../../shared/protocol/operator-keys.ts";
import type { IssuedKey, NewOperatorKey, OperatorKey } from "../../../shared/protocol/operator-keys.ts";
import { ROLES } from "../../../shared/protocol/roles.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { pauseMadeBy } from "../webhooks/endpoints.ts";
import { newKey } from "./main-key.ts";
import { lockMaker } from "./maker.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** A revoked key stays, so that its name in the audit log never comes to mean another. */
    operator_keys: {
      name: string;
      /** Joined by commas. */
      roles: string;
      hash: string;
      created_at: number;
      /** The named key that made it, if one did. */
      made_by: string | null;
      revoked_at: number | null;
    };
  }
}

/** Revoked ones count too. It lets the list be one page. */
const MAX_KEYS = 2000;

/** A key is 256 random bits, so a fast hash without salt is enough. */
function hashOf(key: string): string {
  return hash("sha256", key);
}

function describe({ name, roles, created_at, made_by, revoked_at }: Tables["operator_keys"]): OperatorKey {
  const held = ROLES.filter((role) => roles.split(",").includes(role));
  return { name, roles: held, createdAt: created_at, madeBy: made_by, revokedAt: revoked_at };
}

/** Read at every request, so that a revocation holds at once on every node. */
export async function findLiveKey(db: Db, key: string): Promise<OperatorKey | undefined> {
  const row = await db
    .selectFrom("operator_keys")
    .selectAll()
    .where("hash", "=", hashOf(key))
    .where("revoked_at", "is", null)
    .executeTakeFirst();
  return row && describe(row);
}

/** Those in use first, by name. */
export async function listKeys(db: Db): Promise<OperatorKey[]> {
  const rows = await db
    .selectFrom("operator_keys")
    .selectAll()
    .orderBy((eb) => eb("revoked_at", "is not", null))
    .orderBy("name")
    .execute();
  return rows.map(describe);
}

export async function createKey(
  tx: Tx,
  { name, roles }: NewOperatorKey,
  at: number,
  address?: string,
): Promise<IssuedKey> {
  const { db } = tx;
  if (name === MAIN_KEY) throw new ApiError("operator.name_taken");
  if ((await listKeys(db)).length >= MAX_KEYS)
    throw new ApiError("operator.too_many", `A server can make ${MAX_KEYS} keys at most.`);
  const key = newKey();
  const row = await db
    .insertInto("operator_keys")
    .values({ name, roles: roles.join(), hash: hashOf(key), created_at: at, made_by: await lockMaker(tx) })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
  if (row === undefined) throw new ApiError("operator.name_taken");
  const made = describe(row);
  const details = { roles: made.roles.join(", ") };
  await audit(db, { action: "operator_key.create", at, address, subject: name, details });
  return { ...made, key };
}

/** Revokes the keys that it made too, and pauses its webhooks, so that its holder keeps nothing by way of those. */
export async function revokeKey(tx: Tx, name: string, at: number, address?: string): Promise<OperatorKey> {
  const { db } = tx;
  if (name === MAIN_KEY)
    throw new ApiError(
      "request.invalid",
      "The main key cannot be revoked. Replace it with: fairdeal operator-key --rotate",
    );
  const keys = db.selectFrom("operator_keys").selectAll();
  const row = await keys.where("name", "=", name).forUpdate().executeTakeFirst();
  if (row === undefined) throw new ApiError("operator.key_not_found");
  if (row.revoked_at !== null) return describe(row);
  await db.updateTable("operator_keys").set({ revoked_at: at }).where("name", "=", name).execute();
  await audit(db, { action: "operator_key.revoke", at, address, subject: name });
  await pauseMadeBy(tx, name);
  for (const made of await keys.where("made_by", "=", name).orderBy("name").execute())
    await revokeKey(tx, made.name, at, address);
  return describe({ ...row, revoked_at: at });
}
