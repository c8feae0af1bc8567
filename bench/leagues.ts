// Closes a period of the default league on a server in this process, while a bystander plays and undoes a move.
// It uses Postgres when TEST_DATABASE_URL names a server.
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../client-sdk/src/index.ts";
import type { Services } from "../server/app/services.ts";
import { keyOf, Periods, readPeriod, updatePeriod } from "../server/competition/leagues/periods.ts";
import type { Period } from "../server/competition/leagues/periods.ts";
import { createServer } from "../server/index.ts";
import { randomId } from "../server/platform/ids.ts";
import { inBatches } from "../server/platform/pacing/pace.ts";
import { DAY_MS } from "../server/platform/time/durations.ts";
import { emptyStorage } from "../test/harness/storage.ts";
import { latenciesDuring } from "./bystander.ts";
import { figure, markdownTable, percentile } from "./report.ts";

const SEEDED_AT_ONCE = 2000;

/** Full cohorts of simulated players, each with ten results. Nobody scores, so that nobody's tier needs correcting. */
async function seed({ core, ledger }: Services, at: number, ids: readonly string[]): Promise<Period> {
  const league = core.games.offer.leagues.get("weekly")!;
  const period = (await ledger.transactionFor([], (tx) => new Periods(core).open(tx, league, at, at)))!;
  const key = keyOf(period);
  const results = JSON.stringify(
    Array.from({ length: 10 }, () => ({ sessionId: randomId(), points: 0, at })),
  );
  for (const batch of inBatches(ids.entries(), SEEDED_AT_ONCE)) {
    const members = batch.map(([index, player_id]) => {
      const cohort = 1 + Math.floor(index / league.cohortSize);
      return { ...key, player_id, tier: 0, cohort, joined_at: at, results, points: 0, points_at: at + index };
    });
    const cohorts = [...new Set(members.map(({ cohort }) => cohort))];
    await core.store.transaction(async ({ db }) => {
      await db.insertInto("league_members").values(members).execute();
      await db
        .insertInto("league_cohorts")
        .values(cohorts.map((number) => ({ ...key, number, tier: 0, vacancies: 0 })))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
    await sleep(0);
  }
  return period;
}

export async function benchLeagues({
  quick,
  players = quick ? 20_000 : 1_000_000,
}: {
  quick: boolean;
  players?: number;
}): Promise<string> {
  const { remove, data, databaseUrl, redisUrl } = await emptyStorage();
  const server = await createServer({ data, databaseUrl, redisUrl, port: 0, poolSize: 1, logLevel: "error" });
  const client = await connect(await server.listen());
  const { db } = server.services.core.store;
  const ids = Array.from({ length: players }, randomId);
  const ended = await seed(server.services, Date.now() - 7 * DAY_MS, ids);
  // A third have played on during the review window.
  await seed(
    server.services,
    Date.now(),
    ids.filter((_, index) => index % 3 === 0),
  );

  const session = await client.play("ball-sort");
  const idle = await latenciesDuring(session, sleep(3000));
  const before = process.cpuUsage();
  await updatePeriod(db, ended, { review_ends_at: Date.now() });
  async function close(): Promise<number> {
    for (; ; await sleep(100)) {
      const { frozen_at, closed_at } = await readPeriod(db, ended);
      if (closed_at !== null) return (closed_at - frozen_at!) / 1000;
    }
  }
  const closing = close();
  const busy = await latenciesDuring(session, closing);
  const { user, system } = process.cpuUsage(before);
  const seconds = await closing;
  await client.close();
  await server.close();
  await remove();

  const waits = (latencies: number[]): string =>
    [0.5, 0.99, 1].map((share) => percentile(latencies, share).toFixed(0)).join(" / ");
  const figures = [players, seconds, (user + system) / 1e6, players / seconds].map(figure);
  return markdownTable(
    [
      "Database",
      "Players",
      "Seconds",
      "CPU seconds",
      "Players a second",
      "Action p50 / p99 / worst, ms",
      "The same before",
    ],
    [[databaseUrl ? "Postgres" : "SQLite", ...figures, waits(busy), waits(idle)]],
  );
}
