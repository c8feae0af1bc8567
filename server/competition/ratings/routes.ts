import * as z from "zod";
import { editionQuerySchema } from "../../../shared/protocol/catalogue.ts";
import { pageSizeSchema } from "../../../shared/protocol/paging.ts";
import {
  ratingBoardQuerySchema,
  ratingBoardSchema,
  ratingHistorySchema,
  ratingListSchema,
} from "../../../shared/protocol/ratings.ts";
import type { Rating, RatingChange } from "../../../shared/protocol/ratings.ts";
import { slugSchema } from "../../../shared/protocol/scalars.ts";
import { pageOf } from "../../platform/http/paging.ts";
import { gameParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { splitEditionKey } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import { BOARD_READ_LIMIT } from "../boards/routes.ts";
import type { RatingBoards } from "./board.ts";
import { afterIdling, isProvisional } from "./glicko.ts";
import type { ChangeRow, RatingRow } from "./tables.ts";

const historyQuery = z.strictObject({
  preset: z.optional(slugSchema),
  edition: editionQuerySchema,
  cursor: z.coerce.number().int().positive().optional(),
  limit: pageSizeSchema,
});

export function ratingRoutes({ store: { db }, games, clock }: GameCore, boards: RatingBoards): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/ratings/:game",
      summary: "Read a page of a season's rating board",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      params: gameParams,
      query: ratingBoardQuerySchema,
      reply: ratingBoardSchema,
      handle: ({ params, query }) => boards.read(params.game, query),
    }),
    route({
      method: "get",
      path: "/v1/me/ratings",
      summary: "Read your duel ratings",
      access: "player",
      reply: ratingListSchema,
      async handle({ player }) {
        const rows = await db
          .selectFrom("ratings")
          .selectAll()
          .where("player_id", "=", player.id)
          .orderBy("game")
          .orderBy("preset")
          .execute();
        return { ratings: rows.map((row) => describeRating(row, clock.now())) };
      },
    }),
    route({
      method: "get",
      path: "/v1/me/ratings/:game",
      summary: "Read the history of one of your ratings",
      access: "player",
      params: gameParams,
      query: historyQuery,
      reply: ratingHistorySchema,
      async handle({ player, params, query: { cursor, limit, ...choice } }) {
        const rows = await db
          .selectFrom("rating_changes")
          .selectAll()
          .where("player_id", "=", player.id)
          .where("game", "=", params.game)
          .where("preset", "=", games.boardVariant(params.game, choice).preset)
          .where("id", "<", cursor ?? Number.MAX_SAFE_INTEGER)
          .orderBy("id", "desc")
          .limit(limit + 1)
          .execute();
        const { page, next } = pageOf(rows, limit, ({ id }) => id);
        return { changes: page.map(describeChange), next };
      },
    }),
  ];
}

function describeRating(row: RatingRow, now: number): Rating {
  const { game, wins, draws, losses } = row;
  const skill = afterIdling(row, now - row.rated_at);
  const shown = { rating: Math.round(skill.rating), deviation: Math.round(skill.deviation) };
  return {
    game,
    ...splitEditionKey(row.preset),
    ...shown,
    provisional: isProvisional(skill),
    wins,
    draws,
    losses,
    ratedAt: row.rated_at,
  };
}

function describeChange(row: ChangeRow): RatingChange {
  return {
    matchId: row.match_id,
    cause: row.cause,
    before: Math.round(row.rating_before),
    after: Math.round(row.rating_after),
    deviation: Math.round(row.deviation),
    at: row.changed_at,
  };
}
