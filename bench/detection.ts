import { checkPlay, withGame } from "../server/fair-play/play-checks.ts";
import { mustHold } from "../server/fair-play/screen.ts";
import { traitsOf } from "../server/fair-play/traits.ts";
import type { Traits } from "../server/fair-play/traits.ts";
import { BUILT_IN_MODULES } from "../server/play/catalogue/catalogue.ts";
import { Chance } from "./players/chance.ts";
import { playedDeals } from "./players/deals.ts";
import type { PlayedDeal } from "./players/deals.ts";
import { endingOf } from "./players/ending.ts";
import { BAD, MOBILE, WIRED } from "./players/networks.ts";
import { person } from "./players/people.ts";
import type { SimulatedPlayer } from "./players/people.ts";
import { SCRIPTS } from "./players/scripts.ts";
import { figure, markdownTable } from "./report.ts";

/** Per game. */
const SIZES = {
  quick: { deals: 8, scripts: 20, people: 100 },
  full: { deals: 30, scripts: 200, people: 1000 },
};
const SCRIPT_GAMES = 10;
/** As many as any check looks back on. */
const HONEST_GAMES = 30;
/** Three in ten of the people play on a mobile network, and two on a bad one. */
const NETWORKS = [WIRED, WIRED, WIRED, WIRED, WIRED, MOBILE, MOBILE, MOBILE, BAD, BAD];

interface Career {
  readonly heldAtOnce: boolean;
  readonly held: number;
  /** The kinds of finding that queued the player. */
  readonly kinds: ReadonlySet<string>;
  readonly checkingMs: number;
}

function career(
  player: SimulatedPlayer,
  deals: readonly PlayedDeal[],
  length: number,
  chance: Chance,
): Career {
  const holds: boolean[] = [];
  const kinds = new Set<string>();
  let games: Traits[] = [];
  let checkingMs = 0;
  for (let number = 0; number < length; number++) {
    const deal = chance.pick(deals);
    const ended = endingOf(String(number), deal, player(deal));
    const before = process.cpuUsage();
    holds.push(mustHold(ended));
    games = withGame(games, traitsOf(ended));
    for (const { kind } of checkPlay(games)) kinds.add(kind);
    const { user, system } = process.cpuUsage(before);
    checkingMs += (user + system) / 1000;
  }
  return { heldAtOnce: holds[0]!, held: holds.filter(Boolean).length, kinds, checkingMs };
}

function share(careers: readonly Career[], test: (career: Career) => boolean): string {
  return `${Math.floor((100 * careers.filter(test).length) / careers.length)}%`;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export async function benchDetection({ quick }: { readonly quick: boolean }): Promise<string> {
  const size = SIZES[quick ? "quick" : "full"];
  const scriptRows = Object.keys(SCRIPTS).map((name) => [name]);
  const honestRows: (string | number)[][] = [];
  for (const module of BUILT_IN_MODULES) {
    const chance = new Chance(`measured on ${module.game.name}`);
    const deals = await playedDeals(module, size.deals, chance);
    for (const [index, script] of Object.values(SCRIPTS).entries()) {
      const careers = Array.from({ length: size.scripts }, () =>
        career(script(chance), deals, SCRIPT_GAMES, chance),
      );
      const caught = share(careers, ({ held, kinds }) => held + kinds.size > 0);
      scriptRows[index]!.push(`${share(careers, ({ heldAtOnce }) => heldAtOnce)} / ${caught}`);
    }
    const people = Array.from({ length: size.people }, () =>
      career(person(chance.between(0, 1), chance.pick(NETWORKS), chance), deals, HONEST_GAMES, chance),
    );
    const flagged = people.filter(({ kinds }) => kinds.size > 0);
    const played = people.length * HONEST_GAMES;
    honestRows.push([
      module.game.title,
      `${sum(people.map(({ held }) => held))} of ${played}`,
      `${flagged.length} of ${people.length}`,
      [...new Set(flagged.flatMap(({ kinds }) => [...kinds]))].join(", "),
      figure(sum(people.map(({ checkingMs }) => checkingMs)) / played),
    ]);
  }
  return [
    `Every player here is simulated, on ${size.deals} ranked deals of each game's default preset.`,
    `Scripts, ${size.scripts} of each kind: the share held on its first game / held or flagged within ${SCRIPT_GAMES} games. Unless it plays from the view, a script knows the hidden pieces.`,
    markdownTable(["Script", ...BUILT_IN_MODULES.map(({ game }) => game.title)], scriptRows),
    `Honest players from slow to expert, half of them on mobile or bad networks, ${HONEST_GAMES} games each.`,
    markdownTable(
      ["Game", "Results held", "Players flagged", "For", "CPU ms of checks per game"],
      honestRows,
    ),
  ].join("\n\n");
}
