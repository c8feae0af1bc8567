import type { Random } from "../../../random.ts";
import type { Certificate, Difficulty } from "../../../solver.ts";
import { isOutOfReach } from "../../../search/win-rate.ts";
import type { PickAndMatchAction } from "../rules.ts";
import { toActions } from "./packed.ts";
import type { Packed } from "./packed.ts";
import { simulatedPlayer } from "./player.ts";

/** Win rates. The presets are tuned to these, so a band means the same on every size of board. */
const EASY_FROM = 0.7;
const MEDIUM_FROM = 0.35;
const RANKED = { from: 0.45, to: 0.6 };
/** Enough to place a deal within about 0.07. */
const FIRST_GAMES = 48;
/** Halves that error. Only deals that may be in the ranked band get these. */
const ALL_GAMES = 192;
const FIRST_GAMES_MARGIN = 0.1;

function difficultyOf(winRate: number): Difficulty {
  if (winRate >= EASY_FROM) return "easy";
  return winRate >= MEDIUM_FROM ? "medium" : "hard";
}

function mayBeRanked(winRate: number): boolean {
  return winRate >= RANKED.from - FIRST_GAMES_MARGIN && winRate <= RANKED.to + FIRST_GAMES_MARGIN;
}

/** The proof is a simulated player's own win. A deal that none of them wins is luck, and gets null. */
export function grade(
  packed: Packed,
  random: Random,
  rankedOnly: boolean,
): Certificate<PickAndMatchAction> | null {
  const play = simulatedPlayer(packed);
  const wins: (readonly number[])[] = [];
  let games = 0;
  while (games < ALL_GAMES) {
    const { won, line } = play(random);
    games++;
    if (won) wins.push(line);
    if (rankedOnly && isOutOfReach(wins.length, games, RANKED.from, RANKED.to)) return null;
    if (games === FIRST_GAMES && !mayBeRanked(wins.length / games)) break;
  }
  if (wins[0] === undefined) return null;
  const winRate = wins.length / games;
  return {
    actions: toActions(packed, wins[0]),
    par: null,
    grade: winRate,
    difficulty: difficultyOf(winRate),
    ranked: winRate >= RANKED.from && winRate <= RANKED.to,
  };
}
