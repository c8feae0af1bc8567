import { DECK } from "../../../shared/cards/card.ts";
import type { Probe } from "../../../shared/conformance/index.ts";
import type { Klondike } from "../../../shared/games/klondike/rules.ts";

const places = (zone, count) => Array.from({ length: count }, (_, col) => ({ zone, col }));
const PLACES = [...places("tableau", 8), ...places("foundation", 5), ...places("waste", 1)];

const stockOf = ({ secret, stockCount }) => secret.stock.slice(secret.stock.length - stockCount);
const isUnseen = ({ tableau, peeked }, col, row) =>
  tableau[col][row] === null && !peeked.some((peek) => peek.col === col && peek.row === row);
const faceDownOf = (position) =>
  position.secret.tableau.flatMap((column, col) => column.filter((_, row) => isUnseen(position, col, row)));

/** Kings at the bottom and aces on top, so that most lines get far. */
const DESCENDING = DECK.toSorted((a, b) => "KQJT98765432A".indexOf(a[0]) - "KQJT98765432A".indexOf(b[0]));
const LEVEL = {
  tableau: [1, 2, 3, 4, 5, 6, 7].map((size) => DESCENDING.slice(24 + (size * (size - 1)) / 2).slice(0, size)),
  stock: DESCENDING.slice(0, 24).reverse(),
};

export const probe: Probe<Klondike> = {
  pieces: (position) =>
    [...position.tableau, ...position.foundations, position.waste, stockOf(position), faceDownOf(position)]
      .flat()
      .concat(position.peeked.map(({ card }) => card))
      .filter((card) => card !== null),
  shuffleHidden(position, random) {
    const { secret, stockSeen, stockCount } = position;
    const unseen = random.shuffled([...faceDownOf(position), ...(stockSeen ? [] : stockOf(position))]);
    const firstUnseen = secret.stock.length - (stockSeen ? 0 : stockCount);
    return {
      ...position,
      secret: {
        tableau: secret.tableau.map((column, col) =>
          column.map((card, row) => (isUnseen(position, col, row) ? unseen.pop() : card)),
        ),
        stock: secret.stock.map((card, index) => (index >= firstUnseen ? unseen.pop() : card)),
      },
    };
  },
  actions: ({ tableau }) => [
    { type: "draw" },
    { type: "autoComplete" },
    ...PLACES.flatMap((from) => {
      const height = from.zone === "tableau" ? (tableau[from.col]?.length ?? 0) : 1;
      const counts = Array.from({ length: height + 2 }, (_, count) => count);
      return PLACES.flatMap((to) => counts.map((count) => ({ type: "move", from, to, count })));
    }),
  ],
  levels: [LEVEL, { ...LEVEL, drawCount: 3, stockRecycleLimit: 1 }],
};
