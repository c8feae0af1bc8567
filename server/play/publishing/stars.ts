import type { Game } from "../../../shared/contract/game.ts";
import type { Position } from "../../../shared/contract/rules.ts";
import { starsFor } from "../../../shared/grading/rate-level.ts";
import type { StarMoves } from "../../../shared/grading/rate-level.ts";
import type { StarThresholds } from "../../../shared/protocol/catalogue.ts";

/** For three stars: a brisk pace, and as much again to think on a level that the simulated player never wins. */
const SECONDS_PER_MOVE = 1.5;
/** Of a level's own time limit, so that a win at the last moment earns one star. */
const SHARE_OF_LIMIT = { three: 0.5, two: 0.75 };

/** The thresholds of a level that gives none of its own. */
export function usualStars(
  { starsBy = "moves" }: Game,
  { line, stars, winRate }: { line: { length: number }; stars: StarMoves; winRate: number },
  timeLimitSeconds: number | null,
): StarThresholds {
  if (starsBy === "moves") return { by: "moves", two: stars.two, three: stars.three };
  const brisk = line.length * SECONDS_PER_MOVE * (2 - winRate / 100);
  const limit = timeLimitSeconds ?? Infinity;
  return {
    by: "seconds",
    two: Math.ceil(Math.min(2 * brisk, limit * SHARE_OF_LIMIT.two)),
    three: Math.ceil(Math.min(brisk, limit * SHARE_OF_LIMIT.three)),
  };
}

/** For a practice level, which no simulated player has rated. Without a par, any win on it earns one star. */
export function starsByPar(game: Game, position: Position, par: number | null): StarThresholds | undefined {
  if (par === null) return undefined;
  const rating = { line: { length: par }, stars: starsFor(par, null, par), winRate: 50 };
  return usualStars(game, rating, game.timeLimitSeconds?.(position) ?? null);
}
