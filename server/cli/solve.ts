import { Argument, Command, Option } from "commander";
import { isJsonObject } from "../../shared/levels/json.ts";
import { parseDeal } from "../../shared/levels/level.ts";
import { readJsonFile } from "../platform/json/json-file.ts";
import { BUILT_IN_MODULES, loadSolver } from "../play/catalogue/catalogue.ts";
import { progressBar } from "./progress-bar.ts";
import { budgetOption, describeSolution, printable, solveAndReplay } from "./solving.ts";
import type { TimedSolution } from "./solving.ts";

interface SolveOptions {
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

async function solveFile(name: string, path: string, { draw, budgetMs, json }: SolveOptions): Promise<void> {
  const file = await readJsonFile(path);
  if (!file.ok) return fail(`${path}: ${file.message}`);
  const deals: unknown[] = Array.isArray(file.value) ? file.value : [file.value];
  if (deals.length === 0) return fail(`${path}: holds no deals`);
  const solver = await loadSolver(BUILT_IN_MODULES.find(({ game }) => game.name === name)!);
  const bar = progressBar(deals.length, process.stderr);
  for (const [index, deal] of deals.entries()) {
    bar.show(index);
    const id = idOf(deal, index);
    const data = draw !== undefined && isJsonObject(deal) ? { ...deal, drawCount: Number(draw) } : deal;
    const parsed = parseDeal(solver.game, data);
    if (!parsed.ok) {
      bar.erase();
      fail(`${path}: deal ${id}: ${parsed.message}`);
      continue;
    }
    const solution = solveAndReplay(solver, parsed.position, budgetMs);
    bar.erase();
    console.log(json ? asJson(id, solution) : asText(id, solution, deals.length === 1));
  }
}

export const solveCommand = new Command("solve")
  .description("say whether each deal of a file can be won, and how")
  .addArgument(
    new Argument("<game>", "the game's name").choices(BUILT_IN_MODULES.map(({ game }) => game.name)),
  )
  .argument("<file>", "a JSON file with a deal or an array of deals")
  .addOption(new Option("--draw <count>", "set drawCount on every deal").choices(["1", "3"]))
  .addOption(budgetOption())
  .option("--json", "print one line of JSON for each deal")
  .action(solveFile);
