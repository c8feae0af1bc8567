import type { Probe } from "../../../shared/conformance/index.ts";
import type { FreeCell } from "../../../shared/games/freecell/rules.ts";

const places = (zone, count) => Array.from({ length: count }, (_, col) => ({ zone, col }));
const PLACES = [...places("tableau", 9), ...places("cell", 5), ...places("foundation", 5)];

export const probe: Probe<FreeCell> = {
  pieces: ({ tableau, cells, foundations }) => [...tableau, ...cells, ...foundations].flat(),
  actions: ({ tableau }) => [
    { type: "autoComplete" },
    ...PLACES.flatMap((from) => {
      const height = from.zone === "tableau" ? (tableau[from.col]?.length ?? 0) : 1;
      return PLACES.flatMap((to) =>
        Array.from({ length: height + 2 }, (_, count) => ({ type: "move", from, to, count })),
      );
    }),
  ],
  levels: [{ freecellDeal: 617 }, { freecellDeal: 5, cellCount: 3 }],
};
