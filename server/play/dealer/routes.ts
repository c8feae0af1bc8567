import { gameListSchema, hintSchema } from "../../../shared/protocol/dealer.ts";
import type { GameInfo, GameList } from "../../../shared/protocol/dealer.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { Catalogue } from "../catalogue/catalogue.ts";
import type { OfferedGame } from "../catalogue/offer.ts";
import { describePreset, summarizePack } from "../catalogue/routes.ts";
import type { Hints } from "./hints.ts";
import type { OperatorLevels } from "./operator-levels.ts";

/** A school of 200 on one address, each asking every ten seconds. */
const HINT_ADDRESS_LIMIT: Limit = { name: "hint-address", points: 1200, seconds: 60 };

export function dealerRoutes(games: Catalogue, levels: OperatorLevels, hints: Hints): Route[] {
  const describe = ({ offer }: Catalogue): GameList => ({
    revision: offer.revision,
    games: [...offer.games.values()].map((offered) => describeGame(offered, levels)),
  });
  let list = describe(games);
  games.onChange(() => (list = describe(games)));
  return [
    route({
      method: "get",
      path: "/v1/games",
      summary: "List the games, with their presets, packs and ladders, and the operator's levels",
      access: "public",
      reply: gameListSchema,
      handle: () => list,
    }),
    route({
      method: "post",
      path: "/v1/sessions/:id/hint",
      summary: "Ask for the next action toward a win, in practice or a campaign",
      access: "player",
      addressLimit: HINT_ADDRESS_LIMIT,
      params: idParams,
      reply: hintSchema,
      handle: ({ player, params }) => hints.give(player, params.id),
    }),
  ];
}

function describeGame(offered: OfferedGame, levels: OperatorLevels): GameInfo {
  const { game, title, titles, defaultPreset, presets, packs } = offered;
  const { name, rulesVersion, ladder = [] } = game;
  return {
    name,
    title,
    titles,
    rulesVersion,
    defaultPreset,
    presets: [...presets.values()].map(describePreset),
    packs: [...packs.values()].map(summarizePack),
    ladder: ladder.map((config, index) => ({ level: index + 1, config })),
    levels: levels.of(game),
  };
}
