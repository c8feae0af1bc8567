import type { Probe } from "../../../shared/conformance/index.ts";
import type { Spider } from "../../../shared/games/spider/rules.ts";
import { SHORT_LEVEL } from "./positions.ts";

const hiddenOf = ({ tableau, secret, stockCount }) => [
  ...tableau.flatMap((column, col) => secret.tableau[col].filter((_, row) => column[row] === null)),
  ...secret.stock.slice(secret.stock.length - stockCount),
];

export const probe: Probe<Spider> = {
  pieces: (position) =>
    [...position.tableau, ...position.foundations, hiddenOf(position)].flat().filter((card) => card !== null),
  shuffleHidden(position, random) {
    const { tableau, secret, stockCount } = position;
    const unseen = random.shuffled(hiddenOf(position));
    const dealt = secret.stock.slice(0, secret.stock.length - stockCount);
    const columns = secret.tableau.map((column, col) =>
      column.map((card, row) => (tableau[col][row] === null ? unseen.pop() : card)),
    );
    return { ...position, secret: { tableau: columns, stock: [...dealt, ...unseen] } };
  },
  actions({ tableau }) {
    const cols = Array.from({ length: tableau.length + 2 }, (_, index) => index - 1);
    const counts = (from) => Array.from({ length: (tableau[from]?.length ?? 0) + 2 }, (_, count) => count);
    const moves = cols.flatMap((from) =>
      cols.flatMap((to) => counts(from).map((count) => ({ type: "move", from, to, count }))),
    );
    return [{ type: "deal" }, ...moves];
  },
  levels: [SHORT_LEVEL, { ...SHORT_LEVEL, stacking: "colour" }],
};
