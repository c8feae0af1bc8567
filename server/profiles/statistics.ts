import type { PresetStatistics, Tally } from "../../shared/protocol/profiles.ts";
import type { Db } from "../database/store.ts";
import { outlinesOf } from "./player-sessions.ts";
import type { Outline } from "./player-sessions.ts";

/** A tally being counted from the newest game back, with the wins in a row at that point. */
type Count = Tally & { readonly run: number };

const NO_GAMES: Count = {
  played: 0,
  won: 0,
  streak: 0,
  bestStreak: 0,
  bestScore: null,
  fastestWinMs: null,
  fewestMovesToWin: null,
  run: 0,
};

/** Counted from the accepted results when asked, so it needs no upkeep and follows every correction. */
export async function readStatistics(db: Db, playerId: string): Promise<PresetStatistics[]> {
  const presets = new Map<string, { game: string; preset: string; ranked: Count; practice: Count }>();
  for await (const batch of outlinesOf(db, playerId)) {
    for (const session of batch.filter(({ status }) => status === "accepted")) {
      const { game, preset, mode } = session;
      const key = `${game} ${preset}`;
      const counts = presets.get(key) ?? { game, preset, ranked: NO_GAMES, practice: NO_GAMES };
      const kind = mode === "practice" ? "practice" : "ranked";
      presets.set(key, { ...counts, [kind]: withEarlier(counts[kind], session) });
    }
  }
  return [...presets.values()].map((counts) => ({
    ...counts,
    ranked: tallyOf(counts.ranked),
    practice: tallyOf(counts.practice),
  }));
}

function withEarlier(count: Count, { outcome, score, moves, elapsed_ms }: Outline): Count {
  const played = count.played + 1;
  const bestScore = Math.max(count.bestScore ?? -Infinity, score!);
  if (outcome !== "won") return { ...count, played, bestScore, run: 0 };
  const run = count.run + 1;
  return {
    played,
    won: count.won + 1,
    streak: run === played ? run : count.streak,
    bestStreak: Math.max(count.bestStreak, run),
    bestScore,
    fastestWinMs: Math.min(count.fastestWinMs ?? Infinity, elapsed_ms!),
    fewestMovesToWin: Math.min(count.fewestMovesToWin ?? Infinity, moves!),
    run,
  };
}

function tallyOf({ run: _run, ...tally }: Count): Tally {
  return tally;
}
