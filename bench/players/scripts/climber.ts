import { sent } from "./script.ts";
import type { AdaptiveScript, SimulatedPlayer } from "./script.ts";

const GAMES = 10;

/** Looks, hesitates and errs as a person might, and speeds up after each account that survives. */
export const climber: AdaptiveScript = {
  name: "Speeds up until it is held",
  search(attempt, attempts, chance) {
    let moveMs = 900;
    for (let tried = 0; tried < attempts; tried++) {
      const solvedShare = chance.between(0, 0.6);
      const player: SimulatedPlayer = (deal) => {
        const { moves } = chance.happens(solvedShare) ? deal.solved : chance.pick(deal.blundered);
        const usualMs = (index: number): number =>
          index === 0 ? 1600 : moveMs * (moves[index]!.repeats ? 0.4 : moves[index - 1]!.reveals ? 1.4 : 1);
        return sent(moves, (index) => chance.around(usualMs(index), 0.4), chance);
      };
      moveMs *= attempt(player, GAMES).some(({ held }) => held) ? 1.1 : 0.88;
    }
  },
};
