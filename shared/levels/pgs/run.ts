import * as z from "zod/mini";
import type { Game } from "../../contract/game.ts";
import { respellKeys } from "../keys.ts";
import { describeFaults, parseReadably } from "../parse.ts";
import type { Parsed } from "../parse.ts";
import { caseRunner } from "./test-case.ts";

export interface CaseResult {
  /** The case's `id`, or else its place in the file. */
  readonly name: string;
  /** Empty if the case passed. */
  readonly faults: readonly string[];
}

const MAX_TYPE_LENGTH = 100;
const MAX_CASES = 100_000;

const fileSchema = z.object({
  gameplayType: z.string().check(z.trim(), z.maxLength(MAX_TYPE_LENGTH), z.toLowerCase()),
  testCases: z.array(z.unknown()).check(z.maxLength(MAX_CASES), z.minLength(1, "there are no test cases")),
});

const namedSchema = z.object({ id: z.union([z.string(), z.number()]) });

/** Runs the test cases of a PGS (PlayCraft Gameplay Schema) file against the game that it names. */
export function runPgs(data: unknown, games: readonly Game[]): Parsed<CaseResult[]> {
  const spelled = respellKeys([fileSchema], data);
  if (spelled.faults.length > 0) return { ok: false, message: describeFaults(spelled.faults) };
  const file = parseReadably(fileSchema, data);
  if (!file.ok) return file;
  const { gameplayType, testCases } = file.value;
  const game = games.find(({ pgs }) => pgs?.gameplayType === gameplayType);
  if (game?.pgs === undefined) {
    const known = games.flatMap(({ pgs }) => pgs?.gameplayType ?? []).join(", ");
    return { ok: false, message: `gameplayType: ${JSON.stringify(gameplayType)} is not one of ${known}` };
  }
  const runCase = caseRunner(game, game.pgs);
  const results = testCases.map((testCase, index) => ({
    name: String(namedSchema.safeParse(testCase).data?.id ?? `testCases[${index}]`),
    faults: runCase(testCase),
  }));
  return { ok: true, value: results };
}
