import * as z from "zod/mini";
import type { Game } from "../../contract/game.ts";
import { standardScore } from "../../contract/score.ts";
import type { ScoreCosts } from "../../contract/score.ts";
import { deal, KINDS } from "./deal.ts";
import { itemCountOf, roomFrom } from "./layout.ts";
import {
  idSchema,
  level,
  levelTimeSchema,
  MAX_ITEMS,
  MIN_KINDS,
  repeatKindsSchema,
  trayCapacitySchema,
} from "./level.ts";
import { pgs } from "./pgs.ts";
import { ladder, presets } from "./presets.ts";
import { MATCH_SIZE, pickAndMatchRules } from "./rules.ts";
import type { PickAndMatch, PickAndMatchConfig, PickAndMatchView } from "./rules.ts";
import { shuffle } from "./shuffle.ts";

/** Every win takes one pick per item, so picks are cheap and it is undos that tell players apart. */
const COSTS: ScoreCosts = { move: 5, undo: 100 };
/** A generated board of this size still fits a phone's screen. */
const MAX_SIDE = 12;
const MAX_LAYERS = 12;

const side = z.int().check(z.gte(2), z.lte(MAX_SIDE));
const usual = presets.classic.config;

function faultOfItemCount(config: PickAndMatchConfig): string | null {
  const count = itemCountOf(config);
  const least = config.kinds * MATCH_SIZE;
  if (count < least) return `${config.kinds} kinds need at least ${least} items`;
  if (count > least && !config.repeatKinds)
    return `more than ${MATCH_SIZE} of a kind need "repeatKinds": true`;
  return count > roomFrom(config, 0) ? "that many items do not fit on these rows, columns and layers" : null;
}

const configSchema = z
  .strictObject({
    rows: z._default(side, usual.rows),
    cols: z._default(side, usual.cols),
    layers: z._default(z.int().check(z.gte(1), z.lte(MAX_LAYERS)), usual.layers),
    kinds: z._default(z.int().check(z.gte(MIN_KINDS), z.lte(KINDS.length)), usual.kinds),
    scatter: z._default(z.int().check(z.gte(MATCH_SIZE)), usual.scatter),
    trayCapacity: trayCapacitySchema,
    levelTime: z._default(levelTimeSchema, usual.levelTime),
    repeatKinds: repeatKindsSchema,
    itemCount: z.optional(z.int().check(z.lte(MAX_ITEMS), z.multipleOf(MATCH_SIZE))),
  })
  .check(
    z.refine((config) => config.trayCapacity >= MATCH_SIZE, {
      path: ["trayCapacity"],
      error: `a tray of fewer than ${MATCH_SIZE} slots cannot hold a match`,
    }),
    z.superRefine((config, context) => {
      const fault = context.issues.length === 0 ? faultOfItemCount(config) : null;
      const path = [config.itemCount === undefined ? "kinds" : "itemCount"];
      if (fault !== null) context.addIssue({ code: "custom", path, message: fault });
    }),
  );

/** Only matched items count, so filling the tray earns nothing. */
function progress({ items, tray, itemCount }: PickAndMatchView): number {
  return 1 - (items.length + tray.length) / itemCount;
}

const firstVersion: Game<PickAndMatch> = {
  ...pickAndMatchRules,
  title: "Pick-and-Match",
  rulesVersion: 1,
  configSchema,
  actionSchema: z.strictObject({ type: z.literal("pickItem"), itemId: idSchema }),
  presets,
  defaultPreset: "classic",
  ladder,
  level,
  starsBy: "seconds",
  pgs,
  deal,
  boosters: {
    ...pickAndMatchRules.boosters,
    shuffle: { ...pickAndMatchRules.boosters?.shuffle, draw: shuffle },
  },
  timeLimitSeconds: (view) => view.levelTime || null,
  progress,
  score: (view, tally) => standardScore(progress(view), tally, COSTS),
};

/** Version 2 came with the second scoring. It deals and plays as the first did. */
export const pickAndMatch: Game<PickAndMatch> = {
  ...firstVersion,
  rulesVersion: 2,
  earlierVersions: [firstVersion],
};
