import { Command, Option } from "commander";
import type { Game } from "../../shared/contract/game.ts";
import { isJsonObject } from "../../shared/levels/json.ts";
import { looseKey } from "../../shared/levels/keys.ts";
import { readLevelData } from "../../shared/levels/level-folder.ts";
import { describeFault, describeFaults } from "../../shared/levels/parse.ts";
import { readDeal } from "../../shared/levels/read-level.ts";
import { DISK } from "../platform/json/json-file.ts";
import { loadSolver } from "../play/catalogue/catalogue.ts";
import { loadAllGames, moduleNamed, ownGamesOption } from "./own-games.ts";
import type { OwnGamesFlag } from "./own-games.ts";
import { progressBar } from "./progress-bar.ts";
import { budgetOption, describeSolution, printable, solveAndReplay } from "./solving.ts";
import type { TimedSolution } from "./solving.ts";

interface SolveOptions extends OwnGamesFlag {
  readonly draw?: string;
  readonly budgetMs: number;
  readonly json?: boolean;
}

type DealId = string | number;

/** A deal with no `id` of its own is numbered from 1. */
function idOf(deal: unknown, index: number): DealId {
  const id = isJsonObject(deal) ? deal.id : undefined;
  return typeof id === "string" || typeof id === "number" ? id : index + 1;
}

function asJson(id: DealId, { verdict, ms, ...line }: TimedSolution): string {
  return JSON.stringify({ id, verdict, actions: [], ms, ...line });
}

/** Such as `move from 0 to 3`. */
function inWords(value: unknown): string {
  if (!isJsonObject(value)) return String(value);
  return Object.entries(value)
    .map(([key, part]) => (key === "type" ? inWords(part) : `${key} ${inWords(part)}`))
    .join(" ");
}

function asText(id: DealId, solution: TimedSolution, withLine: boolean): string {
  const actions = withLine && solution.verdict === "winnable" ? solution.actions : [];
  return [
    `Deal ${id} ${describeSolution(solution)} (${solution.ms} ms)`,
    ...actions.map((action, index) => `${String(index + 1).padStart(4)}. ${inWords(action)}`),
  ]
    .map(printable)
    .join("\n");
}

function fail(message: string): void {
  console.error(printable(message));
  process.exitCode = 1;
}

/** Replaces the deal's own draw count, under whichever name it has one. */
function withDraw({ level: { aliases = {} } }: Game, deal: unknown, draw: string | undefined): unknown {
  if (draw === undefined || !isJsonObject(deal)) return deal;
  const names = ["drawCount", ...Object.keys(aliases).filter((alias) => aliases[alias] === "drawCount")].map(
    looseKey,
  );
  const others = Object.entries(deal).filter(([key]) => !names.includes(looseKey(key)));
  return { ...Object.fromEntries(others), drawCount: Number(draw) };
}

async function solveFile(name: string, path: string, options: SolveOptions): Promise<void> {
  const { draw, budgetMs, json } = options;
  const module = moduleNamed(name, await loadAllGames(options));
  const file = await readLevelData(DISK, path, [module.game]);
  if (!file.ok) return fail(`${path}: ${file.message}`);
  const deals: unknown[] = Array.isArray(file.value) ? file.value : [file.value];
  if (deals.length === 0) return fail(`${path}: holds no deals`);
  const solver = await loadSolver(module);
  const warned = new Set<string>();
  const bar = progressBar(deals.length, process.stderr);
  for (const [index, deal] of deals.entries()) {
    bar.show(index);
    const id = idOf(deal, index);
    const parsed = readDeal(solver.game, withDraw(solver.game, deal, draw));
    for (const warning of parsed.warnings.filter(({ place }) => !warned.has(place))) {
      warned.add(warning.place);
      bar.erase();
      console.error(printable(`${path}: deal ${id}: ${describeFault(warning)}`));
    }
    if (!parsed.ok) {
      bar.erase();
      fail(`${path}: deal ${id}: ${describeFaults(parsed.faults)}`);
      continue;
    }
    const solution = solveAndReplay(solver, parsed.position, budgetMs);
    bar.erase();
    console.log(json ? asJson(id, solution) : asText(id, solution, deals.length === 1));
  }
}

export const solveCommand = new Command("solve")
  .description("say whether each deal of a file can be won, and how")
  .argument("<game>", "the game's name")
  .argument("<file>", "a level file, or a file with an array of deals")
  .addOption(new Option("--draw <count>", "set drawCount on every deal").choices(["1", "3"]))
  .addOption(budgetOption())
  .option("--json", "print one line of JSON for each deal")
  .addOption(ownGamesOption())
  .action(solveFile);
