import { BUILT_IN_NORMS, worthJudgingFrom } from "../server/fair-play/evidence/norms.ts";
import type { Norms } from "../server/fair-play/evidence/norms.ts";
import { sum } from "../server/fair-play/evidence/statistics.ts";
import { BUILT_IN_MODULES } from "../server/play/catalogue/catalogue.ts";
import { Account } from "./detection/account.ts";
import type { Address } from "./detection/account.ts";
import { realPeople } from "./detection/real-people.ts";
import { anybody, GAMES_EACH, playWeek } from "./detection/week.ts";
import type { Week } from "./detection/week.ts";
import { Chance } from "./players/chance.ts";
import { playedDeals } from "./players/deals.ts";
import type { PlayedDeal } from "./players/deals.ts";
import { WIRED } from "./players/networks.ts";
import { person } from "./players/people.ts";
import { ADAPTIVE_SCRIPTS, SCRIPTS } from "./players/scripts/list.ts";
import { PLAIN_SCRIPTS } from "./players/scripts/plain.ts";
import { sent } from "./players/scripts/script.ts";
import type { AdaptiveScript, SimulatedPlayer } from "./players/scripts/script.ts";
import { figure, markdownTable, median, percentile } from "./report.ts";

/** Per game. */
const SIZES = {
  quick: { deals: 4, copies: 12, people: 150, experts: 10, scripts: 8, attempts: 12 },
  full: { deals: 20, copies: 60, people: 1000, experts: 50, scripts: 50, attempts: 40 },
};
type Size = (typeof SIZES)["quick"];
const SCRIPT_GAMES = 10;
/** The best honest players are those from this percentile of the usual winning score. */
const BEST_HONEST = 0.99;
const YARDSTICK = { people: 300, games: 8 };

function career(
  player: SimulatedPlayer,
  deals: readonly PlayedDeal[],
  games: number,
  norms: Norms,
  chance: Chance,
  address: Address = [],
): Account {
  const account = new Account(address);
  for (let game = 0; game < games; game++) account.play(player, chance.pick(deals), norms);
  return account;
}

function usualWin({ record }: Account): number {
  return record.length === 0 ? 0 : median(record.map(({ score }) => score));
}

function count(accounts: readonly Account[], test: (account: Account) => boolean): string {
  return `${accounts.filter(test).length} of ${accounts.length}`;
}

const isHeld = ({ everHeld }: Account): boolean => everHeld;
const isQueued = ({ everQueued }: Account): boolean => everQueued;

/** The share of people whose best of as many games is under the best that a script kept without ever being held. Without an address, it has a new one for each account. */
function reachOf(
  script: AdaptiveScript,
  deals: readonly PlayedDeal[],
  week: Week,
  size: Size,
  chance: Chance,
  address?: Address,
): string {
  const accounts: Account[] = [];
  let left = size.attempts;
  const attempt = (player: SimulatedPlayer, games: number): Account["results"] => {
    if (left-- <= 0) throw new Error(`"${script.name}" has used up its attempts.`);
    const account = career(player, deals, Math.min(games, GAMES_EACH), week.norms, chance, address);
    accounts.push(account);
    return account.results;
  };
  script.search(attempt, size.attempts, chance);
  // As the server does with the top of a board every ten minutes.
  for (const account of accounts) if (account.best >= worthJudgingFrom(week.norms)) account.judge(week.norms);
  const best = Math.max(0, ...accounts.filter(({ everHeld }) => !everHeld).map((each) => each.best));
  return `${((100 * week.people.filter((each) => each.best < best).length) / week.people.length).toFixed(1)}%`;
}

function leadingScriptsOf({ people, scripts }: Week): string {
  const top = [...people, ...scripts.keys()].sort((a, b) => b.best - a.best).slice(0, 10);
  const kinds = top.flatMap((each) => scripts.get(each) ?? []);
  return kinds.length === 0 ? "0" : `${kinds.length}: ${[...new Set(kinds)].join("; ")}`;
}

