// Counts a year of made-up results while a bystander plays, and then times each table of the analytics.
// RESULTS sets how many there are. With DATABASE_URL, which must name an empty database, it runs on Postgres.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { connect } from "../client-sdk/src/index.ts";
import { Operator } from "../client-sdk/src/operator.ts";
import { createServer } from "../server/index.ts";
import { countSessions } from "../server/operator/analytics/counting.ts";
import { Days } from "../server/operator/analytics/days.ts";
import { DAY_MS } from "../server/platform/time/durations.ts";
import type { GameCore } from "../server/play/core.ts";
import { latenciesDuring } from "./bystander.ts";
import { cpuMs, figure, markdownTable, median, percentile } from "./report.ts";

const KEY = "the-operator-key-of-the-benchmark";
const GAME = "ball-sort";
const PACK = "world";
const GAMES_OF_A_PLAYER = 100;
const ROWS_AT_ONCE = 20_000;
const MODES = ["ranked", "daily", "duel", "tournament"];

/** Half are on levels, and half spread over every preset in four modes. The database makes the rows itself. */
async function loadResults({ store: { db }, games, clock }: GameCore, count: number): Promise<void> {
  const { levels } = games.pack(GAME, PACK);
  const presets = games.offer.editions.flatMap(({ game, preset }) =>
    MODES.map((mode) => ({ game: game.name, preset, mode, pack: null, level: null })),
  );
  const onLevel = (level: string) => ({ game: GAME, preset: PACK, mode: "campaign", pack: PACK, level });
  const kinds = levels.flatMap(({ id }, index) => [onLevel(id), presets[index % presets.length]!]);
  await sql`create table kinds (k integer primary key, game text, preset text, mode text, pack text, level text)`.execute(
    db,
  );
  const values = kinds.map((kind, k) => sql`(${sql.join([k, ...Object.values(kind)])})`);
  await sql`insert into kinds values ${sql.join(values)}`.execute(db);

  const series = (from: number, to: number): string =>
    `with recursive series(n) as (select cast(${from} as bigint) union all select n + 1 from series where n + 1 < ${to})`;
  const players = Math.ceil(count / GAMES_OF_A_PLAYER);
  await sql
    .raw(
      `${series(0, players)} insert into players (id, name, created_at) select 'p' || n, 'Player', 0 from series`,
    )
    .execute(db);
  const startedAt = `${clock.now() - 365 * DAY_MS} + n * ${Math.floor((365 * DAY_MS) / count)}`;
  for (let from = 0; from < count; from += ROWS_AT_ONCE) {
    await sql
      .raw(
        `${series(from, Math.min(count, from + ROWS_AT_ONCE))}
        insert into sessions (id, player_id, game, rules_version, preset, mode, pack, level_id, deal, started_at,
          refunded_ms, opens_at, node, owner, hosted, finished_at, outcome, reason, score, status, elapsed_ms, boosters_used)
        select 's' || (1000000000 + n), 'p' || (n / ${GAMES_OF_A_PLAYER}), game, 1, preset, mode, pack, level, '{}', ${startedAt},
          0, 0, 'gone', 0, 0, ${startedAt}, case when n % 7 < 4 then 'won' else 'lost' end,
          case when n % 7 = 6 then 'resigned' else 'other' end, 0, 'accepted', 10000 + n * 7919 % 290000,
          case when n % 11 = 0 then '{"extraTube":1}' end
        from series join kinds on k = (n / 3) % ${kinds.length}`,
      )
      .execute(db);
    // So that the node's heartbeat goes on.
    await sleep(0);
  }
}

export async function benchAnalytics({ quick }: { quick: boolean }): Promise<string> {
  const count = Number(process.env.RESULTS ?? (quick ? 20_000 : 1_000_000));
  const data = mkdtempSync(join(tmpdir(), "fairdeal-bench-"));
  const databaseUrl = process.env.DATABASE_URL;
  const server = await createServer({
    data,
    databaseUrl,
    port: 0,
    operatorKey: KEY,
    poolSize: 1,
    logLevel: "error",
  });
  const url = await server.listen();
  const { core } = server.services;
  const { analytics, catalogue } = new Operator(url, KEY);
  const levels = Array.from({ length: quick ? 100 : 1000 }, (_, index) => ({
    capacity: 2,
    tubes: [["red", `c${index}`], [`c${index}`, "red"], []],
  }));
  await catalogue.publish({ games: { [GAME]: { packs: { [PACK]: { levels } } } } });
  // So that the counting can be timed as a whole.
  await core.jobs.stop();
  await loadResults(core, count);

  const client = await connect(url);
  const session = await client.play(GAME);
  const calm = await latenciesDuring(session, sleep(3000));
  const [cpuBefore, began] = [cpuMs(), performance.now()];
  const busy = await latenciesDuring(
    session,
    countSessions(core.store, new Days("UTC", Date.now()), Infinity),
  );
  const [cpu, seconds] = [cpuMs() - cpuBefore, (performance.now() - began) / 1000];
  const counted = (await analytics.days({ days: 367 })).days.reduce((sum, { starts }) => sum + starts, 0);
  if (counted !== count + 1) throw new Error(`${counted} games were counted, of ${count + 1}.`);

  const reads: Record<string, () => Promise<unknown>> = {
    "Days, a year": () => analytics.days({ days: 365 }),
    "Presets, 30 days": () => analytics.presets(),
    "Presets, a year": () => analytics.presets({ days: 365 }),
    [`A pack of ${levels.length} levels`]: () => analytics.pack(GAME, PACK),
    "The same as CSV": async () =>
      (await analytics.export({ table: "levels", game: GAME, pack: PACK })).text(),
  };
  const rows = [];
  for (const [name, read] of Object.entries(reads)) {
    const times: number[] = [];
    for (let round = 0; round < 5; round++) {
      const started = performance.now();
      await read();
      times.push(performance.now() - started);
    }
    rows.push([name, figure(median(times)), figure(Math.max(...times))]);
  }
  await client.close();
  await server.close();
  rmSync(data, { recursive: true });
  const waits = (all: number[]): string => `${figure(median(all))} ms (p99 ${figure(percentile(all, 0.99))})`;
  return [
    `Counted ${figure(count)} results in ${figure(seconds)} s, with ${figure((1000 * cpu) / count)} µs of the server's CPU each.`,
    `A bystander's actions took ${waits(busy)} meanwhile, and ${waits(calm)} before.\n`,
    markdownTable(["Read through the SDK", "Median, ms", "Worst of 5"], rows),
  ].join("\n");
}
