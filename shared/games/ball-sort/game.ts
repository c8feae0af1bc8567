import * as z from "zod/mini";
import type { Game } from "../../contract/game.ts";
import type { Random } from "../../contract/random.ts";
import type { Position } from "../../contract/rules.ts";
import { standardScore } from "../../contract/score.ts";
import { reconcileHidden } from "./hidden.ts";
import { capacitySchema, DEFAULT_CAPACITY, levelFormat } from "./level.ts";
import { pgsFormat } from "./pgs.ts";
import { ballSortRules, positionOf } from "./rules.ts";
import type { BallSort, BallSortConfig, BallSortView } from "./rules.ts";
import { isSorted } from "./tubes.ts";

const COLORS = "red blue green yellow purple orange pink cyan brown lime grey navy".split(" ");
const MAX_EMPTY_TUBES = 8;
/** An undo costs more than the two moves that would put a ball back, where that is legal. */
const COSTS = { move: 20, undo: 50 };

function config(colorCount: number, capacity = DEFAULT_CAPACITY): BallSortConfig {
  return { colorCount, capacity, emptyTubes: 2, skipPureTubeToEmpty: true };
}

const CLASSIC = config(6);

/** Colours and capacity, in order of the mean length of the shortest line. */
// prettier-ignore
const LADDER = [
  [2, 3], [3, 3], [2, 5], [4, 3], [3, 4], [5, 3], [4, 4], [7, 3], [5, 4], [8, 3],
  [6, 4], [9, 3], [5, 5], [7, 4], [6, 5], [8, 4], [9, 4], [7, 5], [6, 6], [10, 4],
  [8, 5], [11, 4], [7, 6], [12, 4], [8, 6], [10, 5], [11, 5], [12, 5], [10, 6], [11, 6],
] as const;

function deal(settings: BallSortConfig, random: Random): Position<BallSort> {
  const { colorCount, capacity, emptyTubes, skipPureTubeToEmpty, hidden } = settings;
  const balls = random.shuffled(
    COLORS.slice(0, colorCount).flatMap((color) => Array<string>(capacity).fill(color)),
  );
  const tubes = Array.from({ length: colorCount + emptyTubes }, (_, tube) =>
    balls.slice(tube * capacity, (tube + 1) * capacity),
  );
  const rack = { tubes, capacity, skipPureTubeToEmpty, hidden };
  return isSorted(rack) ? deal(settings, random) : positionOf(rack);
}

/** The share of balls that are seen to lie on nothing but their own colour, out of those that will in the end. */
function progress({ tubes, capacity }: BallSortView): number {
  let balls = 0;
  let settled = 0;
  for (const tube of tubes) {
    balls += tube.length;
    if (tube[0] === null) continue;
    for (let height = 1; height < tube.length && tube[height] === tube[0]; height++) settled++;
  }
  return settled === 0 ? 0 : settled / (balls - Math.floor(balls / capacity));
}

const firstVersion: Game<BallSort> = {
  ...ballSortRules,
  title: "Ball Sort",
  rulesVersion: 1,
  configSchema: z
    .strictObject({
      colorCount: z._default(z.int().check(z.minimum(2), z.maximum(COLORS.length)), CLASSIC.colorCount),
      capacity: z._default(capacitySchema, CLASSIC.capacity),
      emptyTubes: z._default(z.int().check(z.minimum(1), z.maximum(MAX_EMPTY_TUBES)), CLASSIC.emptyTubes),
      skipPureTubeToEmpty: z._default(z.boolean(), CLASSIC.skipPureTubeToEmpty),
      hidden: z.optional(z.boolean()),
    })
    .check(z.overwrite(reconcileHidden)),
  actionSchema: z.object({ type: z.literal("move"), from: z.int(), to: z.int() }),
  presets: {
    classic: { title: "Classic: 6 colours", config: CLASSIC, rankedSeconds: 300 },
    large: { title: "Large: 9 colours", config: config(9), rankedSeconds: 480 },
    giant: { title: "Giant: 12 colours", config: config(12), rankedSeconds: 720 },
    hidden: {
      title: "Hidden: 8 colours",
      config: reconcileHidden({ ...config(8), hidden: true }),
      rankedSeconds: 480,
    },
  },
  defaultPreset: "classic",
  ladder: LADDER.map(([colorCount, capacity]) => config(colorCount, capacity)),
  level: levelFormat,
  pgs: pgsFormat,
  deal,
  progress,
  score: (view, tally) => standardScore(progress(view), tally, COSTS),
};

/** Version 2 came with the second scoring. It deals and plays as the first did. */
export const ballSort: Game<BallSort> = { ...firstVersion, rulesVersion: 2, earlierVersions: [firstVersion] };
