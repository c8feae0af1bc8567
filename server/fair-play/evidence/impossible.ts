import { MODES } from "../../../shared/protocol/modes.ts";
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Ended } from "../../play/results/settlement.ts";
import { decisionsOf, stepsOf } from "./steps.ts";

const FEWEST_JUDGED = 10;
const FASTEST_HUMAN_MEAN_MS = 200;
/** Less than a person needs to react at all, let alone to choose. */
const BLUR_MS = 100;
/** Long enough that a few eager moves, sent together as the game opens, are not a blur. */
const FEWEST_IN_OPENING = 15;

/**
 * Why no person could have played a game, even one learnt by heart; or null. A network can delay actions and deliver
 * them together, but never early, and never ahead of what they answer: each rule rests on that alone.
 * An outage is a silence like any other on the session's clock, and excuses nothing that came before or after it.
 */
export function whyImpossible(ended: Ended): string | null {
  const { row, log } = ended;
  // A player who has learnt a level has nothing to choose, and need not see what a move shows.
  if (MODES[row.mode].board === "levels") return wholeGame(log, BLUR_MS) ?? opening(log);
  return wholeGame(log, FASTEST_HUMAN_MEAN_MS) ?? opening(log) ?? blindWin(ended);
}

function wholeGame(log: readonly LogEntry[], fastestMs: number): string | null {
  const ms = log.at(-1)?.at ?? 0;
  if (ms >= fastestMs * log.length) return null;
  const decisions = decisionsOf(log).filter(Boolean).length;
  if (decisions < FEWEST_JUDGED || ms >= fastestMs * decisions) return null;
  return `${decisions} decisions averaged ${Math.floor(ms / decisions)} ms each. No person averages under ${fastestMs} ms.`;
}

/** Idling later pads the mean, but does not explain how so much was done so soon. */
function opening(log: readonly LogEntry[]): string | null {
  const early = log.findLastIndex(({ at }, index) => at < BLUR_MS * (index + 1)) + 1;
  if (early < FEWEST_IN_OPENING) return null;
  let decided = 0;
  for (const [index, isDecision] of decisionsOf(log.slice(0, early)).entries()) {
    if (isDecision) decided++;
    const ms = log[index]!.at;
    if (index + 1 >= FEWEST_IN_OPENING && ms < BLUR_MS * decided)
      return `The first ${index + 1} actions came within ${ms} ms of the deal. A slow network makes actions late, never early.`;
  }
  return null;
}

/** A backlog can be played only with the pieces in sight, so a whole win cannot be one where pieces are hidden. */
function blindWin(ended: Ended): string | null {
  const { row, log } = ended;
  const hasBlur = log.some(
    ({ at }, index) => (log[index + FEWEST_JUDGED - 1]?.at ?? Infinity) - at < BLUR_MS * FEWEST_JUDGED,
  );
  if (row.outcome !== "won" || !hasBlur) return null;
  const steps = stepsOf(ended);
  const reveals = steps.filter((step) => step.reveals);
  if (steps.length < log.length || reveals.length < FEWEST_JUDGED) return null;
  const ms = reveals.at(-1)!.at - reveals[0]!.at;
  if (ms >= BLUR_MS * reveals.length) return null;
  return `A win whose ${reveals.length} revealing moves all came within ${ms} ms, too soon for a person to see what they showed.`;
}
