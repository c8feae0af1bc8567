import * as z from "zod/mini";
import { editionListSchema, packInfoSchema } from "../../../shared/protocol/catalogue.ts";
import type { PackInfo, PackSummary, PresetInfo } from "../../../shared/protocol/catalogue.ts";
import { slugSchema } from "../../../shared/protocol/scalars.ts";
import { gameParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Pack, Variant } from "./offer.ts";

/** A school of 200 on one address, each opening a pack every ten seconds. */
const READ_LIMIT: Limit = { name: "catalogue-read", points: 1200, seconds: 60 };

export function describePreset(variant: Variant): PresetInfo {
  const { name, edition, title, titles, config, rankedSeconds, boosters } = variant;
  return { name, edition, title, titles, config, rankedSeconds, boosters };
}

export function summarizePack(pack: Pack): PackSummary {
  const { name, title, titles, levels, unlock, requires, hints, boosters, offline } = pack;
  return { name, title, titles, levelCount: levels.length, unlock, requires, hints, boosters, offline };
}

/** A level's pieces are left out, since some of them may be hidden. */
function describePack(pack: Pack): PackInfo {
  return { ...summarizePack(pack), levels: pack.levels.map(({ content: _content, ...level }) => level) };
}

export function catalogueRoutes(games: Catalogue): Route[] {
  const reading = { method: "get", access: "public", addressLimit: READ_LIMIT } as const;
  return [
    route({
      ...reading,
      path: "/v1/games/:game/packs/:pack",
      summary: "Read a pack, with each level's par, win rate and star thresholds",
      params: z.object({ game: slugSchema, pack: slugSchema }),
      reply: packInfoSchema,
      handle: ({ params }) => describePack(games.pack(params.game, params.pack)),
    }),
    route({
      ...reading,
      path: "/v1/games/:game/editions",
      summary:
        "List every edition of a game's presets, with the earlier and retired ones whose boards stay readable",
      params: gameParams,
      reply: editionListSchema,
      handle({ params: { game } }) {
        const offered = games.offer.games.get(game)?.presets;
        const editions = games.editionsOf(game).map((variant) => {
          const inForce = offered?.get(variant.name);
          const isOffered = inForce?.edition === variant.edition;
          return { ...describePreset(isOffered ? inForce : variant), offered: isOffered };
        });
        return { editions };
      },
    }),
  ];
}
