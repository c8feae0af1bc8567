import type { Game } from "../../../shared/contract/game.ts";
import { withoutSecret } from "../../../shared/contract/rules.ts";
import type { Position } from "../../../shared/contract/rules.ts";
import { isBooster } from "../../../shared/session/boosters.ts";
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Ended } from "../../play/results/settlement.ts";
import { dealOf } from "../../play/sessions/row.ts";
import { BUILT_IN_NORMS } from "./norms.ts";
import { correlation, deviation, mean, rounded, skewness, sum } from "./statistics.ts";
import { decisionsOf, isMove, isRoutine, stepsOf } from "./steps.ts";
import type { Step } from "./steps.ts";

/** The shape of a game's waits before its plain choices: those that follow no reveal, repeat nothing and are not routine. */
export interface Cadence {
  readonly count: number;
  /** The mean, the deviation and the skewness of the waits' logarithms. */
  readonly level: number;
  readonly spread: number;
  readonly skew: number;
  /** How much that level changes from the start of the game to its end. */
  readonly drift: number;
  /** How many other choices arrived in a bunch, as they do on a rough network. */
  readonly bunched: number;
}

/** All that the measure knows of one game. Nothing in it depends on which game that was. */
export interface Reading {
  readonly id: string;
  readonly won: boolean;
  readonly score: number;
  readonly elapsedMs: number;
  /** The choices that stand. An undone move is none, so padding with undos changes nothing. */
  readonly decisions: number;
  /** The moves that stand and repeat nothing, whoever made them and however quickly. */
  readonly moves: number;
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
  /** Null where there were too few such waits. */
  readonly cadence: Cadence | null;
  /** Won with no undo, where pieces were hidden. */
  readonly flawless: boolean;
  /** Moves that would have lost the game but for the piece that they turned up. */
  readonly escapes: number;
  /** Moves that relied on a piece which was turned up in the same bunch, before anyone could have seen it. */
  readonly foreseen: number;
}

/** Actions closer than this were delivered together. */
const BUNCHED_MS = 60;
/** A routine move that comes sooner than this may be the client's, at the pace of its animations. */
const ROUTINE_MS = 250;
const OPENING_WAITS = 2;
const FEWEST_IN_CADENCE = 8;
/** Tapping the same thing again takes up to this share of a choice's time. One that the client sent takes none. */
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
    ...standingMoves(game, log, waits),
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

function standingMoves(
  game: Game,
  log: readonly LogEntry[],
  waits: readonly number[],
): Pick<Reading, "decisions" | "moves"> {
  const kept: number[] = [];
  for (const [index, { action }] of log.entries()) {
    if (action.type === "undo") kept.pop();
    else kept.push(index);
  }
  const differs = decisionsOf(kept.map((index) => log[index]!));
  const shares = kept.map((index, place) => {
    const wait = waits[index]!;
    if (differs[place] && !(wait < ROUTINE_MS && isRoutine(game, log[index]!.action))) return 1;
    return wait < BUNCHED_MS ? 0 : Math.min(TAP, wait / BUILT_IN_NORMS.decisionMs);
  });
  return { decisions: rounded(sum(shares)), moves: differs.filter(Boolean).length };
}

function isChoice(step: Step | undefined): boolean {
  return step !== undefined && step.decides && !step.routine;
}

function timingOf(
  steps: readonly Step[],
  waits: readonly number[],
): Pick<Reading, "timed" | "spread" | "following" | "demands" | "cadence"> {
  const isBunched = (index: number): boolean => (waits[index] ?? Infinity) < BUNCHED_MS;
  // The silence before a bunch is the network's too, unless the client made the rest of it.
  const timed = [...steps.keys()].filter(
    (index) => index > 0 && !isBunched(index) && !(isBunched(index + 1) && isChoice(steps[index + 1])),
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
    cadence: cadenceOf(steps, waits, timed),
  };
}

function cadenceOf(
  steps: readonly Step[],
  waits: readonly number[],
  timed: readonly number[],
): Cadence | null {
  const plain = timed.filter(
    (index) => index >= OPENING_WAITS && isChoice(steps[index]) && !steps[index - 1]!.reveals,
  );
  if (plain.length < FEWEST_IN_CADENCE) return null;
  const logarithms = plain.map((index) => Math.log(waits[index]!));
  const spread = deviation(logarithms);
  return {
    count: plain.length,
    level: rounded(mean(logarithms)),
    spread: rounded(spread),
    skew: rounded(skewness(logarithms)),
    drift: rounded(((correlation(plain, logarithms) ?? 0) * spread * steps.length) / deviation(plain)),
    bunched: steps.filter((step, index) => isChoice(step) && waits[index]! < BUNCHED_MS).length,
  };
}

function countForeseen(game: Game, steps: readonly Step[], waits: readonly number[]): number {
  let count = 0;
  /** The position as the player knew it, once a bunch has revealed something. */
  let known: Position | null = null;
  for (const [index, { before, action, reveals, routine, progress }] of steps.entries()) {
    const goesOn = (waits[index + 1] ?? Infinity) < BUNCHED_MS;
    if (known === null && !(reveals && goesOn)) continue;
    const blind: ReturnType<Game["reduce"]> | null = isMove(action)
      ? game.reduce(known ?? withoutSecret(before), action)
      : null;
    const relied: boolean =
      known !== null && blind !== null && (!blind.ok || game.progress(blind.position) < progress);
    if (relied && !routine) count++;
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
