import { Dice } from "../../cards/search/dice.ts";
import type { Position } from "../../rules.ts";
import type { Budget, Solution, Solver } from "../../solver.ts";
import { spider } from "./game.ts";
import { certify, simulate } from "./solver/grade.ts";
import { playOut } from "./solver/player.ts";
import { Search } from "./solver/search.ts";
import type { Spider, SpiderAction } from "./types.ts";

/** Enough to win most deals of one or two suits at the first try. */
const FIRST_LOOKAHEAD = 200;
/** Each lost game is followed by a more careful one, until one plan can try everything. */
const LOOKAHEAD_GROWTH = 1.15;

function solve(position: Position<Spider>, budget: Budget): Solution<SpiderAction> {
  if (spider.outcome(position)?.outcome === "lost") return { verdict: "unwinnable" };
  const dice = new Dice(1);
  for (let lookahead = FIRST_LOOKAHEAD; ; lookahead *= LOOKAHEAD_GROWTH) {
    const search = new Search(position.tableau.length, dice, budget);
    const { verdict, actions } = playOut(position, search, { lookahead, peeks: true });
    if (verdict === "winnable") return { verdict, actions, shortest: false };
    if (verdict === "unwinnable" || search.spent) return { verdict };
  }
}

export const solver: Solver<Spider> = { game: spider, solve, certify, simulate };
