// What the conformance kit cannot work out from the rules.
import type { Probe } from "fairdeal/conformance";
import { DECK } from "./game.ts";
import type { Golf } from "./game.ts";

export const probe: Probe<Golf> = {
  pieces: ({ columns, top, stockCount, secret }) => [
    ...columns.flat(),
    top!,
    ...secret!.slice(0, stockCount),
  ],
  // Every action buries the top of the waste.
  removed: (before) => [before.top!],
  actions: ({ columns }) => [
    { type: "draw" },
    ...[-1, ...columns.keys(), columns.length].map((column) => ({ type: "play", column }) as const),
  ],
  shuffleHidden(position, random) {
    const { stockCount, secret } = position;
    return {
      ...position,
      secret: [...random.shuffled(secret!.slice(0, stockCount)), ...secret!.slice(stockCount)],
    };
  },
  levels: [{ golfDeck: DECK }],
};
