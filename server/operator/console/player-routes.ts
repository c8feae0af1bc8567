import {
  accountRecordSchema,
  closeReviewSchema,
  newNameSchema,
  playerDetailSchema,
  playerListSchema,
  playerSearchSchema,
  playerSessionsQuerySchema,
  remarksSchema,
  unlockNameSchema,
  voidedSchema,
} from "../../../shared/protocol/admin.ts";
import type { AccountRecord } from "../../../shared/protocol/admin.ts";
import {
  closedReviewSchema,
  findingPageSchema,
  reviewQuerySchema,
} from "../../../shared/protocol/integrity.ts";
import { historySchema } from "../../../shared/protocol/profiles.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import { notify } from "../../accounts/notices.ts";
import { readHistory } from "../../competition/profiles/history.ts";
import type { Integrity } from "../../fair-play/fair-play.ts";
import { audit } from "../../platform/audit/audit.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { splitEditionKey } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import type { Settlement } from "../../play/results/settlement.ts";
import type { Bans } from "./bans.ts";
import { voidAll } from "./corrections.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly settlement: Settlement;
  readonly accounts: Accounts;
  readonly integrity: Integrity;
}

const reading = { method: "get", access: "operator", roles: ["moderate"], params: idParams } as const;
const acting = { ...reading, method: "post" } as const;

export function playerRoutes(services: Needs, bans: Bans): Route[] {
  const { core, ledger, accounts, integrity } = services;
  const { store, clock } = core;

  async function known(id: string): Promise<AccountRecord> {
    const player = await accounts.find(id);
    if (player === undefined) throw new ApiError("account.not_found");
    return player;
  }

  return [
    route({
      method: "get",
      path: "/v1/admin/players",
      summary: "Find players by id, studio's id, or any part of a display name or a sign-in name",
      access: "operator",
      roles: ["grant", "moderate"],
      query: playerSearchSchema,
      reply: playerListSchema,
      handle: async ({ query }) => ({ players: await accounts.search(query.text, query.limit) }),
    }),
    route({
      ...reading,
      path: "/v1/admin/players/:id",
      summary: "Read a player's account, ratings and open review",
      reply: playerDetailSchema,
      async handle({ params: { id } }) {
        const player = await known(id);
        const ratings = await store.db
          .selectFrom("ratings")
          .select(["game", "preset", "rating", "wins", "draws", "losses", "rated_at as ratedAt"])
          .where("player_id", "=", id)
          .orderBy("game")
          .orderBy("preset")
          .execute();
        return {
          player,
          ratings: ratings.map((row) => ({
            ...row,
            ...splitEditionKey(row.preset),
            rating: Math.round(row.rating),
          })),
          review: await integrity.review(id),
        };
      },
    }),
    route({
      ...reading,
      path: "/v1/admin/players/:id/sessions",
      summary: "List a player's finished or open sessions, newest first",
      query: playerSessionsQuerySchema,
      reply: historySchema,
      handle: async ({ params, query }) => readHistory(core, (await known(params.id)).id, query.state, query),
    }),
    route({
      ...reading,
      path: "/v1/admin/players/:id/findings",
      summary: "List a player's open and closed findings, newest first",
      query: reviewQuerySchema,
      reply: findingPageSchema,
      handle: async ({ params, query }) => integrity.findings((await known(params.id)).id, query),
    }),
    route({
      ...acting,
      path: "/v1/admin/players/:id/close-review",
      summary: "Close a player's findings; held results stay queued until they are released or voided",
      body: closeReviewSchema,
      reply: closedReviewSchema,
      async handle({ params, body, address }) {
        const { id: playerId } = await known(params.id);
        return ledger.transactionFor([playerKey(playerId)], async (tx) => {
          const outcome = await integrity.closeReview(tx, playerId, body.through);
          const details = { closed: outcome.closed };
          await audit(tx.db, { action: "review.close", at: clock.now(), address, playerId, details });
          return outcome;
        });
      },
    }),
    route({
      ...acting,
      path: "/v1/admin/players/:id/ban",
      summary: "Ban a player, ending their games and taking them out of queues and lobbies",
      body: remarksSchema,
      reply: accountRecordSchema,
      handle: ({ params, body, address }) => bans.ban(params.id, { ...body, address }),
    }),
    route({
      ...acting,
      path: "/v1/admin/players/:id/unban",
      summary: "Lift a ban",
      body: remarksSchema,
      reply: accountRecordSchema,
      handle: ({ params, body, address }) => bans.unban(params.id, { ...body, address }),
    }),
    route({
      ...acting,
      path: "/v1/admin/players/:id/rename",
      summary: "Give a player a display name, or with null a generated one",
      body: newNameSchema,
      reply: accountRecordSchema,
      handle: ({ params: { id: playerId }, body: { name, lock, reason, note }, address, keep }) =>
        store.transaction(async (tx) => {
          const at = clock.now();
          let renamed = await accounts.rename(tx, playerId, name);
          if (lock !== undefined) renamed = await accounts.lockName(tx, playerId, lock);
          const details = renamed.nameLocked ? { locked: "yes" } : undefined;
          await audit(tx.db, { action: "player.rename", at, address, playerId, note, details });
          await notify(tx, { playerId, kind: "renamed", at, reason });
          return keep(tx, renamed);
        }),
    }),
    route({
      ...acting,
      path: "/v1/admin/players/:id/unlock-name",
      summary: "Let a player change their display name again",
      body: unlockNameSchema,
      reply: accountRecordSchema,
      handle: ({ params: { id: playerId }, body: { note }, address, keep }) =>
        store.transaction(async (tx) => {
          const unlocked = await accounts.lockName(tx, playerId, false);
          await audit(tx.db, { action: "player.unlock_name", at: clock.now(), address, playerId, note });
          return keep(tx, unlocked);
        }),
    }),
    route({
      ...acting,
      path: "/v1/admin/players/:id/void-results",
      summary: "Void all of a player's results outside practice",
      body: remarksSchema,
      reply: voidedSchema,
      handle: async ({ params, body, address }) =>
        voidAll(services, (await known(params.id)).id, { ...body, address }),
    }),
  ];
}
