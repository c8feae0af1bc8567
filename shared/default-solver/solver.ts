import type { Game } from "../contract/game.ts";
import { viewOf } from "../contract/rules.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import type { Budget, Costs, Solution, Solver } from "../contract/solver.ts";
import { Dice, diceFrom } from "../search/dice.ts";
import { countersOf, explore, keysFrom, lineTo } from "./explore.ts";
import { playFromView } from "./player.ts";

const NODES_PER_CLOCK_READ = 64;
/** What a position costs a search: so much at least, and more for each character of its view as JSON. */
const NODE_MICROSECONDS = { least: 2, perCharacter: 0.015 };
const NODE_BYTES = { least: 400, perCharacter: 4 };

function costOf({ least, perCharacter }: typeof NODE_BYTES, game: Game, position: Position): number {
  return least + perCharacter * JSON.stringify(viewOf(game, position)).length;
}

function search(
  game: Game,
  start: Position,
  counters: string[],
  budget: Budget,
): Solution<GameTypes["action"]> {
  const room = budget.maxBytes / costOf(NODE_BYTES, game, start);
  let nodes = 0;
  const keyOf = keysFrom(game, start, counters);
  for (const node of explore(game, start, { keyOf, dice: new Dice(1), stopsAtReveals: false })) {
    if (node.outcome === "won") return { verdict: "winnable", actions: lineTo(node), shortest: false };
    if (nodes++ % NODES_PER_CLOCK_READ === 0 && (nodes > room || budget.expired()))
      return { verdict: "unknown" };
  }
  // A field that only seemed to count moves may matter, so a loss is proven only with every field.
  return counters.length === 0 ? { verdict: "unwinnable" } : search(game, start, [], budget);
}

function solve(game: Game, position: Position, budget: Budget): Solution<GameTypes["action"]> {
  const end = game.outcome(position);
  if (end === null) return search(game, position, countersOf(game, position), budget);
  return end.outcome === "won"
    ? { verdict: "winnable", actions: [], shortest: true }
    : { verdict: "unwinnable" };
}

function costs(game: Game, position: Position): Costs {
  const node = costOf(NODE_MICROSECONDS, game, position);
  const played = node * playFromView(game, position, new Dice(1)).thoughts;
  return { deal: node + played, game: played, search: node * NODES_PER_CLOCK_READ };
}

/** A solver and a simulated player that know a game only by `legalActions`, `reduce`, `outcome` and `progress`. */
export function defaultSolver<T extends GameTypes>(game: Game<T>): Solver<T> {
  return {
    game,
    solve: (position, budget) => solve(game, position, budget),
    simulate: (position, random) => playFromView(game, position, diceFrom(random)).line,
    // Its games are slow beside those of a player that was written for one game, so they are few.
    trial: { screeningGames: 8, gradingGames: 16, rankedMargin: 0.05, rankedGames: 32 },
    costs: (position) => costs(game, position),
  };
}
