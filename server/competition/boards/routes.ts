import {
  leaderboardQuerySchema,
  leaderboardSchema,
  recomputationSchema,
} from "../../../shared/protocol/boards.ts";
import { gameParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { Boards } from "./boards.ts";

/** A school of 200 on one address, each watching standings that refresh every four seconds. */
export const BOARD_READ_LIMIT: Limit = { name: "board-read", points: 3000, seconds: 60 };

export function boardRoutes(boards: Pick<Boards, "read" | "recompute">): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/leaderboards/:game",
      summary: "Read a page of a game's best ranked scores",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      params: gameParams,
      query: leaderboardQuerySchema,
      reply: leaderboardSchema,
      handle: ({ params, query }) => boards.read(params.game, query),
    }),
    route({
      method: "post",
      path: "/v1/admin/boards/recompute",
      summary: "Check the score, daily and tournament boards against the results, and correct them",
      access: "operator",
      reply: recomputationSchema,
      handle: ({ address }) => boards.recompute(address),
    }),
  ];
}
