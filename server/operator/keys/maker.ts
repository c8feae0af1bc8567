import { MAIN_KEY } from "../../../shared/protocol/operator-keys.ts";
import { actingKey } from "../../platform/audit/acting-key.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";

/**
 * The named key that is making a key or a webhook, or null for the main key and the command.
 * Its row stays locked, so that a revocation either refuses this or finds what it has made.
 */
export async function lockMaker({ db }: Tx): Promise<string | null> {
  const name = actingKey.getStore() ?? MAIN_KEY;
  if (name === MAIN_KEY) return null;
  await db
    .selectFrom("operator_keys")
    .select("name")
    .where("name", "=", name)
    .where("revoked_at", "is", null)
    .forShare()
    .executeTakeFirstOrThrow(() => new ApiError("operator.refused"));
  return name;
}
