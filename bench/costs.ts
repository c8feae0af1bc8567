import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "fairdeal-client";
import type { Client, Session } from "fairdeal-client";
import { Redis } from "ioredis";
import { sql } from "kysely";
import { LOCKS } from "../server/platform/database/dialect.ts";
import type { Db } from "../server/platform/database/store.ts";
import { postgresCpu, redisCpu } from "./costs/store-cpu.ts";
import { Deployment } from "./features/deployment.ts";
import { ensure } from "./features/stopwatch.ts";
import { inParallel } from "./in-parallel.ts";
import { act } from "./real-play/players.ts";
import { examined, fillPools, restocked } from "./real-play/round.ts";
import { figure, markdownTable, mean } from "./report.ts";

const PARTS = ["Node", "Postgres", "Redis"] as const;
const STAGES = ["start", "actions", "settlement", "detection"] as const;
type Stage = (typeof STAGES)[number];

const ACTIONS = 10;
const STARTS_AT_ONCE = 8;
/** A quiet node and a crowded one. */
const ROUNDS = [
  { mode: "ranked", atOnce: 8 },
  { mode: "async-duel", atOnce: 200 },
  { mode: "ranked", atOnce: 200 },
] as const;
type Round = (typeof ROUNDS)[number];
/** Seldom enough to add little to what is measured. */
const LOOK_EVERY_MS = 5;
/** The estimate's players make one action a second, in games as long as those of `real-play`. */
const PLAYERS = 1_000_000;
const ACTIONS_PER_GAME = 61;

interface Costs {
  /** Microseconds per game, in the order of `PARTS`. */
  readonly cpu: Record<Stage, number[]>;
  readonly settledPerSecond: number;
  /** The share of that time for which the lock that all its results need was held. */
  readonly lockHeld: number;
}

/** Games of Klondike, which go through each stage together. */
async function play(
  deployment: Deployment,
  redis: Redis,
  games: number,
  { mode, atOnce }: Round,
): Promise<Costs> {
  const { server, store } = deployment;
  const cpu = {} as Costs["cpu"];
  const read = async (): Promise<number[]> => [
    (await server.read()).cpu,
    await postgresCpu(store.db),
    await redisCpu(redis),
  ];
  async function during<Value>(stage: Stage, work: () => Promise<Value>): Promise<Value> {
    const before = await read();
    const value = await work();
    cpu[stage] = (await read()).map((micros, part) => (micros - before[part]!) / games);
    return value;
  }

  const clients = await inParallel(games, STARTS_AT_ONCE, () => connect(server.url));
  await makeRegulars(store.db, clients);
  const sessions = await during("start", async () => {
    const started = await inParallel(games, STARTS_AT_ONCE, (n) => clients[n]!.play("klondike", { mode }));
    await restocked(deployment);
    return started as Session[];
  });
  await during("actions", () =>
    inParallel(games, games, async (n) => {
      const firstAt = performance.now() + (n * 1000) / games;
      for (let action = 0; action < ACTIONS; action++) {
        await sleep(Math.max(0, firstAt + action * 1000 - performance.now()));
        await act(sessions[n]!, { type: "draw" });
      }
    }),
  );
  const settling = during("settlement", async () => {
    const startedAt = performance.now();
    await inParallel(games, atOnce, async (n) => {
      await act(sessions[n]!, { type: "resign" });
      ensure((await sessions[n]!.finished).status === "accepted", "results that reach the boards");
    });
    return (games * 1000) / (performance.now() - startedAt);
  });
  const [settledPerSecond, lockHeld] = await Promise.all([settling, shareHeld(store.db, settling)]);
  await during("detection", () => examined(deployment));
  await Promise.all(clients.map((client) => client.close()));
  return { cpu, settledPerSecond, lockHeld };
}

/** With ratings that are sure enough for the rating board, so that each duel changes it. */
async function makeRegulars(db: Db, clients: readonly Client[]): Promise<void> {
  const skill = { rating: 1500, deviation: 60, volatility: 0.06, wins: 0, draws: 0, losses: 0 };
  const common = { ...skill, game: "klondike", preset: "draw-1", rated_at: Date.now() };
  await db
    .insertInto("ratings")
    .values(clients.map(({ player }) => ({ ...common, player_id: player.id })))
    .execute();
}

/** Looks at the lock of the preset's boards again and again until `work` is done. All nodes together can hold it for no more than the whole time. */
async function shareHeld(db: Db, work: Promise<unknown>): Promise<number> {
  const done = work.then(() => true);
  const looks: number[] = [];
  while (!(await Promise.race([done, sleep(LOOK_EVERY_MS, false)]))) {
    const { rows } = await sql`select from pg_locks join pg_database on pg_database.oid = database
      where datname = current_database() and locktype = 'advisory' and classid = ${LOCKS.board} and granted`.execute(
      db,
    );
    looks.push(rows.length);
  }
  return mean(looks);
}

function shown(value: number): string {
  return Number.isNaN(value) ? "–" : figure(value);
}

function estimateFrom({ cpu }: Costs): string {
  const rows = PARTS.map((name, part) => {
    const perAction = cpu.actions[part]! / ACTIONS;
    const perGame = cpu.start[part]! + cpu.settlement[part]! + cpu.detection[part]!;
    const cores = ((perAction + perGame / ACTIONS_PER_GAME) * PLAYERS) / 1e6;
    return [name, ...[perAction, perGame / 1000, cores].map(shown)];
  });
  return markdownTable(
    ["CPU of", "µs per action", "ms per game, besides its actions", "Cores for a million players"],
    rows,
  );
}

/** What an action and a game cost in each process, and how fast one node settles. Nothing else should use the stores. */
export async function benchCosts({ quick }: { quick: boolean }): Promise<string> {
  const { TEST_DATABASE_URL: postgres, TEST_REDIS_URL: redisUrl } = process.env;
  if (!postgres || !redisUrl) return "Skipped: this part needs TEST_DATABASE_URL and TEST_REDIS_URL.";
  const games = quick ? 600 : 2000;
  const redis = new Redis(redisUrl);
  const rounds = await Deployment.with(postgres, async (deployment) => {
    await deployment.start({ REDIS_URL: redisUrl });
    await fillPools(deployment);
    const played: Costs[] = [];
    for (const round of ROUNDS) played.push(await play(deployment, redis, games, round));
    return played;
  }).finally(() => redis.disconnect());
  const settling = rounds.map(({ cpu, settledPerSecond, lockHeld }, round) => [
    ROUNDS[round]!.mode,
    ROUNDS[round]!.atOnce,
    figure(settledPerSecond),
    ((lockHeld * 1000) / settledPerSecond).toFixed(3),
    ...cpu.settlement.slice(0, 2).map((micros) => shown(micros / 1000)),
  ]);
  return [
    estimateFrom(rounds.at(-1)!),
    markdownTable(
      [
        "Mode",
        "Finishing at once",
        "Settled per second",
        "ms under the lock each",
        "ms CPU each, Node",
        "Postgres",
      ],
      settling,
    ),
    `One node starts ${figure(games)} ranked games, takes ${ACTIONS} actions of each at one a second, and settles them. ` +
      `The first table is of the last round, and takes ${ACTIONS_PER_GAME} actions to a game. ` +
      "Postgres's CPU is shown only when it runs on this machine, under Linux.",
  ].join("\n\n");
}
