import * as z from "zod/mini";
import { splitColumns, verdictFacts } from "../../cards/notation.ts";
import type { PgsFormat } from "../../contract/game.ts";
import { checkLayout, layoutShape, toPosition } from "./level.ts";
import { spiderRules } from "./rules.ts";
import type { Spider } from "./types.ts";

export const spiderPgs: PgsFormat<Spider> = {
  gameplayType: "spider",
  initialState: z.pipe(
    z.strictObject(layoutShape).check(checkLayout),
    z.transform((state) => toPosition(state)),
  ),
  observe: (position, refusal) => ({
    tableau: splitColumns(position.tableau, position.secret?.tableau),
    stockCount: position.stockCount,
    completedRuns: position.foundations.length,
    validMoves: spiderRules.legalActions(position),
    ...verdictFacts(spiderRules.outcome(position), refusal),
  }),
};
