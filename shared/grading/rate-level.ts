import { seededRandom } from "../contract/random.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import type { Budget, SimulatedPlayer, Solver } from "../contract/solver.ts";
import { lineWins } from "../session/line.ts";
import { quantile } from "./bands.ts";
import { costsOf, seat, workBudget } from "./effort.ts";
import { isTrivial } from "./trivial.ts";

type Line = readonly GameTypes["action"][];

/** The most moves that a win may take for so many stars. A move that was undone still counts. */
export interface StarMoves {
  readonly three: number;
  readonly two: number;
}

/** Plain JSON. */
export type LevelRating =
  | { readonly verdict: "unwinnable" | "unknown" }
  | {
      readonly verdict: "winnable";
      /** The game's reducer has confirmed that it wins. */
      readonly line: Line;
      /** The length of the shortest line, where that is known. */
      readonly par: number | null;
      /** The percentage of its games that a simulated player, who sees only the view, has won. */
      readonly winRate: number;
      readonly games: number;
      /** The median length of that player's wins, or null if it has none. */
      readonly typicalMoves: number | null;
      /** It takes only a few moves, or random moves win it as quickly. */
      readonly trivial: boolean;
      /** For a level that gives no thresholds of its own. `line` earns three stars. */
      readonly stars: StarMoves;
    };

/** Every level is played with the same luck, so its rating does not depend on its place in a pack. */
const SEED = "00".repeat(32);
/** So that a thousand levels take some tens of seconds at most. */
const GAMES = { ms: 8, least: 12, most: 400 };
/** The wins that are spelled out for their length. */
const COUNTED_WINS = 9;
const QUICK_SEARCH_MS = 400;
/** With a simulated win in hand, a search can add only the par or a shorter line. */
const SEARCH_AFTER_WIN_MS = { open: QUICK_SEARCH_MS, hidden: 5 };

/** Few people find a shortest line, so three stars allow a little more than the par. */
const OVER_PAR = 1.15;
const TWO_STARS_OVER_THREE = 1.3;

/** Where pieces are hidden, the par needs a look at them, so the simulated player sets the pace. */
export function starsFor(openPar: number | null, typicalMoves: number | null, proofMoves: number): StarMoves {
  const three = Math.ceil(openPar === null ? (typicalMoves ?? proofMoves * OVER_PAR) : openPar * OVER_PAR);
  return { three, two: Math.ceil(three * TWO_STARS_OVER_THREE) };
}

function play(player: SimulatedPlayer<GameTypes["action"]>, games: number): { wins: number; lines: Line[] } {
  const lines: Line[] = [];
  let laterWins = 0;
  for (let game = 0; game < games; game++) {
    if (lines.length === COUNTED_WINS) laterWins += Number(player.wins());
    else {
      const line = player.prove();
      if (line !== null) lines.push(line());
    }
  }
  return { wins: lines.length + laterWins, lines };
}

/**
 * Proves and rates one level. Its work is counted, so every machine gives the same rating. Only a level
 * that is still undecided after that draws on `lastResort`, which may be a clock.
 */
export function rateLevel(solver: Solver, position: Position, lastResort: Budget): LevelRating {
  const { game } = solver;
  if (game.outcome(position)?.outcome === "lost") return { verdict: "unwinnable" };
  const random = seededRandom(SEED);
  const affordable = Math.round((GAMES.ms * 1000) / costsOf(solver, position).game);
  const games = Math.min(GAMES.most, Math.max(GAMES.least, affordable));
  const { wins, lines } = play(seat(solver, position, random), games);
  const lengths = lines.map(({ length }) => length);

  const searchMs =
    wins === 0 ? QUICK_SEARCH_MS : SEARCH_AFTER_WIN_MS[position.secret === null ? "open" : "hidden"];
  const quick = solver.solve(position, workBudget(solver, position, searchMs));
  const solution = quick.verdict === "unknown" && wins === 0 ? solver.solve(position, lastResort) : quick;
  if (solution.verdict === "winnable") lines.push(solution.actions);
  else if (wins === 0) return { verdict: solution.verdict };

  const line = lines.reduce((best, each) => (each.length < best.length ? each : best));
  if (!lineWins(game, position, line)) throw new Error(`A line of ${game.name}'s solver does not win.`);
  const par = quick.verdict === "winnable" && quick.shortest ? line.length : null;
  const typicalMoves = wins === 0 ? null : quantile(lengths, 0.5);
  return {
    verdict: "winnable",
    line,
    par,
    winRate: Math.round((100 * wins) / games),
    games,
    typicalMoves,
    trivial: isTrivial(game, position, line.length, random),
    stars: starsFor(position.secret === null ? par : null, typicalMoves, line.length),
  };
}
