import { HABITS } from "./habits.ts";
import type { Habit, Habits } from "./habits.ts";
import type { Reading } from "./reading.ts";
import { SIGNS } from "./signs.ts";
import type { Sign, Signs } from "./signs.ts";
import { mean, sum } from "./statistics.ts";

type Game = Reading & { readonly signs: Signs };

const REASONS_GIVEN = 3;
/** A sign with a smaller share of the evidence is not worth an operator's time. */
const LEAST_SHARE = 0.1;
/** Less is shown as 0.0. */
const LEAST_DIGITS = 0.05;
/** The measure is not calibrated beyond a billion to one. */
const MOST_DIGITS = 9;

const average = (games: readonly Game[], figure: (game: Game) => number): number =>
  Math.round(mean(games.map(figure)));

const PHRASES: Readonly<Record<Sign, (games: readonly Game[]) => string>> = {
  pace: (games) => `${average(games, (game) => game.elapsedMs / game.decisions)} ms a decision`,
  efficiency(games) {
    if (games.every(({ par }) => par === null))
      return `a line of only ${average(games, ({ moves }) => moves)} moves`;
    const atPar = games.filter(({ par, overPar }) => par !== null && overPar === 0).length;
    if (atPar === 0) return `a line only ${average(games, ({ overPar }) => overPar)} over par`;
    return atPar === 1 ? "a line at par" : `${atPar} lines at par`;
  },
  look: (games) => `a first look of ${average(games, ({ lookMs }) => lookMs)} ms`,
  thought: () => "waits that do not follow the position",
  rhythm: (games) => `waits that vary by only ${average(games, ({ spread }) => 100 * spread)}%`,
  batches: () => "batches that hide the waits",
  luck(games) {
    const escapes = sum(games.map((game) => game.escapes));
    return escapes > 0
      ? `${escapes} moves saved by the piece that they turned up`
      : "no undo among hidden pieces";
  },
  foresight: (games) =>
    `${sum(games.map(({ foreseen }) => foreseen))} moves that used a piece before it could be seen`,
  leap: () => "a sudden leap from the player's earlier form",
};

const HABIT_PHRASES: Readonly<Record<Habit, string>> = {
  standing: "play as good as the very best players'",
  speed: "a pace that is quicker than an expert's game after game",
  lines: "lines that are shorter than an expert's game after game",
  batches: "batches that hide the waits, which few players here send",
  start: "no look at the deal before the first move",
  thought: "waits that do not follow the position",
  drift: "a pace that never changes as a game goes on",
  skew: "no long thoughts among the quick moves",
  mood: "the same pace in every game",
};

/** The weightiest signs of some wins, in a sentence. */
export function reasonFor(games: readonly Game[], evidence: number): string {
  const phrases = weightiest(SIGNS, (sign) => sum(games.map(({ signs }) => signs[sign])), evidence).map(
    (sign) => PHRASES[sign](games.filter(({ signs }) => signs[sign] > 0)),
  );
  return `${sentence(games.length, phrases, evidence)}, even for an expert.`;
}

export function reasonForHabits(wins: number, habits: Habits, evidence: number): string {
  const phrases = weightiest(HABITS, (habit) => habits[habit], evidence).map((habit) => HABIT_PHRASES[habit]);
  return `${sentence(wins, phrases, evidence)}.`;
}

/** Each habit that adds anything to be seen, the weightiest first. */
export function describeHabits(habits: Habits): { description: string; digits: number }[] {
  return HABITS.map((habit) => ({ description: HABIT_PHRASES[habit], digits: habits[habit] }))
    .filter(({ digits }) => digits >= LEAST_DIGITS)
    .sort((a, b) => b.digits - a.digits);
}

function weightiest<Name>(
  names: readonly Name[],
  digitsOf: (name: Name) => number,
  evidence: number,
): Name[] {
  return names
    .filter((name) => digitsOf(name) > LEAST_SHARE * evidence)
    .sort((a, b) => digitsOf(b) - digitsOf(a))
    .slice(0, REASONS_GIVEN);
}

function sentence(count: number, phrases: readonly string[], evidence: number): string {
  const odds = (10 ** Math.min(MOST_DIGITS, Math.floor(evidence))).toLocaleString("en");
  const wins = count === 1 ? "A win" : `${count} wins`;
  return `${wins} with ${new Intl.ListFormat("en-GB").format(phrases)}: the odds against that are over ${odds} to 1`;
}
