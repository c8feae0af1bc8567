import * as z from "zod/mini";
import {
  campaignSchema,
  levelHistorySchema,
  retiredPacksSchema,
  packProgressSchema,
} from "../../../shared/protocol/campaigns.ts";
import { ladderProgressSchema } from "../../../shared/protocol/dealer.ts";
import { slugSchema } from "../../../shared/protocol/scalars.ts";
import { gameParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { GameCore } from "../../play/core.ts";
import { BOARD_READ_LIMIT } from "../boards/routes.ts";
import type { LevelHistory } from "./level-history.ts";
import { LADDER } from "./packs.ts";
import type { Packs } from "./packs.ts";

/** Per player, since a read may go through thousands of levels. */
const PROGRESS_LIMIT: Limit = { name: "progress", points: 600, seconds: 60 };

export function campaignRoutes({ games, limits }: GameCore, packs: Packs, history: LevelHistory): Route[] {
  const progress: Packs["progress"] = async (playerId, wanted) => {
    await limits.spend(PROGRESS_LIMIT, playerId);
    return packs.progress(playerId, wanted);
  };
  return [
    route({
      method: "get",
      path: "/v1/games/:game/progress",
      summary: "Read how far you have come in each of a game's packs",
      access: "player",
      params: gameParams,
      reply: campaignSchema,
      async handle({ player, params }) {
        const all = await progress(player.id, [...games.offered(params.game).packs.values()]);
        return { packs: all.map(({ levels: _levels, ...standing }) => standing) };
      },
    }),
    route({
      method: "get",
      path: "/v1/games/:game/packs/:pack/progress",
      summary: "Read your stars on each level of a pack, and which are open",
      access: "player",
      params: z.object({ game: slugSchema, pack: z.string().check(z.regex(/^@?[a-z0-9-]{1,64}$/)) }),
      reply: packProgressSchema,
      handle: async ({ player, params }) =>
        (await progress(player.id, [packs.find(params.game, params.pack)]))[0]!,
    }),
    route({
      method: "get",
      path: "/v1/games/:game/ladder",
      summary: "Read your progress on a game's ladder",
      access: "player",
      params: gameParams,
      reply: ladderProgressSchema,
      async handle({ player, params }) {
        const { levelCount, next, levels } = (
          await progress(player.id, [packs.find(params.game, LADDER)])
        )[0]!;
        const won = levels.flatMap(({ number, bestScore }) =>
          bestScore === null ? [] : { level: number, score: bestScore },
        );
        return { levels: levelCount, next, won };
      },
    }),
    route({
      method: "get",
      path: "/v1/games/:game/retired-packs",
      summary: "List the names of a game's packs that are no longer offered, whose boards stay readable",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      params: z.object({ game: slugSchema }),
      reply: retiredPacksSchema,
      handle: async ({ params }) => ({ packs: await history.retiredPacks(games.game(params.game).name) }),
    }),
    route({
      method: "get",
      path: "/v1/games/:game/packs/:pack/history",
      summary:
        "List every level that a pack has had, with the earlier and retired ones whose boards stay readable",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      params: z.object({ game: slugSchema, pack: slugSchema }),
      reply: levelHistorySchema,
      async handle({ params: { game, pack } }) {
        const listing = await history.list(games.game(game).name, pack);
        if (listing.levels.length === 0) games.pack(game, pack);
        return listing;
      },
    }),
  ];
}
