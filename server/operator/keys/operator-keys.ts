import * as z from "zod/mini";
import {
  issuedKeySchema,
  keyHolderSchema,
  keyNameSchema,
  MAIN_KEY,
  newOperatorKeySchema,
  operatorKeyListSchema,
  operatorKeySchema,
} from "../../../shared/protocol/operator-keys.ts";
import type { KeyHolder } from "../../../shared/protocol/operator-keys.ts";
import { ROLES } from "../../../shared/protocol/roles.ts";
import type { Core, Feature } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import { isMainKey, prepareKey } from "./main-key.ts";
import { createKey, findLiveKey, listKeys, revokeKey } from "./named-keys.ts";

export interface OperatorKeys extends Feature {
  /** Throws unless the token is the main key, or a named one that is not revoked. */
  authenticate(token: string | undefined, address: string): Promise<KeyHolder>;
}

/**
 * Past this a wrong key is told to wait. The right one always works, since a stranger may share the operator's
 * address. What defeats guessing is the key's length.
 */
const MISTAKES: Limit = { name: "operator-key", points: 10, seconds: 60 };

export async function createOperatorKeys(core: Core): Promise<OperatorKeys> {
  await prepareKey(core);
  return {
    routes: keyRoutes(core),
    async authenticate(token, address) {
      if (token === undefined) throw new ApiError("operator.refused");
      if (await isMainKey(core, token)) return { name: MAIN_KEY, roles: ["everything"] };
      const named = await findLiveKey(core.store.db, token);
      if (named !== undefined) return { name: named.name, roles: named.roles };
      if (core.settings.addressLimits) await core.limits.spend(MISTAKES, address);
      throw new ApiError("operator.refused");
    },
  };
}

function keyRoutes({ store, clock }: Core): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/admin/me",
      summary: "Read the name and the roles of the key that asks",
      access: "operator",
      roles: ROLES,
      reply: keyHolderSchema,
      handle: ({ operator }) => operator,
    }),
    route({
      method: "get",
      path: "/v1/admin/operator-keys",
      summary: "List the named keys, those in use first",
      access: "operator",
      reply: operatorKeyListSchema,
      handle: async () => ({ keys: await listKeys(store.db) }),
    }),
    route({
      method: "post",
      path: "/v1/admin/operator-keys",
      summary: "Make a named key with some roles",
      access: "operator",
      body: newOperatorKeySchema,
      reply: issuedKeySchema,
      handle: ({ body, address, keep }) =>
        store.transaction(async (tx) => keep(tx, await createKey(tx, body, clock.now(), address))),
    }),
    route({
      method: "post",
      path: "/v1/admin/operator-keys/:name/revoke",
      summary: "Revoke a named key and the keys that it made, and pause its webhooks",
      access: "operator",
      params: z.object({ name: keyNameSchema }),
      reply: operatorKeySchema,
      handle: ({ params, address, keep }) =>
        store.transaction(async (tx) => keep(tx, await revokeKey(tx, params.name, clock.now(), address))),
    }),
  ];
}
