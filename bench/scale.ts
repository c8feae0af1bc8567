import { emptyStorage } from "../test/harness/storage.ts";
import { markdownTable } from "./report.ts";
import { CONTENDERS } from "./server/contender.ts";
import { cellsOf, COLUMNS } from "./server/side-by-side.ts";
import { measure } from "./server/workload.ts";

/** The same workload on Fairdeal alone: few sessions and many, and with Postgres and Redis, one node and two. */
export async function benchScale({ quick }: { quick: boolean }): Promise<string> {
  const times = quick
    ? { warmUpSeconds: 3, seconds: 3, idleSeconds: 1 }
    : { warmUpSeconds: 10, seconds: 20, idleSeconds: 3 };
  const rows: string[][] = [];
  for (const sessions of quick ? [1000] : [1000, 10_000]) {
    const measurement = await measure(CONTENDERS.fairdeal, { sessions, ...times });
    rows.push([`SQLite, ${sessions.toLocaleString("en")} sessions`, ...cellsOf(measurement)]);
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
  return markdownTable(["Set-up", ...COLUMNS], rows);
}
