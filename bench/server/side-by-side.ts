import { execSync } from "node:child_process";
import { figure, markdownTable, median } from "../report.ts";
import { CONTENDERS, FEW_DEALS } from "./contender.ts";
import type { ContenderName, Play } from "./contender.ts";
import { VARIED_GAMES } from "./varied-play.ts";
import { measure } from "./workload.ts";
import type { Measurement } from "./workload.ts";

export const FULL = { sessions: 2000, warmUpSeconds: 4, seconds: 4, idleSeconds: 0.5 };
export const QUICK = { sessions: 1000, warmUpSeconds: 3, seconds: 3, idleSeconds: 0.5, brief: true };
export const ROUNDS = Number(process.env["BENCH_ROUNDS"] ?? 3);
export const DRAWS = ["draws"] as const;

export const COLUMNS = [
  "µs CPU per action",
  "p50 / p99 ms",
  "Heap KB per session",
  "Idle CPU",
  "µs per join, event loop / all threads",
];

export function cellsOf({
  cpuPerAction,
  p50,
  p99,
  heapKbPerSession,
  idlePercent,
  mainCpuPerJoin,
  cpuPerJoin,
}: Measurement): string[] {
  const pair = (a: number, b: number): string => `${figure(a)} / ${figure(b)}`;
  return [
    figure(cpuPerAction),
    pair(p50, p99),
    figure(heapKbPerSession),
    `${idlePercent.toFixed(1)}%`,
    pair(mainCpuPerJoin, cpuPerJoin),
  ];
}

/** Varied play in all five games. */
export function benchServer({ quick }: { quick: boolean }): Promise<string> {
  return sideBySide(VARIED_GAMES, quick, FEW_DEALS);
}

/** The cheapest action, and the start of a ranked game. */
export function benchDraws({ quick }: { quick: boolean }): Promise<string> {
  return sideBySide(DRAWS, quick);
}

/** Fairdeal, its peers and the floor, interleaved. Each figure is the median of the rounds. */
async function sideBySide(plays: readonly Play[], quick: boolean, env = {}): Promise<string> {
  execSync("npm install --no-audit --no-fund --ignore-scripts --loglevel=error", {
    cwd: new URL("../peers", import.meta.url),
    stdio: ["ignore", 2, 2],
  });
  const names = Object.keys(CONTENDERS) as ContenderName[];
  const runs: [ContenderName, Measurement][] = [];
  for (let round = 1; round <= (quick ? 1 : ROUNDS); round++) {
    for (const name of names) {
      const measurement = await measure(CONTENDERS[name], { ...(quick ? QUICK : FULL), plays, env });
      console.error(`round ${round}, ${name}: ${cellsOf(measurement).join("; ")}`);
      runs.push([name, measurement]);
    }
  }

  function typical(name: ContenderName): Measurement {
    const own = runs.filter(([each]) => each === name).map(([, measurement]) => measurement);
    const keys = Object.keys(own[0]!) as (keyof Measurement)[];
    return Object.fromEntries(keys.map((key) => [key, median(own.map((run) => run[key]))])) as Record<
      keyof Measurement,
      number
    >;
  }
  const cpu = (name: ContenderName): number => typical(name).cpuPerAction;
  const ofPeer = cpu("fairdeal") / Math.min(cpu("colyseus"), cpu("boardgame"));
  return [
    markdownTable(
      ["Server", ...COLUMNS],
      names.map((name) => [CONTENDERS[name].title, ...cellsOf(typical(name))]),
    ),
    `Per action, Fairdeal takes ${ofPeer.toFixed(2)} of the best peer's CPU, and ${(cpu("fairdeal") / cpu("floor")).toFixed(1)} times the floor's.`,
  ].join("\n\n");
}
