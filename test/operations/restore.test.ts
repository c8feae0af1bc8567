import { execFile } from "node:child_process";
import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, expect, test } from "@jest/globals";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { backUp } from "../../server/operator/backup/backup.ts";
import { moveToPostgres } from "../../server/operator/backup/move-to-postgres.ts";
import { sqliteFile } from "../../server/platform/database/sqlite.ts";
import { operatorOf } from "../admin/operator.ts";
import { HOUR } from "../boards/still-server.ts";
import { TestClock } from "../harness/clock.ts";
import { resign, win } from "../harness/play.ts";
import { CLI } from "../harness/process.ts";
import { TestServer } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";
import { COUNTDOWN, duel, GAME, guests, playAsync } from "../matches/contests.ts";

const POSTGRES = process.env.TEST_DATABASE_URL;
const run = promisify(execFile);
const fairdeal = (...args: string[]) => run(process.execPath, [CLI, ...args], { env: {} });

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
});

async function serverOn(storage, clock = new TestClock(Date.parse("2030-05-15T12:00Z"))) {
  const server = new TestServer(storage, { clock, poolSize: 8 });
  await server.start();
  cleanUps.push(() => server.stop());
  return server;
}

/** A server with a game open in every mode, and what must be true of it once it has been put back to now. */
async function busyServer(storage) {
  const server = await serverOn(storage);
  const [ranked, daily, done, round, opener, a, b, host, guest] = await guests(server, 9);
  const endsAt = server.clock.now() + HOUR;
  const { id: tournament } = await operatorOf(server).createTournament({
    name: "Cup",
    game: GAME,
    rounds: 1,
    endsAt,
  });
  const attempt = await done.play(GAME, { mode: "daily" });
  await resign(attempt);
  const entry = await playAsync(opener);
  await resign(entry);
  const [winning, duelling] = await duel(server, a, b);
  await win(server, winning);
  const lobby = await host.matches.create(GAME);
  const joined = await guest.matches.join(lobby.info.code);
  for (const match of [lobby, joined]) await match.ready();
  await server.advance(COUNTDOWN);
  const open = [
    [b, duelling],
    [host, await lobby.session()],
    [ranked, await ranked.play(GAME, { mode: "ranked" })],
    [daily, await daily.play(GAME, { mode: "daily" })],
    [round, await round.play(GAME, { mode: "tournament", tournament })],
  ];
  const practice = await ranked.play(GAME);
  const pooledIn = async ({ db }) =>
    (await db.selectFrom("pooled_deals").select("seed").execute()).map(({ seed }) => seed);
  const pooled = await until(async () => (await pooledIn(server)).length > 0 && pooledIn(server));

  async function expectNothingPlayableOn(restored) {
    const as = ({ token }) => restored.connect({ token });
    for (const [client, { id }] of open)
      expect((await (await as(client)).sessionInfo(id)).result).toMatchObject({
        status: "void",
        reason: "restored",
      });
    expect((await (await as(ranked)).sessionInfo(practice.id)).result).toBeNull();
    expect((await pooledIn(restored)).filter((seed) => pooled.includes(seed))).toEqual([]);
    expect((await (await as(a)).matches.list()).matches).toMatchObject([{ ratings: "annulled" }]);
    expect((await (await as(opener)).matches.list()).matches).toMatchObject([{ phase: "cancelled" }]);
    await expect((await as(done)).play(GAME, { mode: "daily" })).rejects.toMatchObject({
      code: "daily.already_played",
    });
    const { info } = await (await as(daily)).play(GAME, { mode: "daily" });
    expect(info.commitment).not.toBe(attempt.info.commitment);
    const again = await (await as(round)).play(GAME, { mode: "tournament", tournament });
    expect((await operatorOf(restored).audit()).entries[0]).toMatchObject({
      action: "database.restore",
      details: { voided: 6, lastResult: 3 },
    });

    await restored.restart();
    expect((await (await as(round)).sessionInfo(again.id)).result).toBeNull();
  }
  return { server, expectNothingPlayableOn };
}

test("a restore ends every game and deal that may have been seen since, once, and says what else it undoes", async () => {
  const { server, expectNothingPlayableOn } = await busyServer(await emptyStorage(""));
  // As the first release made a backup, with no mark in it.
  const file = join(server.storage.data, "backup.sqlite");
  await sql`vacuum into ${file}`.execute(server.db);
  new Database(file).exec("delete from secrets where name = 'origin'").close();
  await server.server.close();

  const storage = await emptyStorage("");
  const { stdout } = await fairdeal("restore", file, "--data", storage.data);
  expect(stdout).toMatch(/Boosters.*catalogue.*Bans.*deleted.*revoked.*rotated.*--replacing/s);
  await expectNothingPlayableOn(await serverOn(storage, server.clock));
});

/** Gives a ranked game's result on the store that `copy` makes of a SQLite server's. */
async function resultAfter(copy: (server: TestServer) => Promise<object>) {
  const server = await serverOn(await emptyStorage(""));
  const client = await server.connect();
  const { id } = await client.play(GAME, { mode: "ranked" });
  await server.server.close();
  const other = await serverOn(await copy(server), server.clock);
  return (await (await other.connect({ token: client.token })).sessionInfo(id)).result;
}

test.each([
  [
    "a backup that is put in place by hand",
    async (from, to) => {
      backUp(from, join(from, "backup"));
      copyFileSync(join(from, "backup"), sqliteFile(to));
    },
  ],
  [
    "a copied folder that the operator marks",
    async (from, to) => {
      cpSync(from, to, { recursive: true });
      await fairdeal("mark-restored", "--data", to);
    },
  ],
])("%s counts as restored", async (_name, copy) => {
  const result = await resultAfter(async ({ storage: { data } }) => {
    const storage = await emptyStorage("");
    await copy(data, storage.data);
    return storage;
  });
  expect(result).toMatchObject({ reason: "restored" });
});

if (POSTGRES) {
  test("a dump of Postgres is recognised without being marked, and a rewritten table is not taken for one", async () => {
    const { server, expectNothingPlayableOn } = await busyServer(await emptyStorage());
    await sql`vacuum (full, freeze) secrets`.execute(server.db);
    await server.restart();
    const file = join(server.storage.data, "dump");
    await server.server.close();
    await run("pg_dump", ["--format=custom", `--file=${file}`, server.storage.databaseUrl]);

    const storage = await emptyStorage();
    await run("pg_restore", [`--dbname=${storage.databaseUrl}`, file]);
    await expectNothingPlayableOn(await serverOn(storage, server.clock));
  });

  test.each([
    ["goes on after a move to Postgres", 1, null],
    ["is void after a second move from the same folder", 2, expect.objectContaining({ reason: "restored" })],
  ])("an open game %s", async (_name, moves, expected) => {
    const result = await resultAfter(async ({ storage: { data } }) => {
      const targets = await Promise.all(Array.from({ length: moves }, () => emptyStorage()));
      for (const { databaseUrl } of targets) await moveToPostgres(data, databaseUrl);
      for (const earlier of targets.slice(0, -1)) await earlier.remove();
      return targets.at(-1);
    });
    expect(result).toEqual(expected);
  });
}
