import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { pino } from "pino";
import { compileHot, rowsOf } from "../../server/platform/database/hot-query.ts";
import { isOneOf } from "../../server/platform/database/lists.ts";
import { openStore } from "../../server/platform/database/open.ts";
import { isOutage } from "../../server/platform/database/outage.ts";
import { openReader } from "../../server/platform/database/reader.ts";
import { emptyStorage } from "../harness/storage.ts";

const log = pino({ level: "silent" });
let storage;
let store;
beforeAll(async () => {
  storage = await emptyStorage();
  store = await openStore(storage, log);
});
afterAll(() => store.close().finally(storage.remove));

const addJob = (db, row) => db.insertInto("jobs").values(row);
const dueJob = (db, { name, now }) =>
  db
    .selectFrom("jobs")
    .select("name")
    .where("due_at", "<=", now)
    .where("due_at", ">", 0)
    .where("name", "=", name);

test("each call brings its own values, beside the query's constants", async () => {
  await store.run(addJob, { name: "early", due_at: 5 });
  await store.run(addJob, { due_at: 50, name: "late'--" });
  await store.run(addJob, { name: "never", due_at: 0 });
  const found = async (name, now) => (await store.first(dueJob, { name, now }))?.name;
  expect([
    await found("early", 10),
    await found("late'--", 10),
    await found("late'--", 60),
    await found("never", 60),
  ]).toEqual(["early", undefined, "late'--", undefined]);
});

test("lists of any length bring their own values, and their numbers stay numbers", async () => {
  const addJobs = (db, { jobs }) => db.insertInto("jobs").values(jobs);
  const matching = (db, { keys, except }) =>
    db.selectFrom("jobs").selectAll().where(isOneOf(keys)).where("name", "not in", except).orderBy("due_at");
  for (const [round, length] of [2, 3, 2, 64, 65, 3].entries()) {
    const jobs = Array.from({ length }, (_, n) => ({ name: `job ${round} ${n}`, due_at: 1000 * round + n }));
    await rowsOf(store.db, addJobs, { jobs });
    const except = jobs.slice(0, 1 + (round % 2)).map(({ name }) => name);
    expect(await rowsOf(store.db, matching, { keys: jobs, except })).toMatchObject(jobs.slice(except.length));
  }
});

test("a query that a reader has built first is the one that the store would build", async () => {
  const named = (db, { name }) => db.selectFrom("jobs").selectAll().where("name", "=", name);
  const values = { name: "early" };
  const reader = openReader(storage);
  await rowsOf(reader, named, values).finally(() => reader.destroy());
  expect(compileHot(store.db, named, values).sql).toBe(named(store.db, values).compile().sql);
});

test("a query that computes with a value fails, instead of keeping the first call's", async () => {
  const computing = (db, { name }) => db.selectFrom("jobs").selectAll().where("name", "like", `${name}%`);
  await expect(store.run(computing, { name: "e" })).rejects.toThrow("Symbol");
});

test("a query neither sees nor joins another's open transaction", async () => {
  const written = Promise.withResolvers();
  const failing = store.transaction(async ({ db }) => {
    await store.run(addJob, { name: "undone", due_at: 1 }, db);
    written.resolve();
    await sleep(20);
    throw new Error("rolled back");
  });
  await written.promise;
  const [seen] = await Promise.all([
    store.first(dueJob, { name: "undone", now: 1 }),
    store.run(addJob, { name: "kept", due_at: 1 }),
    expect(failing).rejects.toThrow("rolled back"),
  ]);
  expect(seen).toBeUndefined();
  expect(await store.first(dueJob, { name: "kept", now: 1 })).toEqual({ name: "kept" });
});

test("a store that has closed is an outage, and no fault", async () => {
  const other = await openStore(storage, log);
  await other.first(dueJob, { name: "", now: 0 });
  await other.close();
  expect(isOutage(await other.first(dueJob, { name: "", now: 0 }).catch((error) => error))).toBe(true);
});
