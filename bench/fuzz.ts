import { randomInt } from "node:crypto";
import { fuzz, PARSERS } from "../test/fuzz/parsers.ts";
import { figure, markdownTable } from "./report.ts";

/** The tests' fuzzing, for longer and from a new seed. A crash ends it. */
export async function benchFuzz({ quick }: { quick: boolean }): Promise<string> {
  const [seed, inputs] = [randomInt(2 ** 31), quick ? 2000 : 20_000];
  console.error(`${inputs} inputs for each parser, from the seed ${seed}`);
  const rows: (string | number)[][] = [];
  for (const [name, parser] of Object.entries(PARSERS)) {
    const { cpuMs, messageLength } = await fuzz(parser, seed, inputs);
    rows.push([name, figure(cpuMs), messageLength]);
  }
  return markdownTable(["Spoiled", "Most ms CPU", "Longest message"], rows);
}
