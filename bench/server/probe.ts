import { constants, monitorEventLoopDelay, PerformanceObserver } from "node:perf_hooks";
import { isMainThread } from "node:worker_threads";

export interface Reading {
  /** Microseconds, of all threads. */
  readonly cpu: number;
  readonly mainThreadCpu: number;
  readonly heapBytes: number;
  readonly residentBytes: number;
  /** The longest that the event loop was held since the last `watch`. */
  readonly longestStallMs: number;
  /** Those over `STALL_MS` since the last `watch`. */
  readonly stalls: readonly Stall[];
  /** Since the last `watch`. */
  readonly fullCollections: number;
}

export interface Stall {
  readonly ms: number;
  readonly cause: string;
}

interface Span {
  readonly from: number;
  readonly to: number;
}

interface Gap extends Span {
  /** How much of it the event loop's thread was running, rather than waiting for the disk or for a core. */
  readonly cpuMs: number;
}

const STALL_MS = 20;
const TICK_MS = 5;
/** About how long a busy server takes to catch up after a full collection. */
const BACKLOG_MS = 1000;

function overlapMs(spans: readonly Span[], { from, to }: Span): number {
  return spans.reduce((sum, span) => sum + Math.max(0, Math.min(to, span.to) - Math.max(from, span.from)), 0);
}

export type ProbeRequest = "read" | "collect" | "watch";

/** Preloaded into every measured server, so that all are measured alike. */
if (isMainThread) {
  const stalls = monitorEventLoopDelay({ resolution: 5 });
  const total = ({ user, system }: NodeJS.CpuUsage): number => user + system;
  let gaps: Gap[] = [];
  let young: Span[] = [];
  /** Each with its marking, which V8 does in steps but hurries so much that little else gets done. */
  let full: Span[] = [];
  let markingFrom: number | undefined;
  let ticker: NodeJS.Timeout | undefined;

  function watchGaps(): NodeJS.Timeout {
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "gc" });
    let [from, cpuBefore] = [performance.now(), total(process.threadCpuUsage())];
    return setInterval(() => {
      const [to, cpu] = [performance.now(), total(process.threadCpuUsage())];
      if (to - from > STALL_MS + TICK_MS) gaps.push({ from, to, cpuMs: (cpu - cpuBefore) / 1000 });
      [from, cpuBefore] = [to, cpu];
    }, TICK_MS);
  }

  function note(entry: PerformanceEntry): void {
    const { kind } = Reflect.get(entry, "detail") as { kind: number };
    const span = { from: entry.startTime, to: entry.startTime + entry.duration };
    if (kind === constants.NODE_PERFORMANCE_GC_MINOR) young.push(span);
    if (kind === constants.NODE_PERFORMANCE_GC_INCREMENTAL) markingFrom ??= span.from;
    if (kind !== constants.NODE_PERFORMANCE_GC_MAJOR) return;
    full.push({ from: markingFrom ?? span.from, to: span.to });
    markingFrom = undefined;
  }

  function causeOf(gap: Gap): string {
    const ms = gap.to - gap.from;
    if (overlapMs(full, gap) > 0) return "a full collection";
    if (overlapMs(full, { from: gap.from - BACKLOG_MS, to: gap.to }) > 0) return "the backlog after one";
    if (overlapMs(young, gap) > ms / 3) return "collecting young objects";
    return gap.cpuMs < ms / 2 ? "waiting for the disk or a core" : "a long turn of work";
  }

  process.on("message", (request: ProbeRequest) => {
    if (request === "collect") globalThis.gc?.();
    const reading: Reading = {
      cpu: total(process.cpuUsage()),
      mainThreadCpu: total(process.threadCpuUsage()),
      heapBytes: process.memoryUsage().heapUsed,
      residentBytes: process.memoryUsage.rss(),
      longestStallMs: stalls.max / 1e6,
      stalls: gaps.map((gap) => ({ ms: gap.to - gap.from, cause: causeOf(gap) })),
      fullCollections: full.length,
    };
    if (request === "watch") {
      stalls.reset();
      stalls.enable();
      [gaps, young, full] = [[], [], []];
      ticker ??= watchGaps();
    }
    process.send?.(reading);
  });
  process.on("disconnect", () => process.exit());
}
