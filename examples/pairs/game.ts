// What the server needs besides the rules: schemas, presets, dealing and the score.
import { standardScore } from "fairdeal/game";
import type { Game, Position } from "fairdeal/game";
import * as z from "zod/mini";
import { pairsRules } from "./rules.ts";
import type { Pairs } from "./rules.ts";

const FACES = [..."ABCDEFGHIJKL"];

function faceDown(cards: readonly string[]): Position<Pairs> {
  return { faces: cards.map(() => null), matched: cards.map(() => false), first: null, secret: cards };
}

function progress({ matched }: Pairs["view"]): number {
  return matched.filter(Boolean).length / matched.length;
}

const inPairs = (cards: string[]): boolean =>
  cards.every((card) => cards.filter((other) => other === card).length === 2);

export const pairs: Game<Pairs> = {
  ...pairsRules,
  title: "Pairs",
  rulesVersion: 1,
  configSchema: z.object({ pairs: z.int().check(z.gte(2), z.lte(FACES.length)) }),
  actionSchema: z.object({ type: z.literal("flip"), card: z.int() }),
  presets: { six: { title: "Six pairs", config: { pairs: 6 }, rankedSeconds: 120 } },
  defaultPreset: "six",
  level: {
    marker: "pairCards",
    schema: z.object({
      pairCards: z
        .array(z.enum(FACES))
        .check(
          z.minLength(4),
          z.maxLength(FACES.length * 2),
          z.refine(inPairs, "each face must appear twice"),
        ),
    }),
    toPosition: (level) => faceDown(level.pairCards),
    fromPosition: (position) => ({ pairCards: position.secret }),
  },
  deal: (config, random) =>
    faceDown(random.shuffled(FACES.slice(0, config.pairs).flatMap((face) => [face, face]))),
  progress,
  score: (view, tally) => standardScore(progress(view), tally, { move: 50, undo: 100 }),
};
