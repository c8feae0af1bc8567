// The fixture holds every row of a database that the first release wrote (schema 13, rules version 1),
// with what that server answered about it. Its keys and tokens belong to no real server.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import Database from "better-sqlite3";
import { replaySteps, verifyReplay } from "fairdeal-client/replay";
import { Kysely, PostgresDialect, sql, SqliteDialect } from "kysely";
import pg from "pg";
import { restoreInto } from "../server/cli/restoring.ts";
import { backUp } from "../server/operator/backup/backup.ts";
import { MIGRATIONS } from "../server/platform/database/migrations/list.ts";
import { sqliteFile } from "../server/platform/database/sqlite.ts";
import { ballSort } from "../shared/games/ball-sort/game.ts";
import { klondike } from "../shared/games/klondike/game.ts";
import { operatorOf } from "./admin/operator.ts";
import { TestClock } from "./harness/clock.ts";
import { resign, win } from "./harness/play.ts";
import { TestServer } from "./harness/server.ts";
import { emptyStorage } from "./harness/storage.ts";
import type { Storage } from "./harness/storage.ts";
import { correct } from "./matches/contests.ts";

const released = JSON.parse(
  brotliDecompressSync(readFileSync(new URL("fixtures/schema-13.json.br", import.meta.url))).toString(),
);
const GAME = "ball-sort";
/** A studio's game that uses `standardScore`, and has not been touched since. */
const marbles = {
  ...ballSort,
  name: "marbles",
  rulesVersion: 1,
  earlierVersions: [],
  presets: { classic: { ...ballSort.presets.classic, rankedSeconds: null } },
};
const games = [marbles];

async function load({ data, databaseUrl }: Storage, schema: number) {
  const db = new Kysely({
    dialect: databaseUrl
      ? new PostgresDialect({ pool: new pg.Pool({ connectionString: databaseUrl }) })
      : new SqliteDialect({ database: new Database(sqliteFile(data)) }),
  });
  await db.transaction().execute(async (tx) => {
    await sql`create table migrations (version integer primary key)`.execute(tx);
    for (const migration of MIGRATIONS.slice(0, schema))
      await migration(tx, databaseUrl ? "postgres" : "sqlite");
    for (const [table, rows] of Object.entries(released.tables)) {
      // Schema 13 added only indexes and the counts of long histories.
      if (rows.length === 0 || (table === "tallies" && schema < 13)) continue;
      await tx
        .insertInto(table)
        .values(table === "migrations" ? rows.slice(0, schema) : rows)
        .execute();
      if (databaseUrl && typeof rows[0].id === "number")
        await sql`select setval(pg_get_serial_sequence(${table}, 'id'), max(id)) from ${sql.table(table)}`.execute(
          tx,
        );
    }
  });
  await db.destroy();
}

let server: TestServer;
async function start(schema: number) {
  const storage = await emptyStorage();
  await load(storage, schema);
  await serve(storage);
}

async function serve(storage: Storage) {
  server = new TestServer(storage, {
    clock: new TestClock(released.stoppedAt + 10_000),
    issuer: "https://fairdeal.example",
    games: [{ game: marbles, solver: new URL("../shared/games/ball-sort/solver.ts", import.meta.url) }],
  });
  await server.start();
  await server.advance(0);
}
beforeAll(() => start(13));
afterAll(() => server.stop());

const as = (player: string) => server.connect({ token: released.tokens[player], games });

async function expectFirstRules(id: string) {
  const replay = await server.services.proof.replay(id);
  expect([replay.rulesVersion, await verifyReplay(replay, { games })]).toMatchObject([1, { ok: true }]);
  if (replay.result.outcome === "won") return;
  // A loss was paid for the progress on the table, and 3,000 points less the cost of its moves.
  const [game, moveCost] = replay.game === "klondike" ? [klondike, 5] : [ballSort, 20];
  const progress = game.progress(replaySteps(replay, { games }).steps.at(-1).view);
  expect(replay.result.score).toBe(Math.round(6000 * progress) + 3000 - moveCost * replay.result.moves);
}

async function expectReleasedAnswers() {
  for (const { player, path, body } of released.answers) {
    const reply = await server.http("GET", path, { token: released.tokens[player] });
    expect({ path, body: reply.body }).toMatchObject({ path, body });
  }
  expect(await (await as("ann")).ratings.mine()).toMatchObject(released.ratings);
  expect((await server.services.boards.recompute()).corrected).toBe(0);
}

test("results, boards, days, standings and keys read as they did", () => expectReleasedAnswers());

