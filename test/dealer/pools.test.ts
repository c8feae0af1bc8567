import { readdirSync } from "node:fs";
import { getPriority } from "node:os";
import { afterEach, expect, test } from "@jest/globals";
import { pino } from "pino";
import { openStore } from "../../server/platform/database/open.ts";
import { Catalogue } from "../../server/play/catalogue/catalogue.ts";
import { Pools } from "../../server/play/dealer/pools.ts";
import { Workers } from "../../server/play/dealer/workers.ts";
import { DIFFICULTIES } from "../../shared/contract/solver.ts";
import { layOut } from "../../shared/session/deal.ts";
import { TestClock } from "../harness/clock.ts";
import { emptyStorage } from "../harness/storage.ts";
import type { Storage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";
import { BAFFLING, WALK, walk } from "./walk.ts";

const cleanUps: (() => Promise<unknown>)[] = [];
afterEach(async () => {
  while (cleanUps.length > 0) await cleanUps.pop()!();
});

/** One node's dealer, for the walk alone. Nodes that are given the same storage share a database. */
async function node(
  poolSize: number,
  { storage, game = walk }: { storage?: Storage; game?: typeof walk } = {},
) {
  if (storage === undefined) cleanUps.push((storage = await emptyStorage()).remove);
  const logged = [];
  const log = pino({}, { write: (line) => void logged.push(JSON.parse(line)) });
  const store = await openStore(storage, log);
  const games = new Catalogue([{ ...WALK, game }]);
  const core = { settings: { poolSize, workers: 1 }, games, log, store, clock: new TestClock() };
  const workers = new Workers(core);
  const pools = new Pools(core, workers);
  cleanUps.push(() => Promise.all([pools.stop(), workers.close()]).then(() => store.db.destroy()));
  // Starts the thread, which on a loaded machine could use up a player's wait.
  await workers.run("awaited", game, "chooseLevel", { config: {} });
  pools.fill();
  const stored = async (pool: string) =>
    store.db.selectFrom("pooled_deals").select("seed").where("pool", "like", `walk/${pool}%`).execute();
  const take = (count: number, band, preset = "honest") =>
    Promise.all(Array.from({ length: count }, () => pools.take(games.variant("walk", preset), band)));
  return { pools, workers, storage, logged, stored, take, clock: core.clock };
}

const seedsOf = (deals) => deals.map(({ source }) => source.seed);
const goalOf = ({ source }) => layOut(walk, source).goal;

test("a ranked deal is handed out once, across nodes, and never as practice", async () => {
  const first = await node(64);
  const second = await node(64, { storage: first.storage });
  await first.take(1, "ranked");
  await until(async () => (await first.stored("honest/ranked")).length >= 64);
  const stocked = (await first.stored("honest/ranked")).map(({ seed }) => seed);

  const [here, there, ...practice] = await Promise.all([
    first.take(150, "ranked"),
    second.take(150, "ranked"),
    ...DIFFICULTIES.map((band) => first.take(60, band)),
  ]);
  const ranked = new Set(seedsOf([...here, ...there]));
  expect(ranked.size).toBe(300);
  expect(stocked.filter((seed) => !ranked.has(seed))).toEqual([]);
  expect(seedsOf(practice.flat()).filter((seed) => ranked.has(seed))).toEqual([]);
});

test("each deal is of the band that was asked for, and its seed decides it", async () => {
  const { take } = await node(1);
  for (const deal of await take(30, "ranked")) {
    expect(goalOf(deal)).toBeGreaterThan(8);
    expect(deal).toMatchObject({ proven: true, par: goalOf(deal) });
  }
  for (const [index, band] of DIFFICULTIES.entries()) {
    for (const deal of await take(10, band))
      expect([goalOf(deal) % 3, deal.difficulty]).toEqual([index, band]);
  }
});

test("a deal whose line the reducer does not confirm is never dealt", async () => {
  const { take, logged } = await node(1);
  const goals = (await take(60, "ranked", "lying")).map(goalOf);
  expect(goals.filter((goal) => goal % 2 === 1)).toEqual([]);
  expect(logged).toContainEqual(
    expect.objectContaining({ preset: "lying", msg: expect.stringMatching(/not win/) }),
  );
});

test("a drained pool says to try again, and the search for a band that never comes is given up", async () => {
  const { take, logged } = await node(1);
  await expect(take(1, "ranked", "barren")).rejects.toMatchObject({ code: "dealer.busy", status: 503 });
  await until(() => logged.some(({ msg }) => /no deal of this band/.test(msg)));
  expect(await take(1, "ranked")).toHaveLength(1);
});

test("a node draws several deals from the database at once, and the pool is then topped up", async () => {
  const { take, stored, pools } = await node(64);
  await until(async () => (await stored("honest/ranked")).length === 8);
  const drawn = (await stored("honest/ranked")).map(({ seed }) => seed);
  const [first] = seedsOf(await take(1, "ranked"));
  await until(async () => (await stored("honest/ranked")).length === 64);
  expect(await pools.sizes()).toContainEqual({ game: "walk", preset: "honest", band: "ranked", size: 71 });

  const before = await stored("honest/ranked");
  expect([first, ...seedsOf(await take(7, "ranked"))].sort()).toEqual(drawn.sort());
  expect(await stored("honest/ranked")).toEqual(before);
});

test("a pool of one is filled only once it has been asked for", async () => {
  const { take, stored } = await node(1);
  await take(1, "easy");
  await until(async () => (await stored("honest/easy")).length === 1);
  expect(await stored("")).toHaveLength(1);
});

test("stored deals are not dealt under other rules", async () => {
  const old = await node(1);
  await old.take(1, "ranked");
  const { seed } = await until(async () => (await old.stored("honest/ranked"))[0]);
  const upgraded = await node(1, { storage: old.storage, game: { ...walk, rulesVersion: 2 } });
  expect(seedsOf(await upgraded.take(3, "ranked"))).not.toContain(seed);
  expect(seedsOf(await old.take(1, "ranked"))).toEqual([seed]);
});

test("a rush of practice starts shares a few deals, and a calm one gets a fresh deal", async () => {
  const { take, clock } = await node(1);
  const rush = new Set(seedsOf(await take(5000, "medium")));
  expect(rush.size).toBeGreaterThanOrEqual(24);
  expect(rush.size).toBeLessThan(50);
  clock.advance(1000);
  expect(rush).not.toContain(seedsOf(await take(1, "medium"))[0]);
});

test("a deal that a player waits for goes before the hints in the queue, which is bounded", async () => {
  const { take, workers } = await node(1);
  const position = layOut(walk, { level: { goal: BAFFLING } });
  const finished: string[] = [];
  const hint = () =>
    workers.run("hint", walk, "search", { position, budgetMs: 100 }).then(() => finished.push("hint"));
  const hints = Array.from({ length: 11 }, hint);
  await expect(hint()).rejects.toMatchObject({ code: "dealer.busy" });
  await take(1, "easy").then(() => finished.push("deal"));
  await Promise.all(hints);
  expect(finished).toHaveLength(12);
  expect(finished.indexOf("deal")).toBeLessThan(8);
});

test("the thread that refills has the lowest priority on Linux, and the rest of the process keeps its own", async () => {
  const before = getPriority();
  const { workers } = await node(1);
  await workers.run("background", walk, "chooseLevel", { config: {} });
  expect(getPriority()).toBe(before);
  if (process.platform !== "linux") return;
  const priorities = readdirSync("/proc/self/task").map((thread) => getPriority(Number(thread)));
  expect(priorities.filter((priority) => priority !== before)).toEqual([19]);
});
