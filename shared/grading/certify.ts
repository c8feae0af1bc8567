import type { Random } from "../contract/random.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import type { Certificate, Difficulty, SimulatedPlayer, Solution, Solver } from "../contract/solver.ts";
import { difficultiesOf, isIn, PAR_GAMES } from "./bands.ts";
import type { Bands } from "./bands.ts";
import { seat, trialOf, workBudget } from "./effort.ts";
import { gradeByPlay } from "./win-rate.ts";

type Action = GameTypes["action"];

/** A deal whose shortest line takes longer to find is thrown away. */
const PAR_SEARCH_MS = 150;

export function searchForPar(solver: Solver, position: Position, maxPar = Infinity): Solution<Action> {
  return solver.solve(position, workBudget(solver, position, PAR_SEARCH_MS, maxPar));
}

/** Plays no more of the games than it takes to know. */
function winsAtLeast(player: SimulatedPlayer<Action>, needed: number): boolean {
  let wins = 0;
  for (let left = PAR_GAMES; wins < needed && wins + left >= needed; left--) if (player.wins()) wins++;
  return wins === needed;
}

/** Where bands overlap they share the deals, so that each gets some. */
function difficultyOf(bands: Bands, grade: number, random: Random): Difficulty {
  const fitting = difficultiesOf(bands, grade);
  return fitting[random.int(fitting.length)]!;
}

/**
 * Proves and grades a fresh deal, or gives null to have it thrown away. The answer depends on the arguments
 * alone. With `rankedOnly`, it gives up as soon as a deal looks unlikely to be ranked.
 */
export function certify(
  solver: Solver,
  position: Position,
  bands: Bands,
  random: Random,
  rankedOnly = false,
): Certificate<Action> | null {
  if (bands.by === "winRate") {
    const played = gradeByPlay(seat(solver, position, random), trialOf(solver), bands.ranked, rankedOnly);
    if (played === null) return null;
    const { grade, line } = played;
    const difficulty = difficultyOf(bands, grade, random);
    return { actions: line(), par: null, grade, difficulty, ranked: isIn(bands.ranked, grade) };
  }
  const solution = searchForPar(solver, position, rankedOnly ? bands.ranked.to : Infinity);
  if (solution.verdict !== "winnable" || !solution.shortest) return null;
  const { actions } = solution;
  const par = actions.length;
  const ranked = isIn(bands.ranked, par) && winsAtLeast(seat(solver, position, random), bands.rankedWins);
  return { actions, par, grade: par, difficulty: difficultyOf(bands, par, random), ranked };
}