test("the analytics count every game from before the upgrade", async () => {
  const { days, catchingUp } = await operatorOf(server).analytics.days({ days: 365 });
  const starts = days.reduce((sum, day) => sum + day.starts, 0);
  expect([starts, catchingUp]).toEqual([released.tables.sessions.length, false]);
});

test("a released replay downloads unchanged, and verifies if it was accepted", async () => {
  for (const replay of released.replays) {
    expect((await server.http("GET", `/v1/sessions/${replay.sessionId}/replay`)).body).toEqual(replay);
    const verdict = replay.result.status === "accepted" ? { ok: true } : { code: "receipt.missing" };
    expect(await verifyReplay(replay, { games })).toMatchObject(verdict);
  }
});

test("a ladder keeps its deals and its players' progress", async () => {
  const client = await as("ann");
  expect(await client.practice.ladder(GAME)).toMatchObject(released.ladder.progress);
  expect((await client.play(GAME, { level: 2 })).info.commitment).toBe(released.ladder.secondCommitment);
});

test("a held result is released with a receipt that verifies", async () => {
  await correct(server, released.held, "accepted");
  await expectFirstRules(released.held);
});

test("an open game of any mode resumes where it was, and ends under the first rules", async () => {
  for (const { player, id, seq, view } of released.open) {
    const session = await (await as(player)).resume(id);
    expect([session.seq, session.view]).toMatchObject([seq, view]);
    await (player === "gus" ? win(server, session) : resign(session));
    await expectFirstRules(id);
  }
  expect((await (await as("gus")).ratings.mine())[0].rating).toBeGreaterThan(1500);
});

test.each([
  { mode: "daily" },
  { mode: "async-duel" },
  { mode: "tournament", tournament: released.tournament },
])("a contest ($mode) that began under the first rules gives them to its later players", async (options) => {
  const session = await (await as("lee")).play(GAME, options);
  await resign(session);
  await expectFirstRules(session.id);
});

test.each([GAME, "marbles"])(
  "a new game of %s scores 0 for giving up at once, and verifies",
  async (game) => {
    const session = await (await as("lee")).play(game);
    expect((await resign(session)).score).toBe(0);
    expect(await verifyReplay(await server.services.proof.replay(session.id), { games })).toMatchObject({
      ok: true,
    });
  },
);

test("a database of schema 12 reads the same", async () => {
  await server.stop();
  await start(12);
  await expectReleasedAnswers();
});

/** Backs up the first release's data, upgrades it, withdraws some rights there, and restores the backup. */
async function restoreAfterUpgrade() {
  await server.stop();
  const [original, restored] = [await emptyStorage(""), await emptyStorage("")];
  const file = join(original.data, "backup");
  await load(original, 13);
  backUp(original.data, file);
  await serve(original);
  const [ann, bob, cat, dan] = await Promise.all(["ann", "bob", "cat", "dan"].map(as));
  await ann.account.delete();
  await bob.account.delete();
  await cat.account.signOutEverywhere();
  await operatorOf(server).ban(dan.player.id);
  await operatorOf(server).rotateSigningKey();
  const published = (await server.http("GET", "/.well-known/jwks.json")).body;
  const said = await restoreInto(restored.data, file);
  await server.stop();
  return { restored, said, published, ann, cat };
}

const codesFor = (...tokens: string[]) =>
  Promise.all(
    tokens.map(async (token) => (await server.http("GET", "/v1/me", { token })).body.error?.code ?? "let in"),
  );

test("a backup from before the upgrade keeps what was withdrawn after it", async () => {
  const { restored, said, published, cat } = await restoreAfterUpgrade();
  expect(said).toMatch(/2 deleted accounts, 2 that were banned.* 1 keys/);
  await serve(restored);
  const { tokens } = released;
  expect(await codesFor(tokens.ann, tokens.cat, cat.token, tokens.dan, tokens.eve)).toEqual([
    "auth.revoked",
    "auth.revoked",
    "let in",
    "auth.banned",
    "let in",
  ]);
  expect((await server.http("GET", "/.well-known/jwks.json")).body).toEqual(published);
});

test("what the first release did to a restored backup is not undone by upgrading again", async () => {
  const { restored, ann, cat } = await restoreAfterUpgrade();
  const later = released.stoppedAt + 3_600_000;
  const file = new Database(sqliteFile(restored.data));
  file
    .prepare("update players set revoked_at = ? where id in (?, ?)")
    .run(later, ann.player.id, cat.player.id);
  file.prepare("update players set deleted_at = ? where id = ?").run(later, ann.player.id);
  file.close();
  await serve(restored);
  expect(await codesFor(released.tokens.bob, cat.token)).toEqual(["auth.revoked", "auth.revoked"]);
});
