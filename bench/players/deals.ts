import { bytesToHex } from "@noble/hashes/utils.js";
import { loadSolver } from "../../server/play/catalogue/catalogue.ts";
import type { GameModule } from "../../server/play/catalogue/catalogue.ts";
import { timeBudget } from "../../server/play/dealer/budget.ts";
import { builtInMeasurement } from "../../server/play/dealer/measuring.ts";
import type { Game } from "../../shared/contract/game.ts";
import type { Position } from "../../shared/contract/rules.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { certify } from "../../shared/grading/certify.ts";
import { layOut } from "../../shared/session/deal.ts";
import type { DealSource } from "../../shared/session/deal.ts";
import type { SessionAction } from "../../shared/session/session.ts";
import type { Chance } from "./chance.ts";

export interface Move {
  readonly action: SessionAction;
  readonly reveals: boolean;
  /** The same action as the one before. */
  readonly repeats: boolean;
}

export const UNDO: Move = { action: { type: "undo" }, reveals: false, repeats: false };

export interface Line {
  readonly moves: readonly Move[];
  readonly won: boolean;
}

/** A ranked deal of a game's default preset, with ways to play it. */
export interface PlayedDeal {
  readonly game: Game;
  readonly source: DealSource;
  readonly par: number | null;
  /** The shortest winning line that was found, with the hidden pieces known. */
  readonly solved: Line;
  /** The solver's lines after one to three random moves on the way. */
  readonly blundered: readonly Line[];
  /** Games of the game's simulated player, who sees only the view. */
  readonly sighted: readonly Line[];
}

const SIGHTED_LINES = 40;
const BLUNDERED_LINES = 3;
const SOLVE_MS = 1000;

export async function playedDeals(module: GameModule, count: number, chance: Chance): Promise<PlayedDeal[]> {
  const { game } = module;
  const solver = await loadSolver(module);
  const { config } = game.presets[game.defaultPreset]!;
  const bands = builtInMeasurement(game, config)!.bands!;
  const deals: PlayedDeal[] = [];
  while (deals.length < count) {
    const seed = bytesToHex(Uint8Array.from({ length: 32 }, () => chance.random.int(256)));
    const source = { seed, config };
    const start = layOut(game, source);
    const certificate = certify(solver, start, bands, chance.random);
    if (!certificate?.ranked) continue;
    const lines = (length: number, play: () => readonly SessionAction[]): Line[] =>
      Array.from({ length }, () => lineOf(game, start, play()));
    const sighted = lines(SIGHTED_LINES, () => solver.simulate(start, chance.random));
    // Where a solver takes the first line that it finds, the best of many plain games is often shorter.
    const solved = [
      solution(solver, start) ?? certificate.actions,
      ...sighted.filter(({ won }) => won).map(({ moves }) => moves.map(({ action }) => action)),
    ].sort((a, b) => a.length - b.length)[0]!;
    deals.push({
      game,
      source,
      par: certificate.par,
      solved: lineOf(game, start, solved),
      blundered: lines(BLUNDERED_LINES, () => withBlunders(solver, start, solved, chance)),
      sighted,
    });
  }
  return deals;
}

function solution(solver: Solver, position: Position): readonly SessionAction[] | null {
  const found = solver.solve(position, timeBudget(SOLVE_MS));
  return found.verdict === "winnable" ? found.actions : null;
}

/** A random move that would lose the game is left out, as a careful cheat would. */
function withBlunders(
  solver: Solver,
  start: Position,
  solved: readonly SessionAction[],
  chance: Chance,
): readonly SessionAction[] {
  const { game } = solver;
  let line = solved;
  const places = Array.from({ length: 1 + chance.random.int(3) }, () => chance.between(0, 0.8));
  for (const place of places.sort((a, b) => a - b)) {
    const before = line.slice(0, Math.floor(place * line.length));
    const position = before.reduce((at, action) => stepOf(game, at, action).position, start);
    const blunder = chance.pick(game.legalActions(position));
    const rest = solution(solver, stepOf(game, position, blunder).position);
    if (rest !== null) line = [...before, blunder, ...rest];
  }
  return line;
}

function lineOf(game: Game, start: Position, actions: readonly SessionAction[]): Line {
  let position = start;
  const moves = actions.map((action, index) => {
    const step = stepOf(game, position, action);
    position = step.position;
    const repeats = JSON.stringify(action) === JSON.stringify(actions[index - 1]);
    return { action, reveals: step.revealed, repeats };
  });
  const outcome = game.outcome(position);
  if (outcome === null) moves.push({ action: { type: "resign" }, reveals: false, repeats: false });
  return { moves, won: outcome?.outcome === "won" };
}

function stepOf(
  game: Game,
  position: Position,
  action: SessionAction,
): { position: Position; revealed: boolean } {
  const step = game.reduce(position, action);
  if (!step.ok) throw new Error(`${game.name} refused a simulated player's move: ${step.code}`);
  return step;
}
