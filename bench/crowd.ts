import { execSync } from "node:child_process";
import { figure, markdownTable, percentile } from "./report.ts";
import { CONTENDERS } from "./server/contender.ts";
import { Load } from "./server/load.ts";
import { MeasuredServer } from "./server/measured-server.ts";
import type { Stall } from "./server/probe.ts";

const EVERY_MS = 3000;
/** Long enough to reach from one full collection past the next, or the p99 would leave them out. */
const SECONDS = 180;
const LATE_MS = 50;
/** For the database, the listener and the connections that HTTP shares. */
const SPARE_FILES = 500;

/** Starts that are under way count too. */
const SPARE_SESSIONS = 100;

const here = (path: string): string => new URL(path, import.meta.url).pathname;

function stallTable(stalls: readonly Stall[]): string {
  if (stalls.length === 0) return "There was no stall over 20 ms.";
  const rows = [...Map.groupBy(stalls, ({ cause }) => cause)].map(([cause, own]) => [
    cause,
    own.length,
    figure(Math.max(...own.map(({ ms }) => ms))),
  ]);
  return markdownTable(["Stalls over 20 ms, from", "How many", "Longest ms"], rows);
}

/** 40,000 ranked sessions on one process. Those for which the system allows no socket play over HTTP. */
export async function benchCrowd({ quick }: { quick: boolean }): Promise<string> {
  const [sessions, seconds] = quick ? [4000, 3] : [40_000, SECONDS];
  const sockets = Math.min(sessions, Number(execSync("ulimit -n")) - SPARE_FILES);
  const server = await MeasuredServer.start(CONTENDERS.fairdeal.server, {
    FAIRDEAL_MAX_SESSIONS: String(sessions + SPARE_SESSIONS),
  });
  const load = new Load();
  try {
    for (const [client, count] of [
      ["server/bare-client.ts", sockets],
      ["server/bare-http-client.ts", sessions - sockets],
    ] as const) {
      await load.enrol({ client: here(client), urls: [server.url], sessions: count, plays: ["draws"] });
      await load.join();
      console.error(`${count} joined through ${client} after ${figure(process.uptime())} s`);
    }
    await load.play({ seconds: 6, everyMs: 2 * EVERY_MS });
    const { heapBytes } = await server.read("collect");
    const before = await server.read("watch");
    const latencies = await load.play({ seconds, everyMs: EVERY_MS });
    const after = await server.read();
    const row = [
      figure((after.cpu - before.cpu) / latencies.length),
      [0.5, 0.99, 0.999, 1].map((share) => figure(percentile(latencies, share))).join(" / "),
      figure((100 * latencies.filter((ms) => ms > LATE_MS).length) / latencies.length),
      after.fullCollections,
    ];
    return [
      markdownTable(
        ["µs CPU per action", "p50 / p99 / p99.9 / longest ms", `% over ${LATE_MS} ms`, "Full collections"],
        [row],
      ),
      stallTable(after.stalls),
      `For ${seconds} s, ${figure(sockets)} sessions played on sockets, and ${figure(sessions - sockets)} over HTTP. ` +
        `They began in ${figure(heapBytes / 1e6)} MB of heap, and the process ended with ${figure(after.residentBytes / 1e6)} MB. ` +
        `The simulated players were themselves held up for ${figure(await load.longestLagMs())} ms at most.`,
    ].join("\n\n");
  } finally {
    load.stop();
    await server.stop();
  }
}
