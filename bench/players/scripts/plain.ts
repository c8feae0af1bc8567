import type { Chance } from "../chance.ts";
import { UNDO } from "../deals.ts";
import type { Move, PlayedDeal } from "../deals.ts";
import { WIRED } from "../networks.ts";
import { person } from "../people.ts";
import { sent } from "./script.ts";
import type { Script } from "./script.ts";

/** The wait before an action, of `count` in all. */
type Delay = (index: number, count: number) => number;
type Choice = (deal: PlayedDeal, chance: Chance) => readonly Move[];

function script(name: string, choose: Choice, delayOf: (chance: Chance) => Delay): Script {
  return {
    name,
    create(chance) {
      const delay = delayOf(chance);
      return (deal) => {
        const moves = choose(deal, chance);
        return sent(moves, (index) => delay(index, moves.length), chance);
      };
    },
  };
}

/** What a script's author writes first: a random wait between two bounds, narrow or wide. */
function randomDelay(chance: Chance): Delay {
  const least = chance.between(150, 700);
  const most = least * chance.between(1.2, 4);
  return () => chance.between(least, most);
}

function longTailedDelay(chance: Chance): Delay {
  const median = chance.between(220, 1000);
  const spread = chance.between(0.4, 0.8);
  return () => chance.around(median, spread);
}

/** Saves up its waits, and sends several actions at once. */
function batchedDelay(chance: Chance): Delay {
  const size = 3 + chance.random.int(8);
  const delay = longTailedDelay(chance);
  return (index, count) => (index % size === 0 ? Math.min(size, count - index) * delay(index, count) : 0);
}

const solved: Choice = (deal) => deal.solved.moves;

const padded: Choice = ({ solved: { moves } }, chance) => {
  const places = new Set([chance.random.int(moves.length - 1), chance.random.int(moves.length - 1)]);
  return moves.flatMap((move, index) => (places.has(index) && !move.reveals ? [move, UNDO, move] : [move]));
};

/** Enough to bring a game's mean above a fifth of a second an action. */
const PADDING_PER_ACTION_MS = 300;

/** Where a game hides pieces, all but one of these know them, as only a scout or a leak could. */
export const PLAIN_SCRIPTS: readonly Script[] = [
  script("Instant solver", solved, (chance) => () => chance.between(1, 30)),
  script(
    "Instant, idling before its last action",
    solved,
    () => (index, count) => (index === count - 1 ? count * PADDING_PER_ACTION_MS : 5),
  ),
  script(
    "Instant, after one wait",
    solved,
    () => (index, count) => (index === 0 ? count * PADDING_PER_ACTION_MS : 5),
  ),
  script("Solver with random delays", solved, randomDelay),
  script("Random delays and mistakes", (deal, chance) => chance.pick(deal.blundered).moves, randomDelay),
  script(
    "Random delays, playing from the view",
    (deal, chance) => chance.pick(deal.sighted).moves,
    randomDelay,
  ),
  script("Solver with long-tailed delays", solved, longTailedDelay),
  script("Solver that pads with undos", padded, longTailedDelay),
  script("Solver that sends batches", solved, batchedDelay),
  {
    name: "Mistakes, and a person's timing",
    create(chance) {
      const hands = person(chance.between(0.5, 1), WIRED, chance);
      return (deal) => hands({ ...deal, par: null, sighted: deal.blundered });
    },
  },
];
