import { BUILT_IN_MODULES, loadSolver } from "../server/play/catalogue/catalogue.ts";
import { timeBudget } from "../server/play/dealer/budget.ts";
import { builtInMeasurement } from "../server/play/dealer/measuring.ts";
import { TASKS } from "../server/play/dealer/tasks.ts";
import type { Random } from "../shared/contract/random.ts";
import { seededRandom } from "../shared/contract/random.ts";
import type { Position } from "../shared/contract/rules.ts";
import { DIFFICULTIES } from "../shared/contract/solver.ts";
import type { Certificate, Solver } from "../shared/contract/solver.ts";
import type { Band, Bands } from "../shared/grading/bands.ts";
import { certify } from "../shared/grading/certify.ts";
import { measure } from "../shared/grading/measure.ts";
import { rateLevel } from "../shared/grading/rate-level.ts";
import { lineWins } from "../shared/session/line.ts";
import { cpuMs, figure, markdownTable, mean, median } from "./report.ts";

const CAP_MS = 1000;
/** Fresh simulated games per deal, apart from those that graded it. */
const REPLAYS = 40;

interface Subject {
  readonly label: string;
  readonly solver: Solver;
  readonly config: unknown;
  readonly bands: Bands;
  readonly random: Random;
  deal(): Position;
}

async function subjects(): Promise<Subject[]> {
  const solvers = await Promise.all(BUILT_IN_MODULES.map(loadSolver));
  return solvers.flatMap((solver) =>
    Object.entries(solver.game.presets)
      .filter(([, { rankedSeconds }]) => rankedSeconds !== null)
      .map(([preset, { config }]) => {
        const random = seededRandom("5a".repeat(32));
        return {
          label: `${solver.game.title} \`${preset}\``,
          solver,
          config,
          bands: builtInMeasurement(solver.game, config)!.bands!,
          random,
          deal: () => solver.game.deal(config, random),
        };
      }),
  );
}

/** Repeats `work` up to `count` times, stopping early once `seconds` are spent. */
function sample<Value>(count: number, seconds: number, work: () => Value): Value[] {
  const values: Value[] = [];
  for (
    const stopAt = performance.now() + seconds * 1000;
    values.length < count && performance.now() < stopAt;
  )
    values.push(work());
  return values;
}

function solving({ label, solver, deal }: Subject, count: number, seconds: number): (string | number)[] {
  function solveOne(): { ms: number; decided: boolean } {
    const position = deal();
    const startedAt = performance.now();
    const solution = solver.solve(position, timeBudget(CAP_MS));
    const ms = Math.min(CAP_MS, performance.now() - startedAt);
    if (solution.verdict === "winnable" && !lineWins(solver.game, position, solution.actions))
      throw new Error(`${label}: a line does not win`);
    return { ms, decided: solution.verdict !== "unknown" };
  }
  sample(count, 1, solveOne);
  const runs = sample(count, seconds, solveOne);
  const times = runs.map(({ ms }) => ms);
  return [
    label,
    runs.length,
    `${figure(100 * mean(runs.map(({ decided }) => Number(decided))))}%`,
    figure(median(times)),
    figure(mean(times)),
  ];
}

/** As a worker fills a ranked pool: from the seed to the replayed line, with the deals that it throws away. */
function msPerRankedDeal({ solver, config, bands }: Subject, seconds: number): number {
  const dealFor = (sliceMs: number): number =>
    TASKS.fillOrder(solver, { config, bands, wanted: { ranked: Infinity }, sliceMs }).deals.ranked?.length ??
    0;
  dealFor(seconds * 500);
  const before = cpuMs();
  let dealt = 0;
  while (dealt === 0) dealt = dealFor(seconds * 1000);
  return (cpuMs() - before) / dealt;
}

function certifying(subject: Subject, count: number, seconds: number): string[] {
  const { label, solver, random, deal } = subject;
  function certifyOne(): (Certificate<{ type: string }> & { position: Position })[] {
    const position = deal();
    const certificate = certify(solver, position, subject.bands, random);
    return certificate && lineWins(solver.game, position, certificate.actions)
      ? [{ ...certificate, position }]
      : [];
  }
  sample(count, 1, certifyOne);
  const before = cpuMs();
  const deals = sample(count, seconds, certifyOne).flat();
  const cpuSeconds = (cpuMs() - before) / 1000;
  const ranked = deals.filter((each) => each.ranked);

  function describe(band: typeof deals): string {
    const waiting = [...band];
    const values = sample(Math.min(band.length, 40), seconds / 4, () => {
      const { position, par } = waiting.pop()!;
      const wins = Array.from({ length: REPLAYS }, () =>
        lineWins(solver.game, position, solver.simulate(position, random)),
      );
      return par ?? 100 * mean(wins.map(Number));
    });
    if (values.length === 0) return "none drawn";
    const deviation = Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
    const spread = `${mean(values).toFixed(0)} ± ${deviation.toFixed(0)}`;
    return band[0]!.par === null ? `${spread}%` : `par ${spread}`;
  }
  const bands = [
    ...DIFFICULTIES.map((difficulty) => deals.filter((each) => each.difficulty === difficulty)),
    ranked,
  ];
  return [
    label,
    figure(deals.length / cpuSeconds),
    figure(msPerRankedDeal(subject, seconds)),
    ...bands.map(describe),
  ];
}

function describeBand({ from, to }: Band): string {
  if (from === undefined) return `up to ${to}`;
  return to === undefined ? `from ${from}` : `${from} to ${to}`;
}

function measuring({ label, solver, config }: Subject): string[] {
  const before = cpuMs();
  const { bands, proven, sampled, rankedDealMs } = measure(solver, config);
  return [
    label,
    figure(cpuMs() - before),
    `${proven} of ${sampled}`,
    bands!.by === "par" ? `par, and ${bands!.rankedWins} wins if ranked` : "win rate",
    ...[...DIFFICULTIES, "ranked" as const].map((band) => describeBand(bands![band])),
    figure(rankedDealMs!),
  ];
}

function rating({ label, solver, deal }: Subject, count: number, seconds: number): (string | number)[] {
  const before = cpuMs();
  const ratings = sample(count, seconds, () => rateLevel(solver, deal(), timeBudget(CAP_MS)));
  const decided = mean(ratings.map(({ verdict }) => Number(verdict !== "unknown")));
  return [label, ratings.length, `${figure(100 * decided)}%`, figure((cpuMs() - before) / ratings.length)];
}

export async function benchSolvers({ quick }: { quick: boolean }): Promise<string> {
  const [count, seconds] = quick ? [100, 1] : [1000, 8];
  const all = await subjects();
  return [
    markdownTable(
      ["Solving fresh deals, 1 s cap", "Deals", "Decided", "Median ms", "Mean ms"],
      all.map((each) => solving(each, count, seconds)),
    ),
    markdownTable(
      [
        "Certifying and grading",
        "Deals per CPU second",
        "ms CPU per ranked deal",
        "Easy",
        "Medium",
        "Hard",
        "Ranked",
      ],
      all.map((each) => certifying(each, count, seconds / 2)),
    ),
    markdownTable(
      [
        "Measuring",
        "ms CPU",
        "Proven",
        "By",
        "Easy",
        "Medium",
        "Hard",
        "Ranked",
        "Counted ms per ranked deal",
      ],
      all.map(measuring),
    ),
    markdownTable(
      ["Rating fresh deals as levels", "Levels", "Decided", "ms CPU per level"],
      all.map((each) => rating(each, count, seconds / 2)),
    ),
  ].join("\n\n");
}
