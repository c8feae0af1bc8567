import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../report.ts";
import type { Contender, Play } from "./contender.ts";
import { Load } from "./load.ts";
import { MeasuredServer } from "./measured-server.ts";
import type { ProbeRequest, Reading } from "./probe.ts";

export interface Workload {
  readonly sessions: number;
  /** The sessions are divided among these. */
  readonly plays: readonly Play[];
  readonly warmUpSeconds: number;
  readonly seconds: number;
  readonly idleSeconds: number;
  /** Keeps to `seconds`, even if that misses some of a contender's costs. */
  readonly brief?: boolean;
  readonly nodes?: number;
  readonly env?: NodeJS.ProcessEnv;
}

export interface Measurement {
  readonly cpuPerAction: number;
  readonly p50: number;
  readonly p99: number;
  readonly heapKbPerSession: number;
  readonly idlePercent: number;
  readonly mainCpuPerJoin: number;
  /** With the other threads, where Fairdeal certifies the deal that replaces the one handed out. */
  readonly cpuPerJoin: number;
}

/** Sessions that each act once a second, from a second process. */
export async function measure(contender: Contender, workload: Workload): Promise<Measurement> {
  const { sessions, plays, nodes = 1 } = workload;
  const servers = await Promise.all(
    Array.from({ length: nodes }, () => MeasuredServer.start(contender.server, workload.env)),
  );
  const load = new Load();
  const read = async (request?: ProbeRequest): Promise<Reading> =>
    sum(await Promise.all(servers.map((server) => server.read(request))));
  const settle = async (): Promise<Reading> =>
    sum(await Promise.all(servers.map((server) => server.settle())));

  try {
    await load.enrol({ client: contender.client, urls: servers.map(({ url }) => url), sessions, plays });
    await settle();
    const empty = await read("collect");
    const beforeJoins = await read();
    await load.join();
    const joined = await read();
    const dealt = await settle();

    // Before play, some of whose work is done later.
    await read("collect");
    const beforeIdle = await settle();
    await sleep(workload.idleSeconds * 1000);
    const idled = await read();

    await load.play({ seconds: workload.warmUpSeconds });
    const beforePlay = await read();
    const latencies = await load.play({
      seconds: Math.max(workload.seconds, workload.brief ? 0 : (contender.leastSeconds ?? 0)),
    });
    const played = await read();
    const full = await read("collect");

    const background = ({ cpu, mainThreadCpu }: Reading): number => cpu - mainThreadCpu;
    const mainCpu = joined.mainThreadCpu - beforeJoins.mainThreadCpu;
    return {
      cpuPerAction: (played.cpu - beforePlay.cpu) / latencies.length,
      p50: percentile(latencies, 0.5),
      p99: percentile(latencies, 0.99),
      heapKbPerSession: (full.heapBytes - empty.heapBytes) / 1024 / sessions,
      idlePercent: (idled.cpu - beforeIdle.cpu) / (workload.idleSeconds * 10_000),
      mainCpuPerJoin: mainCpu / sessions,
      cpuPerJoin: (mainCpu + background(dealt) - background(beforeJoins)) / sessions,
    };
  } finally {
    load.stop();
    await Promise.all(servers.map((server) => server.stop()));
  }
}

function sum(readings: readonly Reading[]): Reading {
  return readings.reduce((total, each) => ({
    cpu: total.cpu + each.cpu,
    mainThreadCpu: total.mainThreadCpu + each.mainThreadCpu,
    heapBytes: total.heapBytes + each.heapBytes,
    residentBytes: total.residentBytes + each.residentBytes,
    fullCollections: total.fullCollections + each.fullCollections,
    longestStallMs: Math.max(total.longestStallMs, each.longestStallMs),
    stalls: [...total.stalls, ...each.stalls],
  }));
}
