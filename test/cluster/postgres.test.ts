import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { sql } from "kysely";
import pg from "pg";
import { pino } from "pino";
import { openStore } from "../../server/platform/database/open.ts";
import { http } from "../harness/http.ts";
import { resign } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { until } from "../harness/wait.ts";
import { startPgBouncer, startPostgres } from "./daemons.ts";
import type { Daemon } from "./daemons.ts";
import { DRAW } from "./drawers.ts";
import { cleanUps, expectAGameOn, newStorage, playOn, refusalOf, startNode, through } from "./lone-nodes.ts";

let postgres: Daemon;
beforeAll(async () => void (postgres = await startPostgres({ tls: true })));
afterAll(() => postgres.remove());

async function own(starting: Promise<Daemon>) {
  const daemon = await starting;
  cleanUps.push(() => daemon.remove());
  return daemon;
}

async function ask(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

test("through PgBouncer in session mode games are played, the limits hold, and a killed node is replaced", async () => {
  const storage = await newStorage(postgres.url);
  const databaseUrl = through(await own(startPgBouncer(postgres, "session")), storage.databaseUrl);
  const first = await startNode({ ...storage, databaseUrl });
  const { client, session } = await playOn(first.url);
  await session.act(DRAW);
  await first.kill();
  const second = await startNode({ ...storage, databaseUrl });
  expect((await (await playOn(second.url, client.token)).client.resume(session.id)).seq).toBe(1);

  const store = await openStore({ ...storage, databaseUrl }, pino({ level: "silent" }));
  cleanUps.push(() => store.close());
  const limits = sql`select current_setting('lock_timeout') as lock,
    current_setting('idle_in_transaction_session_timeout') as idle`;
  expect((await limits.execute(store.db)).rows).toEqual([{ lock: "2500ms", idle: "3s" }]);
});

test("a pooler in transaction mode is refused, since a node's lock would not hold", async () => {
  const storage = await newStorage(postgres.url);
  const DATABASE_URL = through(await own(startPgBouncer(postgres, "transaction")), storage.databaseUrl);
  expect(await refusalOf(storage, { DATABASE_URL })).toContain("put the pooler in session mode");
});

test("a node is not ready while its database is read-only, and after a failover no write reaches the old primary", async () => {
  const primary = await own(startPostgres());
  const standby = await own(startPostgres({ standbyOf: primary }));
  const address = await startProxy(primary.url);
  cleanUps.push(address.close);
  const storage = { ...(await newStorage("")), databaseUrl: through(address, primary.url) };
  const { url } = await startNode(storage);
  const readiness = async () => (await http(url, "GET", "/readyz")).status;
  // Enough at once to use every connection of the pool.
  const writes = async () => {
    const replies = await Promise.all(Array.from({ length: 60 }, () => http(url, "POST", "/v1/auth/guest")));
    return new Set(replies.map(({ status }) => status));
  };
  const { session } = await playOn(url);
  await session.act(DRAW);
  expect(await writes()).toEqual(new Set([200]));

  // As a managed primary is demoted: its connections stay open.
  await ask(primary.url, "alter system set default_transaction_read_only = on");
  await ask(primary.url, "select pg_reload_conf()");
  await until(async () => (await readiness()) === 503);
  expect(await writes()).toEqual(new Set([503]));
  const reads = await Promise.all(
    Array.from({ length: 60 }, () => http(url, "GET", "/v1/leaderboards/klondike")),
  );
  expect(new Set(reads.map(({ status }) => status))).toEqual(new Set([200]));
  const acted = session.act(DRAW);

  const [{ end }] = await ask(primary.url, "select pg_current_wal_flush_lsn() as end");
  await until(async () => (await ask(standby.url, `select 1 where pg_last_wal_replay_lsn() >= '${end}'`))[0]);
  await ask(standby.url, "select pg_promote()");
  address.targetUrl = standby.url;
  await until(async () => (await readiness()) === 200);
  expect(await writes()).toEqual(new Set([200]));
  expect((await acted).ok).toBe(true);
  expect(await resign(session)).toMatchObject({ moves: 2 });
});

test("a self-signed certificate is refused with the remedy, which works", async () => {
  const storage = await newStorage(postgres.url);
  const url = `${storage.databaseUrl}?sslmode=require`;
  expect(await refusalOf(storage, { DATABASE_URL: url })).toMatch(/self-signed.*sslrootcert=FILE/);
  const trusting = (file) => ({ DATABASE_URL: `${url}&sslrootcert=${join(postgres.folder, file)}` });
  expect(await refusalOf(storage, trusting("missing.crt"))).toMatch(/missing.crt.*check the files/);
  await expectAGameOn(await startNode(storage, trusting("server.crt")));
});

test("Postgres can be reached through its socket", async () => {
  const storage = await newStorage(postgres.url);
  const { pathname, port } = new URL(storage.databaseUrl);
  const socketUrl = (database) =>
    `postgres://postgres:hunter2@${database}?host=${postgres.folder}&port=${port}`;
  await expectAGameOn(await startNode(storage, { DATABASE_URL: socketUrl(pathname) }));
  expect(await refusalOf(storage, { DATABASE_URL: socketUrl("/absent") })).toBe(
    `DATABASE_URL: cannot use the Postgres at ${postgres.folder} (database "absent" does not exist); create that database, or correct its name.`,
  );
});

test.each([
  ["is read-only", "alter database $name set default_transaction_read_only = on", "use the primary"],
  ["is another program's", "create table players (id int)", "a database of its own"],
])("a database that %s is refused with the remedy", async (_, statement, remedy) => {
  const storage = await newStorage(postgres.url);
  await ask(storage.databaseUrl, statement.replace("$name", new URL(storage.databaseUrl).pathname.slice(1)));
  expect(await refusalOf(storage)).toContain(remedy);
});

test("a wrong password, or a user without rights, is refused with the remedy and without the password", async () => {
  const storage = await newStorage(postgres.url);
  const rules = join(postgres.folder, "pg_hba.conf");
  writeFileSync(rules, `host all visitor 127.0.0.1/32 scram-sha-256\n${readFileSync(rules, "utf8")}`);
  await ask(postgres.url, "create user visitor password 'hunter2'; select pg_reload_conf()");
  const as = (password) => ({
    DATABASE_URL: storage.databaseUrl.replace("postgres@", `visitor:${password}@`),
  });
  const refusals = [await refusalOf(storage, as("hunter3")), await refusalOf(storage, as("hunter2"))];
  expect(refusals).toEqual([
    expect.stringContaining("check the user and the password"),
    expect.stringContaining("make this user the owner"),
  ]);
  expect(refusals.join()).not.toContain("hunter");
});
