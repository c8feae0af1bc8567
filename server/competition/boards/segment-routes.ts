import { userParamsSchema } from "../../../shared/protocol/boosters.ts";
import { friendsBoardSchema, friendsQuerySchema, friendsSchema } from "../../../shared/protocol/friends.ts";
import { playerSegmentSchema, segmentChoiceSchema } from "../../../shared/protocol/segments.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Core } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { gameParams, idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Boards } from "./boards.ts";
import { BOARD_READ_LIMIT } from "./routes.ts";

const WAYS_TO_NAME = [
  { path: "players", whom: "a player", params: idParams, column: "id" },
  { path: "users", whom: "a studio's user", params: userParamsSchema, column: "external_id" },
] as const;

/** For the parts of a score board that a studio defines: a segment, and a user's friends. */
export function segmentRoutes({ store: { db }, clock }: Core, boards: Boards): Route[] {
  const settings = WAYS_TO_NAME.map(({ path, whom, params, column }) =>
    route({
      method: "put",
      path: `/v1/admin/${path}/:id/segment`,
      summary: `Put ${whom} in a segment. A period in which they have one already keeps that`,
      access: "operator",
      roles: ["grant", "moderate"],
      params,
      body: segmentChoiceSchema,
      reply: playerSegmentSchema,
      async handle({ params: { id }, body: { segment }, address }) {
        const { playerId } = await db
          .selectFrom("players")
          .select("id as playerId")
          .where(column, "=", id)
          .where("deleted_at", "is", null)
          .executeTakeFirstOrThrow(() => new ApiError("account.not_found"));
        const at = clock.now();
        // Without the segment, which must go when the account does.
        await boards.setSegment(playerId, segment, at, (tx) =>
          audit(tx.db, { action: "player.segment", at, address, playerId }),
        );
        return boards.segmentOf(playerId);
      },
    }),
  );
  return [
    ...settings,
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
