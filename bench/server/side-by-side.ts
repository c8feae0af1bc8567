import { execSync } from "node:child_process";
import { figure, markdownTable, median } from "../report.ts";
import { CONTENDERS } from "./contender.ts";
import type { ContenderName } from "./contender.ts";
import { measure } from "./workload.ts";
import type { Measurement, Workload } from "./workload.ts";

/** Fairdeal sorts its journal every 20 s, so a shorter time could miss that cost. */
export const FULL: Workload = { sessions: 2000, warmUpSeconds: 8, seconds: 20, idleSeconds: 3 };
export const QUICK: Workload = { sessions: 1000, warmUpSeconds: 3, seconds: 3, idleSeconds: 1 };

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

/** Fairdeal, its peers and the floor, interleaved. Each figure is the median of the rounds. */
export async function benchServer({ quick }: { quick: boolean }): Promise<string> {
  execSync("npm ci --ignore-scripts --loglevel=error", {
    cwd: new URL("../peers", import.meta.url),
    stdio: ["ignore", 2, 2],
  });
  const names = Object.keys(CONTENDERS) as ContenderName[];
  const runs: [ContenderName, Measurement][] = [];
  for (let round = 1; round <= (quick ? 1 : 3); round++) {
    for (const name of names) {
      const measurement = await measure(CONTENDERS[name], quick ? QUICK : FULL);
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
