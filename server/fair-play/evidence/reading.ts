import type { Game } from "../../../shared/contract/game.ts";
import { withoutSecret } from "../../../shared/contract/rules.ts";
import type { Position } from "../../../shared/contract/rules.ts";
import { isBooster } from "../../../shared/session/boosters.ts";
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Ended } from "../../play/results/settlement.ts";
import { dealOf } from "../../play/sessions/row.ts";
import { correlation, deviation, sum } from "./statistics.ts";
import { decisionsOf, stepsOf } from "./steps.ts";
import type { Step } from "./steps.ts";

/** All that the measure knows of one game. Nothing in it depends on which game that was. */
export interface Reading {
  readonly id: string;
  readonly won: boolean;
  readonly score: number;
  readonly elapsedMs: number;
  /** The choices that stand. An undone move is none, so padding with undos changes nothing. */
  readonly decisions: number;
  /** The longer of the first two waits, since a person may make an obvious move before looking. */
  readonly lookMs: number;
  /** The longest wait, which is when a line can have been planned. */
  readonly pauseMs: number;
  readonly reveals: number;
  /** A booster changes the puzzle, so neither the length of such a game nor its luck says anything. */
  readonly aided: boolean;
  readonly par: number | null;
  readonly overPar: number;
  /** How many actions arrived singly, so that their waits are the player's and not the network's. */
  readonly timed: number;
  /** The deviation of the logarithms of those waits: 0.1 is about 10% either way. */
  readonly spread: number;
  /** How far those waits follow what the positions demanded, as a chi-squared value with `demands` degrees. */
  readonly following: number;
  readonly demands: number;
  /** Won with no undo, where pieces were hidden. */
  readonly flawless: boolean;
  /** Moves that would have lost the game but for the piece that they turned up. */
  readonly escapes: number;
  /** Moves that relied on a piece which was turned up in the same bunch, before anyone could have seen it. */
  readonly foreseen: number;
}

/** Actions closer than this were delivered together. */
const BUNCHED_MS = 60;
const SESSION_ACTIONS = ["undo", "resign", "booster"];
const OPENING_WAITS = 2;
/** Tapping the same thing again takes about this share of a choice's time. One that the client sent takes none. */
const TAP = 1 / 3;

/** What may make a move quicker or slower for a person. Which way it does so differs between games. */
const DEMANDS: readonly ((step: Step, previous: Step) => number)[] = [
  (_, previous) => Number(previous.reveals),
  (step) => Number(step.decides),
  (step, previous) => Number(step.progress > previous.progress),
  (_, previous) => previous.progress,
];

export function readingOf(ended: Ended): Reading {
  const { row, game, log } = ended;
  const won = row.outcome === "won";
  const aided = log.some(({ action }) => isBooster(action));
  const par = aided ? null : dealOf(row).par;
  const waits = log.map(({ at }, index) => at - (log[index - 1]?.at ?? 0));
  // A loss is no evidence, so it is not worth a replay.
  const steps = won ? stepsOf(ended) : [];
  const reveals = steps.filter((step) => step.reveals);
  return {
    id: row.id,
    won,
    score: row.score,
    elapsedMs: row.elapsed_ms,
    decisions: rounded(keptDecisions(log, waits)),
    lookMs: Math.max(0, ...waits.slice(0, OPENING_WAITS)),
    pauseMs: Math.max(0, ...waits),
    reveals: reveals.length,
    aided,
    par,
    overPar: par === null ? 0 : Math.max(0, row.moves - par),
    ...timingOf(steps, waits),
    flawless: row.undos === 0 && reveals.length > 0,
    escapes: aided ? 0 : reveals.filter((step) => isEscape(game, step)).length,
    foreseen: countForeseen(game, steps, waits),
  };
}

function keptDecisions(log: readonly LogEntry[], waits: readonly number[]): number {
  const kept: number[] = [];
  for (const [index, { action }] of log.entries()) {
    if (action.type === "undo") kept.pop();
    else kept.push(index);
  }
  const decides = decisionsOf(kept.map((index) => log[index]!));
  return sum(kept.map((index, place) => (decides[place] ? 1 : waits[index]! < BUNCHED_MS ? 0 : TAP)));
}

function timingOf(
  steps: readonly Step[],
  waits: readonly number[],
): Pick<Reading, "timed" | "spread" | "following" | "demands"> {
  const isBunched = (index: number): boolean => (waits[index] ?? Infinity) < BUNCHED_MS;
  // The silence before a bunch is the network's too, unless the bunch only repeats the action.
  const timed = [...steps.keys()].filter(
    (index) => index > 0 && !isBunched(index) && !(isBunched(index + 1) && steps[index + 1]?.decides),
  );
  const logarithms = timed.map((index) => Math.log(waits[index]!));
  const correlations = DEMANDS.flatMap((demand) => {
    const demanded = timed.map((index) => demand(steps[index]!, steps[index - 1]!));
    return correlation(demanded, logarithms) ?? [];
  });
  return {
    timed: timed.length,
    spread: rounded(deviation(logarithms)),
    following: rounded(timed.length * sum(correlations.map((value) => value ** 2))),
    demands: correlations.length,
  };
}

function countForeseen(game: Game, steps: readonly Step[], waits: readonly number[]): number {
  let count = 0;
  /** The position as the player knew it, once a bunch has revealed something. */
  let known: Position | null = null;
  for (const [index, { before, action, reveals, progress }] of steps.entries()) {
    const goesOn = (waits[index + 1] ?? Infinity) < BUNCHED_MS;
    if (known === null && !(reveals && goesOn)) continue;
    const isMove = !SESSION_ACTIONS.includes(action.type);
    const blind: ReturnType<Game["reduce"]> | null = isMove
      ? game.reduce(known ?? withoutSecret(before), action)
      : null;
    const relied: boolean =
      known !== null && blind !== null && (!blind.ok || game.progress(blind.position) < progress);
    if (relied) count++;
    known = blind?.ok && goesOn && !relied ? blind.position : null;
  }
  return count;
}

/** After this move, every way on either lost at once or was safe only thanks to the piece just revealed. */
function isEscape(game: Game, { before, action, after }: Step): boolean {
  if (isBooster(action) || game.outcome(after) !== null) return false;
  const isLost = (position: Position): boolean => game.outcome(position)?.outcome === "lost";
  const blind = game.reduce(withoutSecret(before), action);
  if (!blind.ok) return false;
  const ways = { losing: 0, saving: 0 };
  for (const next of game.legalActions(after)) {
    const real = game.reduce(after, next);
    if (!real.ok || isLost(real.position)) {
      ways.losing++;
      continue;
    }
    const foreseen = game.reduce(blind.position, next);
    if (foreseen.ok && game.progress(foreseen.position) === game.progress(real.position)) return false;
    ways.saving++;
  }
  return ways.losing > 0 && ways.saving > 0;
}

/** Readings are stored as text. */
function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
