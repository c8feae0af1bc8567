import * as z from "zod/mini";
import { countCards, countFaceDown } from "../../cards/piles.ts";
import type { Game } from "../../contract/game.ts";
import { standardScore } from "../../contract/score.ts";
import type { ScoreCosts } from "../../contract/score.ts";
import { deal, spiderLevel, stackingSchema } from "./level.ts";
import { spiderPgs } from "./pgs.ts";
import { spiderRules } from "./rules.ts";
import type { Spider, SpiderView } from "./types.ts";

/** A win takes 100 to 300 actions, so thrift lasts through a long game. An undo costs more than it refunds. */
const COSTS: ScoreCosts = { move: 5, undo: 25 };

const actionSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("move"), from: z.int(), to: z.int(), count: z._default(z.int(), 1) }),
  z.object({ type: z.literal("deal") }),
]);

/** Each card turned up in a column and each card of a completed run is one equal step. Dealing is none. */
function progress({ tableau, foundations, stockCount, dealtFaceDown }: SpiderView): number {
  const completed = countCards(foundations);
  const cards = completed + countCards(tableau) + stockCount;
  return (dealtFaceDown - countFaceDown(tableau) + completed) / (dealtFaceDown + cards);
}

const firstVersion: Game<Spider> = {
  ...spiderRules,
  title: "Spider",
  rulesVersion: 1,
  configSchema: z.strictObject({
    suits: z._default(z.literal([1, 2, 4]), 1),
    columns: z._default(z.literal([8, 10]), 10),
    stacking: stackingSchema,
  }),
  actionSchema,
  // A limit allows some ten seconds for each action of a typical win.
  presets: {
    "one-suit": {
      title: "One suit",
      config: { suits: 1, columns: 10, stacking: "suit" },
      rankedSeconds: 20 * 60,
    },
    "two-suits": {
      title: "Two suits",
      config: { suits: 2, columns: 10, stacking: "suit" },
      rankedSeconds: 35 * 60,
    },
    "four-suits": {
      title: "Four suits",
      config: { suits: 4, columns: 10, stacking: "suit" },
      rankedSeconds: null,
    },
    "eight-columns": {
      title: "Eight columns",
      config: { suits: 4, columns: 8, stacking: "colour" },
      rankedSeconds: null,
    },
  },
  defaultPreset: "one-suit",
  level: spiderLevel,
  pgs: spiderPgs,
  deal,
  progress,
  score: (view, tally) => standardScore(progress(view), tally, COSTS),
};

/** Version 2 came with the second scoring. It deals and plays as the first did. */
export const spider: Game<Spider> = { ...firstVersion, rulesVersion: 2, earlierVersions: [firstVersion] };
