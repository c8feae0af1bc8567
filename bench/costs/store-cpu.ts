import { existsSync, readFileSync } from "node:fs";
import type { Redis } from "ioredis";
import { sql } from "kysely";
import type { Db } from "../../server/platform/database/store.ts";

/** Linux reports CPU time in hundredths of a second on every machine. */
const MICROS_PER_TICK = 10_000;

/** The fields of a process's `stat` that follow its name, or none if it is no Postgres process of this machine. */
function statOf(pid: number | string): number[] {
  try {
    const [, fields] = readFileSync(`/proc/${pid}/stat`, "utf8").split("(postgres) ");
    return fields?.split(" ").map(Number) ?? [];
  } catch (error) {
    if (existsSync(`/proc/${pid}`)) throw error;
    return [];
  }
}

/** Microseconds used by the whole Postgres server, ended connections included. NaN unless it is on this machine. */
export async function postgresCpu(db: Db): Promise<number> {
  const { rows } = await sql<{ own: number; pids: number[] }>`
    select pg_backend_pid() as own, array_agg(pid) as pids from pg_stat_activity`.execute(db);
  const { own, pids } = rows[0]!;
  const [, postmaster] = statOf(own);
  if (postmaster === undefined) return NaN;
  // User and system time, then the same for the children that have exited.
  const ticks = [postmaster, ...pids].flatMap((pid) => statOf(pid).slice(11, 15));
  return ticks.reduce((sum, each) => sum + each) * MICROS_PER_TICK;
}

/** Microseconds used by the whole Redis server. */
export async function redisCpu(redis: Redis): Promise<number> {
  const times = (await redis.info("cpu")).matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm);
  return [...times].reduce((sum, [, seconds]) => sum + Number(seconds) * 1e6, 0);
}
