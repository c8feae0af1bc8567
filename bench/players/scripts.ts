import type { Chance } from "./chance.ts";
import type { Line, PlayedDeal } from "./deals.ts";
import { Connection, WIRED } from "./networks.ts";
import { person } from "./people.ts";
import type { SimulatedPlayer } from "./people.ts";

/** The wait before an action. */
type Delay = (index: number, count: number) => number;

function script(choose: (deal: PlayedDeal) => Line, delay: Delay, chance: Chance): SimulatedPlayer {
  return (deal) => {
    const connection = new Connection(WIRED, chance);
    const { moves } = choose(deal);
    let now = connection.delay();
    return moves.map(({ action }, index) => {
      now += delay(index, moves.length);
      return { action, at: connection.arrival(now) };
    });
  };
}

/** What a script's author writes first: a random wait between two bounds, narrow or wide. */
function randomDelay(chance: Chance): Delay {
  const least = chance.between(220, 1000);
  const most = least * chance.between(1.2, 5);
  return () => chance.between(least, most);
}

function longTailedDelay(chance: Chance): Delay {
  const median = chance.between(400, 1500);
  const spread = chance.between(0.4, 0.8);
  return () => chance.around(median, spread);
}

const solved = (deal: PlayedDeal): Line => deal.solved;
/** Enough to bring a game's mean above a fifth of a second an action. */
const PADDING_PER_ACTION_MS = 300;

/** Where a game hides pieces, all but one of these know them, as only a scout or a leak could. */
export const SCRIPTS: Readonly<Record<string, (chance: Chance) => SimulatedPlayer>> = {
  "Instant solver": (chance) => script(solved, () => chance.between(1, 30), chance),
  "Instant, idling before its last action": (chance) =>
    script(solved, (index, count) => (index === count - 1 ? count * PADDING_PER_ACTION_MS : 5), chance),
  "Instant, after one wait": (chance) =>
    script(solved, (index, count) => (index === 0 ? count * PADDING_PER_ACTION_MS : 5), chance),
  "Solver with random delays": (chance) => script(solved, randomDelay(chance), chance),
  "Random delays and mistakes": (chance) =>
    script((deal) => chance.pick(deal.blundered), randomDelay(chance), chance),
  "Random delays, playing from the view": (chance) =>
    script((deal) => chance.pick(deal.sighted), randomDelay(chance), chance),
  "Solver with long-tailed delays": (chance) => script(solved, longTailedDelay(chance), chance),
  "Mistakes, and a person's timing": (chance) => {
    const hands = person(chance.between(0.5, 1), WIRED, chance);
    return (deal) => hands({ ...deal, par: null, sighted: deal.blundered });
  },
};
