import type { Position, Step } from "../../contract/rules.ts";
import type { Budget, Solution, Solver } from "../../contract/solver.ts";
import { Dice, diceFrom } from "../../search/dice.ts";
import { spider } from "./game.ts";
import { playOut } from "./solver/player.ts";
import type { Style } from "./solver/player.ts";
import { Search } from "./solver/search.ts";
import type { Spider, SpiderAction } from "./types.ts";

/** Enough to win most deals of one or two suits at the first try. */
const FIRST_LOOKAHEAD = 200;
/** Each lost game is followed by a more careful one, until one plan can try everything. */
const LOOKAHEAD_GROWTH = 1.08;
/** A retry goes back at least this many actions, so short games are mostly tried again from their start. */
const LEAST_REWIND = 10;
/** With each retry that does no better, a worse game may take the best one's place: that may be a dead end. */
const IMPATIENCE = 15;
/** The simulated player looks a few moves deep. It wins three games in four with one suit, and one in three with two. */
const PLAYER: Style = { lookahead: 24, peeks: false };

function after(start: Position<Spider>, actions: readonly SpiderAction[]): Position<Spider> {
  return actions.reduce(
    (position, action) => (spider.reduce(position, action) as Step<Spider>).position,
    start,
  );
}

/** Plays with all cards known. After a loss it goes back to some point of its best game, and plays on from there. */
function solve(position: Position<Spider>, budget: Budget): Solution<SpiderAction> {
  if (spider.outcome(position)?.outcome === "lost") return { verdict: "unwinnable" };
  const dice = new Dice(1);
  let best = { line: [] as SpiderAction[], cost: Infinity };
  for (let lookahead = FIRST_LOOKAHEAD; ; lookahead *= LOOKAHEAD_GROWTH) {
    const kept = best.line.slice(0, Math.max(0, dice.roll(best.line.length) - LEAST_REWIND));
    const search = new Search(position.tableau.length, dice, budget);
    const { verdict, actions } = playOut(after(position, kept), search, { lookahead, peeks: true });
    const line = [...kept, ...actions];
    if (verdict === "winnable") return { verdict, actions: line, shortest: false };
    if (verdict === "unwinnable" && kept.length === 0) return { verdict };
    if (search.spent) return { verdict: "unknown" };
    const cost = search.costOf(after(position, line));
    best = cost <= best.cost ? { line, cost } : { ...best, cost: best.cost + IMPATIENCE };
  }
}

export const solver: Solver<Spider> = {
  game: spider,
  solve,
  simulate: (position, random) =>
    playOut(position, new Search(position.tableau.length, diceFrom(random)), PLAYER).actions,
  seat(position, random) {
    const search = new Search(position.tableau.length, diceFrom(random));
    function prove(): (() => readonly SpiderAction[]) | null {
      const { verdict, actions } = playOut(position, search, PLAYER);
      return verdict === "winnable" ? () => actions : null;
    }
    return { prove, wins: () => prove() !== null };
  },
  // Games are long, so they are few: a grade's standard error is up to 14 points, and 10 near the ranked band.
  trial: { screeningGames: 6, gradingGames: 12, rankedMargin: 0.05, rankedGames: 24 },
  costs: () => ({ deal: 100, game: 1200, search: 1500 }),
};
