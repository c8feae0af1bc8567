import { userParamsSchema } from "../../../shared/protocol/boosters.ts";
import { friendsBoardSchema, friendsQuerySchema, friendsSchema } from "../../../shared/protocol/friends.ts";
import { playerSegmentSchema, segmentChoiceSchema } from "../../../shared/protocol/segments.ts";
import type { PlayerSegment } from "../../../shared/protocol/segments.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Core } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { gameParams, idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Boards } from "./boards.ts";
import { BOARD_READ_LIMIT } from "./routes.ts";
import { leaveSegmentFor } from "./waiting-segments.ts";

const SETTING = {
  method: "put",
  access: "operator",
  roles: ["grant", "moderate"],
  body: segmentChoiceSchema,
  reply: playerSegmentSchema,
} as const;

/** For the parts of a score board that a studio defines: a segment, and a user's friends. */
export function segmentRoutes({ store, clock }: Core, boards: Boards): Route[] {
  const { db } = store;

  async function setFor(playerId: string, segment: string | null, address: string): Promise<PlayerSegment> {
    const at = clock.now();
    // Without the segment, which must go when the account does.
    await boards.setSegment(playerId, segment, at, (tx) =>
      audit(tx.db, { action: "player.segment", at, address, playerId }),
    );
    return boards.segmentOf(playerId);
  }

  return [
    route({
      ...SETTING,
      path: "/v1/admin/players/:id/segment",
      summary: "Put a player in a segment. A period in which they have one already keeps that",
      params: idParams,
      async handle({ params: { id }, body: { segment }, address }) {
        await db
          .selectFrom("players")
          .select("id")
          .where("id", "=", id)
          .where("deleted_at", "is", null)
          .executeTakeFirstOrThrow(() => new ApiError("account.not_found"));
        return setFor(id, segment, address);
      },
    }),
    route({
      ...SETTING,
      path: "/v1/admin/users/:id/segment",
      summary: "Put a studio's user in a segment, even before their first sign-in",
      params: userParamsSchema,
      async handle({ params: { id }, body: { segment }, address }) {
        const playerId = await store.transaction(async (tx) => {
          const at = clock.now();
          const known = await leaveSegmentFor(tx, id, segment, at);
          if (known === null) await audit(tx.db, { action: "player.segment", at, address });
          return known;
        });
        if (playerId !== null) return setFor(playerId, segment, address);
        return {
          segment,
          boards: { daily: segment, weekly: segment, seasonal: segment, "all-time": segment },
        };
      },
    }),
    route({
      method: "get",
      path: "/v1/me/segment",
      summary: "Read which segment's boards your results count on",
      access: "player",
      reply: playerSegmentSchema,
      handle: ({ player }) => boards.segmentOf(player.id),
    }),
    route({
      method: "post",
      path: "/v1/leaderboards/:game/friends",
      summary: "Read your own and your friends' entries on a score board, by the studio's user ids",
      access: "player",
      addressLimit: BOARD_READ_LIMIT,
      params: gameParams,
      query: friendsQuerySchema,
      body: friendsSchema,
      reply: friendsBoardSchema,
      async handle({ params, query, body: { users }, player }) {
        const rows = await db
          .selectFrom("players")
          .select(["id", "external_id"])
          .where((eb) =>
            eb.or([eb("id", "=", player.id), ...(users.length > 0 ? [eb("external_id", "in", users)] : [])]),
          )
          .execute();
        const userIds = new Map(rows.map(({ id, external_id }) => [id, external_id]));
        // Or anyone could find out, as a guest, which player a studio's user is.
        if (!userIds.get(player.id)) throw new ApiError("friends.not_a_user");
        const board = await boards.read(params.game, {
          ...query,
          limit: rows.length,
          players: [...userIds.keys()],
        });
        return {
          ...board,
          entries: board.entries.map((entry) => ({ ...entry, userId: userIds.get(entry.playerId)! })),
        };
      },
    }),
  ];
}