/** One column of the table: a row's name, and its figure for this game. */
function measure(deals: readonly PlayedDeal[], size: Size, chance: Chance): Map<string, string> {
  const rows = new Map<string, string>();
  const alone = (player: SimulatedPlayer, games: number): Account =>
    career(player, deals, games, BUILT_IN_NORMS, chance);
  const yardstick = Array.from({ length: Math.min(size.people, YARDSTICK.people) }, () =>
    alone(anybody(chance), YARDSTICK.games),
  );
  const bestHonest = percentile(yardstick.map(usualWin), BEST_HONEST);

  const strong = SCRIPTS.flatMap((script) =>
    Array.from({ length: size.copies }, () => script.create(chance))
      .map((player) => ({ kind: script.name, player, account: alone(player, SCRIPT_GAMES) }))
      .filter(({ account }) => usualWin(account) > bestHonest),
  );
  const week = playWeek(deals, size.people, chance.random.shuffled(strong).slice(0, size.scripts), chance);
  const caught = (copies: typeof strong): string =>
    `${copies.filter(({ account }) => account.everHeld).length} / ${count(
      copies.map(({ account }) => account),
      (account) => account.isHeldUnder(week.norms),
    )}`;
  for (const { name } of SCRIPTS) rows.set(name, caught(strong.filter(({ kind }) => kind === name)));
  rows.set("All of these", caught(strong));

  const experts = Array.from({ length: size.experts }, () => alone(person(1, WIRED, chance), GAMES_EACH));
  rows.set("The week: scripts in the top ten", leadingScriptsOf(week));
  rows.set("The week: people ever held", count(week.people, isHeld));
  const later = Array.from({ length: size.people }, () =>
    career(anybody(chance), deals, GAMES_EACH, week.norms, chance),
  );
  rows.set("People who join after the week, ever held", count(later, isHeld));
  rows.set(
    "The week: people held at its end",
    count(week.people, ({ results }) => results.some(({ held }) => held)),
  );
  rows.set("The week: people queued", count(week.people, isQueued));
  rows.set("People at the very limit of the margin, held", count(experts, isHeld));
  const farm: Address = [];
  const neighbours = Array.from({ length: 2 * size.experts }, () => {
    career(chance.pick(strong).player, deals, 1, week.norms, chance, farm);
    return career(anybody(chance), deals, SCRIPT_GAMES, week.norms, chance, farm);
  });
  rows.set("Newcomers at the address of a script that makes accounts, held", count(neighbours, isHeld));
  for (const script of ADAPTIVE_SCRIPTS) {
    const reach = [[], undefined].map((address) => reachOf(script, deals, week, size, chance, address));
    rows.set(`Percentile reached from one address / from many: ${script.name}`, reach.join(" / "));
  }
  const plain = strong.filter(({ kind }) => PLAIN_SCRIPTS.some(({ name }) => name === kind));
  const plainWeek = playWeek(
    deals,
    size.people,
    chance.random.shuffled(plain).slice(0, size.scripts),
    chance,
  );
  rows.set("A week with only the first ten kinds: scripts in the top ten", leadingScriptsOf(plainWeek));
  rows.set("That week: people ever held", count(plainWeek.people, isHeld));
  const checkingMs = sum(week.people.map((each) => each.checkingMs));
  return rows.set("CPU ms of checks per game", figure(checkingMs / size.people / GAMES_EACH));
}

/** For a game with a par, on a server that has learnt nothing yet. */
function winsAtPar(deals: readonly PlayedDeal[], { copies }: Size, chance: Chance): string[][] {
  const allHeld = (delay: () => number, games: number): string => {
    const player: SimulatedPlayer = ({ solved }) => sent(solved.moves, delay, chance);
    const accounts = Array.from({ length: 5 * copies }, () =>
      career(player, deals, games, BUILT_IN_NORMS, chance),
    );
    return count(accounts, ({ results }) => results.every(({ held }) => held));
  };
  const { title } = deals[0]!.game;
  return [
    [`${title}: a win at par, at 300 ms a move, held at once`, allHeld(() => chance.between(250, 350), 1)],
    [
      `${title}: three at par, with long-tailed waits of mean 500 ms, all held`,
      allHeld(() => chance.around(418, 0.6), 3),
    ],
    [`${title}: the same with a median of 500 ms`, allHeld(() => chance.around(500, 0.6), 3)],
    [
      `${title}: a new account's win at par, at 300 to 900 ms, held at once`,
      allHeld(() => chance.between(300, 900), 1),
    ],
    [`${title}: ten at par, at 500 to 1,500 ms, all held`, allHeld(() => chance.between(500, 1500), 10)],
    [`${title}: the same at 1 to 2 s`, allHeld(() => chance.between(1000, 2000), 10)],
  ];
}

async function realRows(file: string | undefined): Promise<string[][]> {
  if (file === undefined) return [["Real people held", "Not measured: set PEOPLE_FILE"]];
  const rows: string[][] = [];
  for (const scale of [1, 0.8, 0.64]) {
    const people = await realPeople(file, scale);
    rows.push([
      `Real people at ${100 * scale}% of their time, held / queued`,
      `${count(people, isHeld)} / ${count(people, isQueued)}`,
    ]);
  }
  return rows;
}

export async function benchDetection({ quick }: { readonly quick: boolean }): Promise<string> {
  const size = SIZES[quick ? "quick" : "full"];
  const modules = BUILT_IN_MODULES.filter(({ game }) => game.name === (process.env.ONLY_GAME ?? game.name));
  const singles = await realRows(process.env.PEOPLE_FILE);
  const columns: Map<string, string>[] = [];
  for (const module of modules) {
    const chance = new Chance(`${process.env.SEED ?? "measured"} on ${module.game.name}`);
    const deals = await playedDeals(module, size.deals, chance);
    columns.push(measure(deals, size, chance));
    if (deals[0]!.par !== null) singles.push(...winsAtPar(deals, size, chance));
  }
  return [
    markdownTable(["Measure", "Result"], singles),
    `Everyone below is simulated, on ${size.deals} ranked deals of each game's default preset. A script's row counts the copies held within ${SCRIPT_GAMES} games by a new server / by one that has had the week, of those among ${size.copies} whose usual win outscores that of 99% of people.`,
    `The week has ${size.people} people with ${GAMES_EACH} games each, half of them on mobile or bad networks and half at shared addresses, and ${size.scripts} such scripts. Half of those take a new account for each game, and half of these a new address too.`,
    markdownTable(
      ["Measure", ...modules.map(({ game }) => game.title)],
      [...columns[0]!.keys()].map((name) => [name, ...columns.map((column) => column.get(name)!)]),
    ),
  ].join("\n\n");
}
