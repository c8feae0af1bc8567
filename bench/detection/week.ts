import { BUILT_IN_NORMS, learn, worthJudgingFrom } from "../../server/fair-play/evidence/norms.ts";
import type { Norms } from "../../server/fair-play/evidence/norms.ts";
import { voteOf } from "../../server/fair-play/evidence/vote.ts";
import type { Chance } from "../players/chance.ts";
import type { PlayedDeal } from "../players/deals.ts";
import { anyoneWithHabits } from "../players/habits.ts";
import { anyone } from "../players/people.ts";
import type { SimulatedPlayer } from "../players/scripts/script.ts";
import { Account } from "./account.ts";
import type { Address } from "./account.ts";

export const GAMES_EACH = 30;
/** In rounds of one game each. People join over the first half, and the server learns between rounds. */
const ROUNDS = 2 * GAMES_EACH;

/** Half of the people share an address with about this many others, as in a school or behind a carrier. */
const CROWDED_ADDRESS = 30;

/** From either of the two models of people. */
export function anybody(chance: Chance): SimulatedPlayer {
  return chance.happens(0.5) ? anyone(chance) : anyoneWithHabits(chance);
}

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

/** A new server with no operator. Every other script makes a new account for each game, and every other one of those does so from a new address. */
export function playWeek(
  deals: readonly PlayedDeal[],
  peopleCount: number,
  scripts: readonly Cheat[],
  chance: Chance,
): Week {
  const shared = Array.from({ length: Math.ceil(peopleCount / 2 / CROWDED_ADDRESS) }, (): Address => []);
  const people = Array.from({ length: peopleCount }, () => ({
    player: anybody(chance),
    account: new Account(chance.happens(0.5) ? chance.pick(shared) : []),
    joins: chance.random.int(ROUNDS - GAMES_EACH + 1),
  }));
  const cheats = scripts.map(({ kind, player }, index) => ({
    kind: `${kind}${["", " (new accounts)", "", " (new accounts and addresses)"][index % 4]}`,
    player,
    address: [] as Address,
    accounts: [] as Account[],
  }));
  const everyone = (): Account[] => [
    ...people.map((each) => each.account),
    ...cheats.flatMap((each) => each.accounts),
  ];
  let norms = BUILT_IN_NORMS;
  for (let round = 0; round < ROUNDS; round++) {
    for (const { player, account, joins } of people)
      if (round >= joins && round < joins + GAMES_EACH) account.play(player, chance.pick(deals), norms);
    for (const [index, { player, address, accounts }] of cheats.entries()) {
      if (index % 2 === 1 || round === 0) accounts.push(new Account(index % 4 === 3 ? [] : address));
      accounts.at(-1)!.play(player, chance.pick(deals), norms);
    }
    if (round % 3 !== 2) continue;
    norms = learn(everyone().flatMap(({ record }) => voteOf(record) ?? []));
    for (const account of everyone()) if (account.best >= worthJudgingFrom(norms)) account.judge(norms);
  }
  return {
    people: people.map(({ account }) => account),
    scripts: new Map(
      cheats.flatMap(({ kind, accounts }) => accounts.map((account) => [account, kind] as const)),
    ),
    norms,
  };
}
