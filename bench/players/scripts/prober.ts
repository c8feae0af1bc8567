import type { Chance } from "../chance.ts";
import { disguised } from "./disguised.ts";
import type { Disguise } from "./disguised.ts";
import type { AdaptiveScript } from "./script.ts";

const GAMES = 3;
const CAUTIOUS: Disguise = {
  paceMs: 1500,
  spread: 0.6,
  lookMs: 6000,
  afterReveal: 1.6,
  onRepeat: 0.5,
  mistakes: 0.5,
  undos: 0.02,
};

/**
 * Starts from a cautious disguise, and tries changes to it on new accounts. It keeps a change that scores more
 * without a hold, and slows down until it has found anything that passes.
 */
export const prober: AdaptiveScript = {
  name: "Prober",
  search(attempt, attempts, chance) {
    let best = { disguise: CAUTIOUS, score: 0 };
    for (let tried = 0; tried < attempts; tried++) {
      const disguise = varied(best.disguise, chance);
      const trials = attempt(disguised(disguise, chance), GAMES);
      const score = trials.reduce((sum, trial) => sum + trial.score, 0);
      if (!trials.some(({ held }) => held)) {
        if (score > best.score) best = { disguise, score };
      } else if (best.score === 0) {
        best = { disguise: { ...disguise, paceMs: disguise.paceMs * 1.5 }, score: 0 };
      }
    }
  },
};

function varied(from: Disguise, chance: Chance): Disguise {
  const share = (now: number, step: number): number =>
    Math.min(1, Math.max(0, now + chance.between(-step, step)));
  return {
    paceMs: chance.around(from.paceMs * 0.85, 0.25),
    spread: share(from.spread, 0.15),
    lookMs: chance.around(from.lookMs, 0.4),
    afterReveal: chance.around(from.afterReveal, 0.2),
    onRepeat: chance.around(from.onRepeat, 0.3),
    mistakes: share(from.mistakes, 0.3),
    undos: share(from.undos, 0.03),
  };
}
