import * as z from "zod/mini";
import { DECK } from "../../cards/card.ts";
import { countCards, countFaceDown, sendsHome } from "../../cards/piles.ts";
import type { Game } from "../../contract/game.ts";
import { standardScore } from "../../contract/score.ts";
import type { ScoreCosts } from "../../contract/score.ts";
import { UNLIMITED } from "./legality.ts";
import { configShape, klondikeLevel, layOut } from "./level.ts";
import { klondikePgs } from "./pgs.ts";
import { klondikeRules } from "./rules.ts";
import type { Klondike, KlondikeView } from "./types.ts";

/** About three times what an unhurried win takes. */
const RANKED_SECONDS = 15 * 60;
/** A win takes 100 to 250 actions, so thrift lasts through a long game. An undo costs more than it refunds. */
const COSTS: ScoreCosts = { move: 5, undo: 25 };
const DEALT_FACE_DOWN = 21;

const placeSchema = z.discriminatedUnion("zone", [
  z.object({ zone: z.enum(["tableau", "foundation"]), col: z.int() }),
  z.object({ zone: z.literal("waste"), col: z._default(z.int(), 0) }),
]);

const actionSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("draw") }),
  z.object({ type: z.literal("move"), from: placeSchema, to: placeSchema, count: z._default(z.int(), 1) }),
  z.object({ type: z.literal("autoComplete") }),
]);

/** Each card turned up in a column and each card on a foundation is one equal step. */
function progress(view: KlondikeView): number {
  const steps = DEALT_FACE_DOWN - countFaceDown(view.tableau) + countCards(view.foundations);
  return steps / (DEALT_FACE_DOWN + DECK.length);
}

const firstVersion: Game<Klondike> = {
  ...klondikeRules,
  title: "Klondike",
  rulesVersion: 1,
  configSchema: z.strictObject(configShape),
  actionSchema,
  presets: {
    "draw-1": {
      title: "Draw one",
      config: { drawCount: 1, stockRecycleLimit: UNLIMITED },
      rankedSeconds: RANKED_SECONDS,
    },
    "draw-3": {
      title: "Draw three",
      config: { drawCount: 3, stockRecycleLimit: UNLIMITED },
      rankedSeconds: RANKED_SECONDS,
    },
  },
  defaultPreset: "draw-1",
  level: klondikeLevel,
  pgs: klondikePgs,
  deal: (config, random) => layOut(random.shuffled(DECK), config),
  progress,
  isRoutine: sendsHome,
  score: (view, tally) => standardScore(progress(view), tally, COSTS),
};

/** Version 2 came with the second scoring. It deals and plays as the first did. */
export const klondike: Game<Klondike> = { ...firstVersion, rulesVersion: 2, earlierVersions: [firstVersion] };
