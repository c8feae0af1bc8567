import type { Random } from "../contract/random.ts";
import type { Position, Rules, Step } from "../contract/rules.ts";

/** A win that takes fewer moves than this is seen at a glance. */
const LEAST_MOVES = 4;
const RANDOM_GAMES = 5;

function winsByChance(rules: Rules, start: Position, moves: number, random: Random): boolean {
  let position = start;
  for (let left = moves; left > 0 && rules.outcome(position) === null; left--) {
    const legal = rules.legalActions(position);
    position = (rules.reduce(position, legal[random.int(legal.length)]!) as Step).position;
  }
  return rules.outcome(position)?.outcome === "won";
}

/** Whether a deal with a winning line of so many moves needs no thought: random moves win it as quickly. */
export function isTrivial(rules: Rules, position: Position, moves: number, random: Random): boolean {
  if (moves < LEAST_MOVES) return true;
  for (let game = 0; game < RANDOM_GAMES; game++)
    if (!winsByChance(rules, position, moves, random)) return false;
  return true;
}
