import * as z from "zod/mini";
import type { PgsFormat } from "../../contract/game.ts";
import { idSchema, itemList, kindShape, levelTimeSchema, spotShape, trayCapacitySchema } from "./level.ts";
import { arrange, kindKey } from "./position.ts";
import { MATCH_SIZE, pickAndMatchRules } from "./rules.ts";
import type { PickAndMatch } from "./rules.ts";

/** A test position need not be a whole deal. Its `board` is only a caption: the items give the size. */
const stated = z
  .object({
    items: itemList(z.object({ id: idSchema, ...kindShape, ...spotShape }), 0),
    tray: z._default(itemList(z.object({ id: idSchema, ...kindShape }), 0), []),
    trayCapacity: trayCapacitySchema,
    levelTime: z._default(levelTimeSchema, 0),
  })
  .check(
    z.refine(
      ({ items, tray }) =>
        new Set([...items, ...tray].map(({ id }) => id)).size === items.length + tray.length,
      { path: ["items"], error: "two items have the same id" },
    ),
    z.refine(
      ({ tray }) =>
        tray.every((item) => tray.filter((other) => kindKey(other) === kindKey(item)).length < MATCH_SIZE),
      { path: ["tray"], error: `${MATCH_SIZE} of a kind cannot stay in the tray` },
    ),
  );

export const pgs: PgsFormat<PickAndMatch> = {
  gameplayType: "pick_and_match",
  initialState: z.pipe(
    stated,
    z.transform(({ items, tray, ...settings }) => {
      const extent = (axis: "row" | "col"): number =>
        Math.ceil(Math.max(0, ...items.map((item) => item[axis]))) + 1;
      return arrange({ rows: extent("row"), cols: extent("col"), ...settings }, items, tray);
    }),
  ),
  observe(position, refusal) {
    const end = pickAndMatchRules.outcome(position);
    return {
      actionResult: refusal?.replace(/^pick\./, "") ?? "ok",
      tray: position.tray.map(({ id }) => id),
      trayLength: position.tray.length,
      boardRemainingCount: position.items.length,
      blocked: position.items.filter((item) => item.blocked).map(({ id }) => id),
      withheld: position.items.filter((item) => item.color === null).map(({ id }) => id),
      win: end?.outcome === "won",
      gameOver: end !== null,
      loseReason: end?.outcome === "lost" ? end.reason : null,
    };
  },
};
