import { monitorEventLoopDelay } from "node:perf_hooks";
import { isMainThread } from "node:worker_threads";

export interface Reading {
  /** Microseconds, of all threads. */
  readonly cpu: number;
  readonly mainThreadCpu: number;
  readonly heapBytes: number;
  /** The longest that the event loop was held since the last `watch`. */
  readonly longestStallMs: number;
}

export type ProbeRequest = "read" | "collect" | "watch";

/** Preloaded into every measured server, so that all are measured alike. */
if (isMainThread) {
  const stalls = monitorEventLoopDelay({ resolution: 5 });
  const total = ({ user, system }: NodeJS.CpuUsage): number => user + system;
  process.on("message", (request: ProbeRequest) => {
    if (request === "collect") globalThis.gc?.();
    const reading: Reading = {
      cpu: total(process.cpuUsage()),
      mainThreadCpu: total(process.threadCpuUsage()),
      heapBytes: process.memoryUsage().heapUsed,
      longestStallMs: stalls.max / 1e6,
    };
    if (request === "watch") {
      stalls.reset();
      stalls.enable();
    }
    process.send?.(reading);
  });
  process.on("disconnect", () => process.exit());
}
