import type {
  DayFigures,
  GameFigures,
  LevelFigures,
  PresetFigures,
} from "../../../shared/protocol/analytics.ts";
import { tableCsv } from "../console/csv.ts";
import type { Columns } from "../console/csv.ts";

export function daysCsv(days: readonly DayFigures[]): AsyncIterable<string> {
  return tableCsv(days, {
    day: ({ day }) => ({ date: day }),
    players: ({ players }) => players,
    starts: ({ starts }) => starts,
  });
}

export function presetsCsv(presets: readonly PresetFigures[]): AsyncIterable<string> {
  return tableCsv(presets, {
    game: ({ game }) => game,
    preset: ({ preset }) => preset,
    edition: ({ edition }) => edition,
    title: ({ title }) => title,
    mode: ({ mode }) => mode,
    ...gameColumns(presets),
  });
}

export function levelsCsv(levels: readonly LevelFigures[]): AsyncIterable<string> {
  return tableCsv(levels, {
    level: ({ number }) => number,
    id: ({ id }) => id,
    title: ({ title }) => title,
    par: ({ par }) => par,
    simulated_win_rate: ({ simulatedWinRate }) => simulatedWinRate,
    players: ({ players }) => players,
    winners: ({ winners }) => winners,
    attempts_to_win: ({ attemptsToWin }) => attemptsToWin,
    ...gameColumns(levels),
  });
}

/** The last are one for each booster that has been used. */
function gameColumns(rows: readonly GameFigures[]): Columns<GameFigures> {
  const used = [...new Set(rows.flatMap(({ boosters }) => Object.keys(boosters)))].sort();
  return {
    starts: ({ starts }) => starts,
    wins: ({ wins }) => wins,
    losses: ({ losses }) => losses,
    quits: ({ quits }) => quits,
    unfinished: ({ unfinished }) => unfinished,
    win_rate: ({ winRate }) => winRate,
    median_seconds: ({ medianSeconds }) => medianSeconds,
    median_win_seconds: ({ medianWinSeconds }) => medianWinSeconds,
    hints: ({ hints }) => hints,
    ...Object.fromEntries(used.map((name) => [`booster_${name}`, ({ boosters }) => boosters[name] ?? 0])),
  };
}
