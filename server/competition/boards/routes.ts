import * as z from "zod/mini";
import {
  leaderboardQuerySchema,
  leaderboardSchema,
  recomputationSchema,
} from "../../../shared/protocol/boards.ts";
import type { LeaderboardQuery } from "../../../shared/protocol/boards.ts";
import { packBoardSchema } from "../../../shared/protocol/campaigns.ts";
import type { PackBoard } from "../../../shared/protocol/campaigns.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { gameParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { Boards } from "./boards.ts";

/** A school of 200 on one address, each watching standings that refresh every four seconds. */
export const BOARD_READ_LIMIT: Limit = { name: "board-read", points: 3000, seconds: 60 };

export function boardRoutes(
  boards: Pick<Boards, "read" | "recompute">,
  readPack: (game: string, pack: string, query: LeaderboardQuery) => Promise<PackBoard>,
): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/leaderboards/:game",
      summary: "Read a page of a game's best ranked scores, or of the board of a pack or a level",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      params: gameParams,
      query: leaderboardQuerySchema,
      reply: z.union([leaderboardSchema, packBoardSchema]),
      async handle({ params, query }) {
        if (query.pack !== undefined) return readPack(params.game, query.pack, query);
        if ((query.level ?? query.levelId) !== undefined)
          throw new ApiError("request.invalid", "pack: a level's board needs its pack.");
        return boards.read(params.game, query);
      },
    }),
    route({
      method: "post",
      path: "/v1/admin/boards/recompute",
      summary: "Check the score, daily, tournament and campaign boards against the results, and correct them",
      access: "operator",
      reply: recomputationSchema,
      handle: ({ address }) => boards.recompute(address),
    }),
  ];
}
