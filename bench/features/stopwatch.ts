import { setTimeout as sleep } from "node:timers/promises";
import { figure, median } from "../report.ts";
import type { Deployment } from "./deployment.ts";

export interface Timing {
  readonly feature: string;
  /** How many of what the feature's name counts. */
  readonly size: number;
  readonly ms: number;
  /** Of the server's event loop. Null where there is none to watch. */
  readonly loop: { readonly cpuMs: number; readonly stallMs: number | null } | null;
}

export const STALL_NOTE =
  "A stall is the longest gap between the ticks of a 5 ms timer, so an idle server shows about 6.";

/** The probe notices a stall between two of its ticks, so it needs one before the work and one after. */
const PROBE_TICK_MS = 12;

/** Times what is asked of a deployment's server. */
export class Stopwatch {
  readonly timings: Timing[] = [];
  readonly #deployment: Deployment;

  constructor(deployment: Deployment) {
    this.#deployment = deployment;
  }

  /** Keeps the median time of the samples, and the longest stall of any. */
  async time(
    feature: string,
    size: number,
    work: (sample: number) => Promise<unknown>,
    samples = 1,
  ): Promise<void> {
    const { server } = this.#deployment;
    await server.read("watch");
    await sleep(PROBE_TICK_MS);
    const [times, cpu]: [number[], number[]] = [[], []];
    for (let sample = 0; sample < samples; sample++) {
      const before = await server.read();
      times.push(await elapsedMs(() => work(sample)));
      cpu.push(((await server.read()).mainThreadCpu - before.mainThreadCpu) / 1000);
    }
    await sleep(PROBE_TICK_MS);
    const loop = { cpuMs: median(cpu), stallMs: (await server.read()).longestStallMs };
    this.#add({ feature, size, ms: median(times), loop });
  }

  /** From launching the server's process until `work` is done. */
  async timeLaunch(
    feature: string,
    size: number,
    env: NodeJS.ProcessEnv,
    work: () => Promise<unknown>,
  ): Promise<void> {
    const ms = await elapsedMs(() => this.#deployment.start(env).then(work));
    const { mainThreadCpu } = await this.#deployment.server.read();
    this.#add({ feature, size, ms, loop: { cpuMs: mainThreadCpu / 1000, stallMs: null } });
  }

  async timeOffline(feature: string, size: number, work: () => Promise<unknown>): Promise<void> {
    this.#add({ feature, size, ms: await elapsedMs(work), loop: null });
  }

  #add(timing: Timing): void {
    console.error(
      `${timing.feature} (${timing.size}): ${figure(timing.ms)} ms, stall ${figure(timing.loop?.stallMs ?? 0)}`,
    );
    this.timings.push(timing);
  }
}

async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Keeps a benchmark from timing a feature that did nothing. */
export function ensure(holds: boolean, expectation: string): void {
  if (!holds) throw new Error(`The benchmark expected ${expectation}.`);
}
