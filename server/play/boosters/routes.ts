import {
  balancesSchema,
  boosterHistoryQuerySchema,
  boosterHistorySchema,
  grantSchema,
  newGrantSchema,
  revocationSchema,
  userParamsSchema,
} from "../../../shared/protocol/boosters.ts";
import type { Grant } from "../../../shared/protocol/boosters.ts";
import { boosterNamesOf } from "../../../shared/session/boosters.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { GameCore } from "../core.ts";
import { grant, revoke } from "./grants.ts";
import { balancesOf, historyOf, walletOfPlayer, walletOfUser } from "./wallets.ts";

/** One of the two ways in which an operator names a player. */
interface Addressing {
  readonly path: string;
  readonly whom: string;
  readonly params: typeof userParamsSchema;
  walletOf(db: Db, id: string): Promise<string>;
  /** Undefined for a studio's user who has not come yet. */
  playerOf(db: Db, id: string): Promise<string | undefined>;
}

const BY_PLAYER: Addressing = {
  path: "/v1/admin/players/:id",
  whom: "a player",
  params: idParams,
  walletOf: walletOfPlayer,
  playerOf: async (_db, id) => id,
};

const BY_USER: Addressing = {
  path: "/v1/admin/users/:id",
  whom: "a studio's user (who need not have played yet)",
  params: userParamsSchema,
  walletOf: async (_db, id) => walletOfUser(id),
  playerOf: async (db, id) =>
    (await db.selectFrom("players").select("id").where("external_id", "=", id).executeTakeFirst())?.id,
};

export function boosterRoutes(core: GameCore): Route[] {
  const { db } = core.store;
  return [
    route({
      method: "get",
      path: "/v1/me/boosters",
      summary: "Read how many of each booster you have",
      access: "player",
      reply: balancesSchema,
      handle: async ({ player }) => balancesOf(db, await walletOfPlayer(db, player.id)),
    }),
    route({
      method: "get",
      path: "/v1/me/boosters/history",
      summary: "List the changes to your boosters, newest first",
      access: "player",
      query: boosterHistoryQuerySchema,
      reply: boosterHistorySchema,
      handle: async ({ player, query }) => historyOf(db, await walletOfPlayer(db, player.id), query),
    }),
    ...operatorRoutes(core, BY_PLAYER),
    ...operatorRoutes(core, BY_USER),
  ];
}

function operatorRoutes({ store, clock, games }: GameCore, by: Addressing): Route[] {
  const known = new Set(games.modules.flatMap(({ game }) => boosterNamesOf(game)));
  const operation = { access: "operator", roles: ["grant"], params: by.params } as const;

  async function audited(db: Db, id: string, address: string, done: Grant): Promise<Grant> {
    if (done.repeated) return done;
    const { booster, count, takenBack } = done;
    const playerId = await by.playerOf(db, id);
    await audit(db, {
      action: takenBack === null ? "boosters.grant" : "boosters.revoke",
      at: clock.now(),
      address,
      ...(playerId !== undefined && { playerId }),
      details: { booster, count: takenBack ?? count },
    });
    return done;
  }

  return [
    route({
      ...operation,
      method: "post",
      path: `${by.path}/grants`,
      summary: `Give boosters to ${by.whom}, once for each key`,
      body: newGrantSchema,
      reply: grantSchema,
      handle({ params: { id }, body, address }) {
        if (!known.has(body.booster))
          throw new ApiError("booster.unknown", `booster: this server has ${[...known].join(", ")}.`);
        return store.transaction(async (tx) =>
          audited(tx.db, id, address, await grant(tx, await by.walletOf(tx.db, id), body, clock.now())),
        );
      },
    }),
    route({
      ...operation,
      method: "post",
      path: `${by.path}/grants/revoke`,
      summary: `Take a grant back from ${by.whom}`,
      body: revocationSchema,
      reply: grantSchema,
      handle: ({ params: { id }, body, address }) =>
        store.transaction(async (tx) =>
          audited(tx.db, id, address, await revoke(tx, await by.walletOf(tx.db, id), body.key, clock.now())),
        ),
    }),
    route({
      ...operation,
      method: "get",
      path: `${by.path}/boosters`,
      summary: `Read the boosters of ${by.whom}`,
      reply: balancesSchema,
      handle: async ({ params }) => balancesOf(store.db, await by.walletOf(store.db, params.id)),
    }),
    route({
      ...operation,
      method: "get",
      path: `${by.path}/boosters/history`,
      summary: `List the changes to the boosters of ${by.whom}, newest first`,
      query: boosterHistoryQuerySchema,
      reply: boosterHistorySchema,
      handle: async ({ params, query }) => historyOf(store.db, await by.walletOf(store.db, params.id), query),
    }),
  ];
}
