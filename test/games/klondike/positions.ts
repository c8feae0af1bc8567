import { DECK, SUITS, rankOf, suitOf } from "../../../shared/cards/card.ts";
import { seededRandom } from "../../../shared/contract/random.ts";
import { klondike } from "../../../shared/games/klondike/game.ts";
import { plainSearch } from "../plain-search.ts";

export const randomFor = (seed: number) => seededRandom(seed.toString(16).padStart(64, "0"));

const cards = (text = "") => text.split(" ").filter(Boolean);

/** Columns read like "5D 9C | 8H 7S": bottom first, with the face-down cards before the bar. */
export function position(columns: string[], { stock = "", waste = "", ...settings } = {}) {
  const tableau = columns.map((column) => {
    const [faceUp, faceDown] = column.split("|").reverse();
    return { faceDown: cards(faceDown), faceUp: cards(faceUp) };
  });
  return klondike.pgs.initialState.parse({ tableau, stock: cards(stock), waste: cards(waste), ...settings });
}

export function play(start, ...actions) {
  return actions.reduce((current, action) => {
    const step = klondike.reduce(current, action);
    if (!step.ok) throw new Error(`${JSON.stringify(action)} was refused: ${step.code}`);
    return step.position;
  }, start);
}

/** A whole deck, of which only the cards above foundations of about `height` are still in play. */
export function lateGame(random, height: number, settings) {
  const heights = SUITS.map(() => height + random.int(3) - 1);
  const deck = random.shuffled(DECK.filter((card) => rankOf(card) > heights[suitOf(card)]));
  const stock = deck.splice(0, 2 + random.int(7));
  const columns = Array.from({ length: 2 + random.int(3) }, () => []);
  for (const card of deck) columns[random.int(columns.length)].push(card);
  return klondike.pgs.initialState.parse({
    tableau: columns.map((column) => ({ faceDown: column.slice(1), faceUp: column.slice(0, 1) })),
    waste: stock.splice(0, random.int(stock.length)),
    stock,
    foundations: Object.fromEntries(SUITS.map((suit, index) => [suit, heights[index]])),
    ...settings,
  });
}

export function plainVerdict(start, limit: number) {
  return plainSearch(klondike, start, limit, ({ tableau, waste, stockCount, recyclesLeft, secret }) => {
    const stock = secret.stock.slice(secret.stock.length - stockCount);
    return [tableau.join("/"), waste, stock, recyclesLeft].join("|");
  });
}
