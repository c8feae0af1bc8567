import { Chance } from "../../bench/players/chance.ts";
import { playedDeals } from "../../bench/players/deals.ts";
import type { PlayedDeal } from "../../bench/players/deals.ts";
import { endingOf } from "../../bench/players/ending.ts";
import { BUILT_IN_MODULES } from "../../server/play/catalogue/catalogue.ts";

export async function dealOf(name: string) {
  const module = BUILT_IN_MODULES.find(({ game }) => game.name === name)!;
  return (await playedDeals(module, 1, new Chance(`tests of ${name}`)))[0]!;
}

let played = 0;

/** A line, the solver's by default, with the wait before each action. */
export function timed(deal: PlayedDeal, wait: (index: number, count: number) => number, line = deal.solved) {
  let at = 0;
  const log = line.moves.map(({ action }, index, all) => ({ action, at: (at += wait(index, all.length)) }));
  return endingOf(`game-${played++}`, deal, log);
}

/** Between 500 and 1,500 ms. */
export const uneven = (index: number) => 500 + ((index * 7) % 11) * 100;
