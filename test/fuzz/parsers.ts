// Spoils good inputs of each of our own parsers. The tests run a few rounds of this, and the benchmark many.
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { ActReader } from "../../rooms/act-reader.ts";
import { ApiError } from "../../server/platform/http/api-error.ts";
import { parseRequest } from "../../server/platform/http/parse-request.ts";
import { BUILT_IN_MODULES } from "../../server/play/catalogue/catalogue.ts";
import { identifyLevel } from "../../server/play/dealer/level-file.ts";
import { readDocument } from "../../server/play/publishing/document.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { runPgs } from "../../shared/levels/pgs/run.ts";
import { auditQuerySchema } from "../../shared/protocol/admin.ts";
import { leaderboardQuerySchema } from "../../shared/protocol/boards.ts";
import { dailyDaysQuerySchema } from "../../shared/protocol/dailies.ts";
import { feedQuerySchema } from "../../shared/protocol/feed.ts";
import { historyQuerySchema } from "../../shared/protocol/profiles.ts";
import { tournamentsQuerySchema } from "../../shared/protocol/tournaments.ts";
import { verify } from "../../shared/replay/verify.ts";
import { PROBES } from "../games/probes.ts";

interface Parser {
  readonly samples: readonly unknown[];
  /** Gives what it has to say of the input, and never throws. */
  read(input: unknown): readonly string[];
}

const fileOf = (path: string) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));
const REPLAYS = BUILT_IN_GAMES.map(({ name }) => fileOf(`test/fixtures/replays/${name}.json`));
const LEVELS = Object.entries(PROBES).flatMap(([game, { levels }]) =>
  (levels ?? []).map((level) => ({ game, level })),
);
const READERS = BUILT_IN_GAMES.map((game) => new ActReader(game));
const QUERIES = [
  auditQuerySchema,
  dailyDaysQuerySchema,
  feedQuerySchema,
  historyQuerySchema,
  leaderboardQuerySchema,
  tournamentsQuerySchema,
];

function faultsOf(verdict: { ok: true } | { ok: false; message: string }): string[] {
  return verdict.ok ? [] : [verdict.message];
}

export const PARSERS: Readonly<Record<string, Parser>> = {
  levels: {
    samples: LEVELS.map(({ level }) => level),
    read: (input) => faultsOf(identifyLevel(input, BUILT_IN_MODULES)),
  },
  "PGS files": {
    samples: BUILT_IN_GAMES.flatMap(({ name }) => {
      const { gameplayType, testCases } = fileOf(`examples/pgs/${name}.pgs.json`);
      return testCases.map((testCase: unknown) => ({ gameplayType, testCases: [testCase] }));
    }),
    read(input) {
      const run = runPgs(input, BUILT_IN_GAMES);
      return run.ok ? run.value.flatMap(({ faults }) => faults) : [run.message];
    },
  },
  catalogues: {
    samples: [
      { games: { klondike: { presets: { easy: { title: "Easy", boosters: { reveal: 1 } } } } } },
      { games: { freecell: { packs: { first: { title: { en: "First" }, levels: [{ deal: 1 }] } } } } },
      { games: {}, leagues: { cup: { title: "Cup", schedule: "0 0 * * 1", tiers: [{ name: "low" }] } } },
    ],
    read: (input) =>
      readDocument(Buffer.from(JSON.stringify(input))).faults.map((fault) => JSON.stringify(fault)),
  },
  replays: {
    samples: [
      ...REPLAYS,
      ...LEVELS.map(({ game, level }) => ({ ...REPLAYS[0], game, deal: { level }, commitment: null })),
    ],
    read: (input) => faultsOf(verify(JSON.stringify(input), BUILT_IN_GAMES, () => true, {})),
  },
  frames: {
    samples: REPLAYS.flatMap(({ actions }) => actions.slice(0, 8)).map((action) => ({ seq: 1, action })),
    read: (input) => READERS.map((reader) => reader.read(JSON.stringify(input))?.known?.json ?? ""),
  },
  cursors: {
    samples: [
      { cursor: "17", limit: "5" },
      { cursor: "1800000000000.AogpiF4oiNNA9Ifm" },
      { cursor: `a${"0".repeat(28)}player`, at: "2030-01-31T18:00:00Z" },
      { players: "one,two", around: "three" },
      { segment: "DE" },
    ],
    read: (input) =>
      QUERIES.map((schema) => {
        try {
          parseRequest(schema, input);
          return "";
        } catch (error) {
          if (error instanceof ApiError) return error.message;
          throw error;
        }
      }),
  },
};

/** Long enough for anything quadratic to take seconds. */
const LONG = 60_000;
const RUNS = ["\u0301", "\u0316", " ", "\n", "9", "a", ",", "\\", '"', "\ud800", "\ufdfa", "-"];

type Spoiler = (value: unknown) => unknown;

const spoilers: fc.Arbitrary<Spoiler> = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }).map((other) => () => other),
  fc.constantFrom(-1, 0.5, 2 ** 31, 2 ** 53, 1e308, "__proto__", "\0").map((other) => () => other),
  fc.constant(() => `a${"\u0301".repeat(LONG)}${"\u0316".repeat(LONG)}`),
  fc
    .constantFrom(...RUNS)
    .map((run) => (value: unknown) => `${typeof value === "string" ? value : ""}${run.repeat(LONG)}!`),
  fc.constantFrom<unknown>({}, [], "AS", 0).map((item) => () => Array(LONG / 10).fill(item)),
  fc
    .integer({ min: 2, max: 100 })
    .map((times) => (value: unknown) => Array(times).fill(value).flat().slice(0, 1000)),
  fc.constantFrom(900, 9000).map((count) => (value: unknown) => ({
    ...(typeof value === "object" ? value : {}),
    ...Object.fromEntries(Array.from({ length: count }, (_, index) => [`key ${index}`, 0])),
  })),
  fc.constant((value: unknown) => Array.from({ length: 50 }).reduce((inner) => [inner], value)),
);

/** Each step of the way picks a member, until the way or the value ends. */
function spoil(value: unknown, [step, ...way]: readonly number[], spoiler: Spoiler): unknown {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return spoiler(value);
  const key = keys[step % keys.length]!;
  const copy = Array.isArray(value) ? [...value] : { ...(value as object) };
  return Object.assign(copy, { [key]: spoil(Reflect.get(copy, key), way, spoiler) });
}

/** The most that any one input took, of this thread's CPU time, which a busy machine hardly changes. */
export async function fuzz({ samples, read }: Parser, seed: number, numRuns: number) {
  const ways = fc.array(fc.nat(), { maxLength: 12, size: "max" });
  const cases = await fc.sample(fc.tuple(fc.nat(samples.length - 1), ways, spoilers), {
    seed,
    numRuns,
  });
  const worst = { cpuMs: 0, messageLength: 0 };
  for (const [sample, way, spoiler] of cases) {
    const input = spoil(samples[sample], way, spoiler);
    const before = process.threadCpuUsage();
    const messages = read(input);
    const { user, system } = process.threadCpuUsage(before);
    worst.cpuMs = Math.max(worst.cpuMs, (user + system) / 1000);
    for (const { length } of messages) worst.messageLength = Math.max(worst.messageLength, length);
  }
  return worst;
}
