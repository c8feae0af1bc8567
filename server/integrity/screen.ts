import type { Ended } from "../results/settlement.ts";

const FEWEST_ACTIONS_JUDGED = 10;
const FASTEST_HUMAN_MEAN_MS = 200;

export function mustHold({ log }: Ended): boolean {
  return log.length >= FEWEST_ACTIONS_JUDGED && log.at(-1)!.at / log.length < FASTEST_HUMAN_MEAN_MS;
}
