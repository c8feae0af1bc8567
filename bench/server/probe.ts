import { constants, monitorEventLoopDelay, PerformanceObserver } from "node:perf_hooks";
import { isMainThread } from "node:worker_threads";

export interface Reading {
  /** Microseconds, of all threads. */
  readonly cpu: number;
  readonly mainThreadCpu: number;
  readonly heapBytes: number;
  /** The longest that the event loop was held since the last `watch`. */
  readonly longestStallMs: number;
  /** Those over `STALL_MS` since the last `watch`. */
  readonly stalls: readonly Stall[];
}

export interface Stall {
  readonly ms: number;
  /** How much of it the event loop's thread was running, rather than waiting for the disk or for a core. */
  readonly cpuMs: number;
  /** How much of it went to collecting young objects, and to collecting all. */
  readonly youngMs: number;
  readonly fullMs: number;
}

const STALL_MS = 20;
const TICK_MS = 5;

export type ProbeRequest = "read" | "collect" | "watch";

/** Preloaded into every measured server, so that all are measured alike. */
if (isMainThread) {
  const stalls = monitorEventLoopDelay({ resolution: 5 });
  const total = ({ user, system }: NodeJS.CpuUsage): number => user + system;
  let gaps: { from: number; to: number; cpuMs: number }[] = [];
  const collections: PerformanceEntry[] = [];
  let ticker: NodeJS.Timeout | undefined;

  function watchGaps(): NodeJS.Timeout {
    new PerformanceObserver((list) => collections.push(...list.getEntries())).observe({ type: "gc" });
    let [from, cpuBefore] = [performance.now(), total(process.threadCpuUsage())];
    return setInterval(() => {
      const [to, cpu] = [performance.now(), total(process.threadCpuUsage())];
      if (to - from > STALL_MS + TICK_MS) gaps.push({ from, to, cpuMs: (cpu - cpuBefore) / 1000 });
      [from, cpuBefore] = [to, cpu];
    }, TICK_MS);
  }

  function stallOf({ from, to, cpuMs }: (typeof gaps)[number]): Stall {
    const stall = { ms: to - from, cpuMs, youngMs: 0, fullMs: 0 };
    for (const entry of collections.filter(({ startTime }) => startTime >= from && startTime < to)) {
      const { kind } = Reflect.get(entry, "detail") as { kind: number };
      stall[kind === constants.NODE_PERFORMANCE_GC_MINOR ? "youngMs" : "fullMs"] += entry.duration;
    }
    return stall;
  }

  process.on("message", (request: ProbeRequest) => {
    if (request === "collect") globalThis.gc?.();
    const reading: Reading = {
      cpu: total(process.cpuUsage()),
      mainThreadCpu: total(process.threadCpuUsage()),
      heapBytes: process.memoryUsage().heapUsed,
      longestStallMs: stalls.max / 1e6,
      stalls: gaps.map(stallOf),
    };
    if (request === "watch") {
      stalls.reset();
      stalls.enable();
      gaps = [];
      ticker ??= watchGaps();
    }
    process.send?.(reading);
  });
  process.on("disconnect", () => process.exit());
}
