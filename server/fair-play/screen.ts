import type { Ended } from "../play/results/settlement.ts";
import { decisionsOf, revealsOf } from "./steps.ts";

const FEWEST_JUDGED = 10;
const FASTEST_HUMAN_MEAN_MS = 200;
/** Less than a person needs to react at all, let alone to choose. */
const BLUR_MS = 100;
/** Long enough that a few eager moves, sent together as the game opens, are not a blur. */
const FEWEST_IN_OPENING = 15;

/**
 * Why no person could have played a game, or null. A network can delay actions and deliver them
 * together, but never early, and never ahead of what they answer: each rule rests on that alone.
 * An outage is a silence like any other on the session's clock, and excuses nothing that came before or after it.
 */
export function reasonToHold(ended: Ended): string | null {
  return wholeGame(ended) ?? opening(ended) ?? blindWin(ended);
}

export function mustHold(ended: Ended): boolean {
  return reasonToHold(ended) !== null;
}

function wholeGame({ log }: Ended): string | null {
  if (log.length < FEWEST_JUDGED) return null;
  const meanMs = log.at(-1)!.at / log.length;
  if (meanMs >= FASTEST_HUMAN_MEAN_MS) return null;
  return `${log.length} actions averaged ${Math.floor(meanMs)} ms each. No person averages under ${FASTEST_HUMAN_MEAN_MS} ms.`;
}

/** Idling later pads the mean, but does not explain how so much was done so soon. */
function opening({ log }: Ended): string | null {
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
  const reveals = revealsOf(ended);
  if (reveals.length < FEWEST_JUDGED) return null;
  const ms = reveals.at(-1)!.at - reveals[0]!.at;
  if (ms >= BLUR_MS * reveals.length) return null;
  return `A win whose ${reveals.length} revealing moves all came within ${ms} ms, too soon for a person to see what they showed.`;
}
