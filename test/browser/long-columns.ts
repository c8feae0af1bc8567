import { level } from "../games/spider/positions.ts";

const RANKS = [..."KQJT98765432A"];
const suitOf = (suit: string) => RANKS.map((rank) => rank + suit);
const DECK = [..."SHDC"].flatMap(suitOf);
/** From the king down to the two, in alternating colours. */
const RUN = RANKS.slice(0, -1).map((rank, index) => rank + "SH"[index % 2]);
const OFF_RUN = DECK.filter((card) => !RUN.includes(card));

function klondike() {
  const rest = [...OFF_RUN];
  const tableau = [1, 2, 3, 4, 5, 6].map((count) => rest.splice(0, count));
  tableau.push([...rest.splice(0, 6), RUN[0]]);
  const build = [
    { type: "draw" },
    { type: "move", from: { zone: "waste" }, to: { zone: "tableau", col: 6 } },
  ];
  return {
    level: { tableau, stock: [...RUN.slice(1), ...rest] },
    actions: RUN.slice(1).flatMap(() => build),
  };
}

function freeCell() {
  const rest = [...OFF_RUN];
  const long = [...rest.splice(0, 7), ...RUN];
  return {
    level: { columns: [long, ...[5, 5, 5, 5, 5, 4, 4].map((count) => rest.splice(0, count))] },
    actions: [],
  };
}

/** Two suits, with this many cards face up on five that are not. */
export function spiderWith(faceUp: number) {
  const cards = Array.from(
    { length: 104 },
    (_, index) => RANKS[index % 13] + "SH"[Math.floor(index / 4) % 2],
  );
  const column = (down: number, up: number) =>
    `${cards.splice(0, down).join(" ")} | ${cards.splice(0, up).join(" ")}`;
  const [long, deal] = [column(5, faceUp), cards.splice(0, 10).join(" ")];
  const others = [9, 8, 7, 6, 5, 4, 3, 2, 1].map((left) => column(2, Math.ceil(cards.length / left) - 2));
  return { level: level(others.toSpliced(3, 0, long), [deal]), actions: [] };
}

/** For each card game, a level and the actions that give it as long a column as play reaches. */
export const LONG_COLUMNS = { klondike: klondike(), freecell: freeCell(), spider: spiderWith(20) };
