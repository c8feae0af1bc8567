import type { Game } from "../../../shared/contract/game.ts";
import { gameListSchema, hintSchema, ladderProgressSchema } from "../../../shared/protocol/dealer.ts";
import type { GameInfo } from "../../../shared/protocol/dealer.ts";
import { gameParams, idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { Catalogue } from "../catalogue/catalogue.ts";
import type { Hints } from "./hints.ts";
import type { Ladder } from "./ladder.ts";
import type { OperatorLevels } from "./operator-levels.ts";

/** A school of 200 on one address, each asking every ten seconds. */
const HINT_ADDRESS_LIMIT: Limit = { name: "hint-address", points: 1200, seconds: 60 };

export function dealerRoutes(
  games: Catalogue,
  levels: OperatorLevels,
  ladder: Ladder,
  hints: Hints,
): Route[] {
  const list = { games: games.modules.map(({ game }) => describeGame(game, levels)) };
  return [
    route({
      method: "get",
      path: "/v1/games",
      summary: "List the games, with their presets, time limits, ladders and the operator's levels",
      access: "public",
      reply: gameListSchema,
      handle: () => list,
    }),
    route({
      method: "get",
      path: "/v1/games/:game/ladder",
      summary: "Read your progress on a game's ladder",
      access: "player",
      params: gameParams,
      reply: ladderProgressSchema,
      handle: ({ player, params }) => ladder.progress(player.id, games.game(params.game)),
    }),
    route({
      method: "post",
      path: "/v1/sessions/:id/hint",
      summary: "Ask for the next action toward a win, in practice",
      access: "player",
      addressLimit: HINT_ADDRESS_LIMIT,
      params: idParams,
      reply: hintSchema,
      handle: ({ player, params }) => hints.give(player, params.id),
    }),
  ];
}

function describeGame(game: Game, levels: OperatorLevels): GameInfo {
  const { name, title, rulesVersion, defaultPreset, presets, ladder = [] } = game;
  return {
    name,
    title,
    rulesVersion,
    defaultPreset,
    presets: Object.entries(presets).map(([preset, { title, config, rankedSeconds }]) => ({
      name: preset,
      title,
      config,
      rankedSeconds,
    })),
    ladder: ladder.map((config, index) => ({ level: index + 1, config })),
    levels: levels.of(game),
  };
}
