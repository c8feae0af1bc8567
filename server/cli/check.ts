import { Command } from "commander";
import { isJsonObject } from "../../shared/levels/json.ts";
import { runPgs } from "../../shared/levels/pgs/run.ts";
import { readJsonFile } from "../platform/json/json-file.ts";
import { BUILT_IN_MODULES, loadSolver } from "../play/catalogue/catalogue.ts";
import { identifyLevel } from "../play/dealer/level-file.ts";
import { budgetOption, describeSolution, printable, solveAndReplay } from "./solving.ts";

interface Finding {
  readonly passed: boolean;
  readonly text: string;
}

function checkPgs(path: string, data: unknown): Finding[] {
  const run = runPgs(
    data,
    BUILT_IN_MODULES.map(({ game }) => game),
  );
  if (!run.ok) return [{ passed: false, text: `${path}: ${run.message}` }];
  return run.value.map(({ name, faults }) =>
    faults.length === 0
      ? { passed: true, text: `${path}: ${name}` }
      : { passed: false, text: `${path}: ${name}: ${faults.join("; ")}` },
  );
}

async function checkLevel(place: string, data: unknown, budgetMs: number): Promise<Finding> {
  const level = identifyLevel(data, BUILT_IN_MODULES);
  if (!level.ok) return { passed: false, text: `${place}: ${level.message}` };
  const solution = solveAndReplay(await loadSolver(level.module), level.position, budgetMs);
  return {
    passed: solution.verdict === "winnable",
    text: `${place}: this ${level.module.game.title} level ${describeSolution(solution)}`,
  };
}

async function* checkFile(path: string, budgetMs: number): AsyncGenerator<Finding> {
  const file = await readJsonFile(path);
  if (!file.ok) {
    yield { passed: false, text: `${path}: ${file.message}` };
  } else if (isJsonObject(file.value) && ("testCases" in file.value || "gameplayType" in file.value)) {
    yield* checkPgs(path, file.value);
  } else if (Array.isArray(file.value) && file.value.length > 0) {
    for (const [index, level] of file.value.entries()) yield checkLevel(`${path}[${index}]`, level, budgetMs);
  } else {
    yield checkLevel(path, file.value, budgetMs);
  }
}

export const checkCommand = new Command("check")
  .description("run a PGS file's test cases, or validate and solve a level file")
  .argument("<files...>", "PGS files and level files")
  .addOption(budgetOption())
  .action(async (paths: string[], { budgetMs }: { budgetMs: number }) => {
    const counts = { passed: 0, failed: 0 };
    for (const path of paths) {
      for await (const { passed, text } of checkFile(path, budgetMs)) {
        counts[passed ? "passed" : "failed"]++;
        console.log(`${passed ? "ok  " : "FAIL"} ${printable(text)}`);
      }
    }
    console.log(`${counts.passed} passed, ${counts.failed} failed`);
    if (counts.failed > 0) process.exitCode = 1;
  });
