import { BUILT_IN_NORMS, learn, leadingFrom } from "../../server/fair-play/evidence/norms.ts";
import type { Norms } from "../../server/fair-play/evidence/norms.ts";
import { voteOf } from "../../server/fair-play/evidence/verdict.ts";
import type { Chance } from "../players/chance.ts";
import type { PlayedDeal } from "../players/deals.ts";
import { anyone } from "../players/people.ts";
import type { SimulatedPlayer } from "../players/scripts/script.ts";
import { Account } from "./account.ts";

export const GAMES_EACH = 30;
/** In rounds of one game each. People join over the first half, and the server learns between rounds. */
const ROUNDS = 2 * GAMES_EACH;

export interface Cheat {
  readonly kind: string;
  readonly player: SimulatedPlayer;
}

export interface Week {
  readonly people: readonly Account[];
  /** Each script's accounts, with its kind. */
  readonly scripts: ReadonlyMap<Account, string>;
  readonly norms: Norms;
}

/** A new server with no operator. Every other script makes a new account for each game. */
export function playWeek(
  deals: readonly PlayedDeal[],
  peopleCount: number,
  scripts: readonly Cheat[],
  chance: Chance,
): Week {
  const people = Array.from({ length: peopleCount }, () => ({
    player: anyone(chance),
    account: new Account(),
    joins: chance.random.int(ROUNDS - GAMES_EACH + 1),
  }));
  const cheats = scripts.map((cheat) => ({ ...cheat, accounts: [new Account()] }));
  const everyone = (): Account[] => [
    ...people.map((each) => each.account),
    ...cheats.flatMap((each) => each.accounts),
  ];
  let norms = BUILT_IN_NORMS;
  for (let round = 0; round < ROUNDS; round++) {
    for (const { player, account, joins } of people)
      if (round >= joins && round < joins + GAMES_EACH) account.play(player, chance.pick(deals), norms);
    for (const [index, { player, accounts }] of cheats.entries()) {
      if (index % 2 === 1 && round > 0) accounts.push(new Account());
      accounts.at(-1)!.play(player, chance.pick(deals), norms);
    }
    if (round % 3 !== 2) continue;
    norms = learn(everyone().flatMap(({ record }) => voteOf(record) ?? []));
    for (const account of everyone()) if (account.best >= leadingFrom(norms)) account.judge(norms);
  }
  return {
    people: people.map(({ account }) => account),
    scripts: new Map(
      cheats.flatMap(({ kind, accounts }) => accounts.map((account) => [account, kind] as const)),
    ),
    norms,
  };
}
