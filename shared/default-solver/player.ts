import type { Game } from "../contract/game.ts";
import { viewOf, withoutSecret } from "../contract/rules.ts";
import type { GameTypes, Position, Step } from "../contract/rules.ts";
import { MAX_SESSION_ACTIONS } from "../protocol/limits.ts";
import type { Dice } from "../search/dice.ts";
import { countersOf, explore, keysFrom, lineTo } from "./explore.ts";
import type { KeyOf, Node } from "./explore.ts";

/** The positions that the player thinks of before it makes a few moves. */
const LOOKAHEAD = 40;
/** It gives up after this many moves that bring neither progress nor a new piece. */
const PATIENCE = 60;
/** In the least steps of progress in sight. A whim of more than one step makes it overlook a move now and then. */
const APPEAL = { reveals: 0.5, whim: 1.25 };
const WHIMS = 1024;

export interface PlayedGame {
  readonly line: GameTypes["action"][];
  /** The positions that the player thought of, as a measure of work. */
  readonly thoughts: number;
}

function lookAhead(game: Game, view: Position, keyOf: KeyOf, dice: Dice): Node[] {
  const nodes: Node[] = [];
  for (const node of explore(game, view, { keyOf, dice, stopsAtReveals: true })) {
    // Every first move is thought of, however many there are.
    if (nodes.length >= LOOKAHEAD && node.came!.from.came !== null) break;
    nodes.push(node);
    if (node.outcome === "won") break;
  }
  return nodes;
}

function mostAppealing(nodes: readonly Node[], dice: Dice): Node | undefined {
  const gains = nodes.map(({ progress, came }) => Math.abs(progress - came!.from.progress));
  const step = Math.min(1, ...gains.filter((gain) => gain > 0));
  let best: Node | undefined;
  let bestAppeal = -Infinity;
  for (const node of nodes) {
    if (node.outcome === "won") return node;
    const liking = Number(node.revealed) * APPEAL.reveals + (dice.roll(WHIMS) / WHIMS) * APPEAL.whim;
    const appeal = node.progress + step * liking;
    if (appeal > bestAppeal) [best, bestAppeal] = [node, appeal];
  }
  return best;
}

/**
 * A simulated player for any game. It thinks ahead on the view alone, as far as the next hidden piece, and
 * heads for the most progress in sight. It never undoes, and never aims for a position that it has been in.
 */
export function playFromView(game: Game, start: Position, dice: Dice): PlayedGame {
  const seenOf = (position: Position): Position => withoutSecret(viewOf(game, position));
  const line: GameTypes["action"][] = [];
  let position = start;
  let view = seenOf(start);
  const keyOf = keysFrom(game, view, countersOf(game, view));
  const visited = new Set<string>();
  let thoughts = 0;
  let record = game.progress(view);
  for (let patience = PATIENCE; patience > 0 && game.outcome(view) === null; view = seenOf(position)) {
    visited.add(keyOf(view));
    const nodes = lookAhead(game, view, keyOf, dice);
    thoughts += nodes.length;
    const isWorthIt = (node: Node): boolean =>
      node.outcome !== "lost" && (node.revealed || !visited.has(keyOf(node.position)));
    const goal = mostAppealing(nodes.filter(isWorthIt), dice);
    if (goal === undefined) break;
    for (const action of lineTo(goal)) {
      position = (game.reduce(position, action) as Step).position;
      line.push(action);
      patience--;
    }
    if (goal.revealed || goal.progress > record) patience = PATIENCE;
    record = Math.max(record, goal.progress);
    if (line.length >= MAX_SESSION_ACTIONS) break;
  }
  return { line, thoughts };
}
