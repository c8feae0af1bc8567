import { emptyStorage } from "../test/harness/storage.ts";
import { markdownTable } from "./report.ts";
import { CONTENDERS } from "./server/contender.ts";
import { cellsOf, COLUMNS, DRAWS } from "./server/side-by-side.ts";
import { measure } from "./server/workload.ts";

/** Ten thousand SDKs need a whole core, and then the latencies are mostly their own. */
const BARE = { ...CONTENDERS.fairdeal, client: new URL("server/bare-client.ts", import.meta.url).pathname };

/** Long enough for every client to ping, and for three rounds of the server's own pings. */
const LONG_IDLE = {
  sessions: 2000,
  plays: DRAWS,
  brief: true,
  warmUpSeconds: 1,
  seconds: 1,
  idleSeconds: 75,
};

/** The same workload on Fairdeal alone: few sessions and many, and with Postgres and Redis, one node and two. */
export async function benchScale({ quick }: { quick: boolean }): Promise<string> {
  const times = quick
    ? { plays: DRAWS, warmUpSeconds: 3, seconds: 3, idleSeconds: 1, brief: true }
    : { plays: DRAWS, warmUpSeconds: 10, seconds: 20, idleSeconds: 3 };
  const rows: string[][] = [];
  for (const [sessions, contender, client] of [
    [1000, CONTENDERS.fairdeal, "the SDK"],
    [10_000, CONTENDERS.fairdeal, "the SDK"],
    [10_000, BARE, "bare `ws`"],
  ] as const) {
    if (quick && sessions > 1000) continue;
    const measurement = await measure(contender, { sessions, ...times });
    rows.push([
      `SQLite, ${sessions.toLocaleString("en")} sessions, through ${client}`,
      ...cellsOf(measurement),
    ]);
  }
  for (const nodes of process.env["TEST_REDIS_URL"] ? [1, 2] : []) {
    const { databaseUrl, redisUrl, remove } = await emptyStorage();
    const env = { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl };
    const measurement = await measure(CONTENDERS.fairdeal, {
      sessions: 2000 * nodes,
      nodes,
      env,
      ...times,
    }).finally(remove);
    rows.push([`Postgres and Redis, ${nodes} × 2,000 sessions`, ...cellsOf(measurement)]);
  }
  const table = markdownTable(["Set-up", ...COLUMNS], rows);
  if (quick) return table;
  const { idlePercent } = await measure(CONTENDERS.fairdeal, LONG_IDLE);
  return `${table}\n\nOver 75 s, with their pings, 2,000 idle sessions take ${idlePercent.toFixed(1)}% of a core.`;
}
