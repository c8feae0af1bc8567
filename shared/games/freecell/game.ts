import * as z from "zod/mini";
import { DECK } from "../../cards/card.ts";
import { countCards, sendsHome } from "../../cards/piles.ts";
import type { Game } from "../../contract/game.ts";
import { standardScore } from "../../contract/score.ts";
import type { ScoreCosts } from "../../contract/score.ts";
import { CELLS, configShape, freeCellLevel, layOut } from "./level.ts";
import { freeCellPgs } from "./pgs.ts";
import { freeCellRules } from "./rules.ts";
import type { FreeCell, FreeCellView } from "./types.ts";

/** A win takes under 100 actions, but more thought for each than in Klondike. */
const RANKED_SECONDS = 15 * 60;
/** Thrift lasts through 300 actions. An undo costs more than it refunds. */
const COSTS: ScoreCosts = { move: 10, undo: 25 };

const placeSchema = z.object({ zone: z.enum(["tableau", "cell", "foundation"]), col: z.int() });

const actionSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("move"), from: placeSchema, to: placeSchema, count: z._default(z.int(), 1) }),
  z.object({ type: z.literal("autoComplete") }),
]);

function progress(view: FreeCellView): number {
  return countCards(view.foundations) / DECK.length;
}

const firstVersion: Game<FreeCell> = {
  ...freeCellRules,
  title: "FreeCell",
  rulesVersion: 1,
  configSchema: z.strictObject(configShape),
  actionSchema,
  presets: { classic: { title: "Classic", config: { cellCount: CELLS }, rankedSeconds: RANKED_SECONDS } },
  defaultPreset: "classic",
  level: freeCellLevel,
  pgs: freeCellPgs,
  deal: (config, random) => layOut(random.shuffled(DECK), config),
  progress,
  isRoutine: sendsHome,
  score: (view, tally) => standardScore(progress(view), tally, COSTS),
};

/** Version 2 came with the second scoring. It deals and plays as the first did. */
export const freeCell: Game<FreeCell> = { ...firstVersion, rulesVersion: 2, earlierVersions: [firstVersion] };
