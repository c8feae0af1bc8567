import { execSync } from "node:child_process";
import { figure, markdownTable, percentile } from "./report.ts";
import { CONTENDERS } from "./server/contender.ts";
import type { Schedule } from "./server/load-process.ts";
import { Load } from "./server/load.ts";
import { MeasuredServer } from "./server/measured-server.ts";
import type { Stall } from "./server/probe.ts";

const EVERY_MS = 3000;
/** For the database, the listener and the connections that HTTP shares. */
const SPARE_FILES = 500;

/** Starts that are under way count too. */
const SPARE_SESSIONS = 100;

const here = (path: string): string => new URL(path, import.meta.url).pathname;

/** What took most of it. */
function causeOf({ ms, cpuMs, youngMs, fullMs }: Stall): string {
  if (Math.max(youngMs, fullMs) > ms / 3)
    return youngMs > fullMs ? "collecting young objects" : "a full collection";
  return cpuMs < ms / 2 ? "waiting for the disk or a core" : "a backlog of work";
}

function describeStalls(stalls: readonly Stall[]): string {
  const causes = [...Map.groupBy(stalls, causeOf)].map(
    ([cause, own]) => `${own.length} from ${cause}, up to ${figure(Math.max(...own.map(({ ms }) => ms)))} ms`,
  );
  return causes.join("; ") || "None";
}

/** 40,000 ranked sessions on one process. Those for which the system allows no socket play over HTTP. */
export async function benchCrowd({ quick }: { quick: boolean }): Promise<string> {
  const [sessions, seconds] = quick ? [4000, 3] : [40_000, 21];
  const sockets = Math.min(sessions, Number(execSync("ulimit -n")) - SPARE_FILES);
  const schedules: [string, Schedule][] = [["All, every 3 s", { seconds, everyMs: EVERY_MS }]];
  if (sockets < sessions) {
    const everyMs = (EVERY_MS * sockets) / sessions;
    schedules.push(["Only the sockets, at the same total rate", { seconds, everyMs, first: sockets }]);
  }

  const server = await MeasuredServer.start(CONTENDERS.fairdeal.server, {
    FAIRDEAL_MAX_SESSIONS: String(sessions + SPARE_SESSIONS),
  });
  const load = new Load();
  const rows: string[][] = [];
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
    for (const [title, schedule] of schedules) {
      const before = await server.read("watch");
      const latencies = await load.play(schedule);
      const after = await server.read();
      rows.push([
        title,
        figure((after.cpu - before.cpu) / latencies.length),
        [0.5, 0.99, 1].map((share) => figure(percentile(latencies, share))).join(" / "),
        describeStalls(after.stalls),
      ]);
      console.error(rows.at(-1)!.join("  "));
    }
    const { heapBytes } = await server.read("collect");
    return [
      markdownTable(["Who acts", "µs CPU per action", "p50 / p99 / longest ms", "Stalls over 20 ms"], rows),
      `${figure(sockets)} sessions had sockets, and ${figure(sessions - sockets)} used HTTP. The heap held ${figure(heapBytes / 1e6)} MB.`,
    ].join("\n\n");
  } finally {
    load.stop();
    await server.stop();
  }
}
