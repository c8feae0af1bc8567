import { dealPlainly, drawPlainly } from "../server/plain-klondike.ts";

type Table = ReturnType<typeof dealPlainly>;

export const klondike = {
  name: "klondike",
  disableUndo: true,
  setup: dealPlainly,
  moves: { draw: { move: ({ G }: { G: Table }): void => drawPlainly(G), client: false } },
  playerView: ({ G }: { G: Table }): object => ({
    tableau: G.tableau.map((column) => column.map((card) => (card === column.at(-1) ? card : null))),
    waste: G.waste,
    stockCount: G.stock.length,
  }),
};
