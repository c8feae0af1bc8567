import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { lastEntry } from "../../server/play/results/ledger.ts";
import { stateOf, termsOf } from "../../server/play/sessions/row.ts";
import { advance } from "../../shared/session/session.ts";
import { asOperator, connectMany, GAME, HOUR, play, startAt } from "../boards/still-server.ts";
import { resign } from "../harness/play.ts";
import type { TestServer } from "../harness/server.ts";
import { playAsync } from "../matches/contests.ts";
import { recomputeRatings } from "../ratings/recompute.ts";

let server: TestServer;
let commits: string[][];
beforeEach(async () => {
  server = await startAt("2030-05-15T12:00Z");
  commits = [];
  server.services.ledger.effects.push(async (tx, entries) =>
    tx.afterCommit(() => commits.push(entries.map(({ row }) => row.id))),
  );
});
afterEach(() => server.stop());

const idsOf = (sessions) => sessions.map(({ id }) => id);

async function ledger() {
  await lastEntry(server.db);
  return server.db.selectFrom("ledger").selectAll().orderBy("entry").execute();
}

async function start(count: number, options: object = { mode: "ranked" }) {
  const sessions = [];
  for (const client of await connectMany(server, count)) sessions.push(await client.play(GAME, options));
  return sessions;
}

/** Resigns sessions at the same moment, each as its claim stands but for the given `owner` or time `at`. */
async function settleTogether(claims) {
  const { sessions, settlement, core, proof } = server.services;
  const game = core.games.game(GAME);
  const calls = [];
  for (const { id, owner, at = 0 } of claims) {
    const row = await sessions.find(id);
    const entry = { action: { type: "resign" }, at };
    const { state } = advance(game, termsOf(row), await stateOf(game, row, []), 1, entry);
    calls.push(() => settlement.settle({ ...row, owner: owner ?? row.owner }, game, state, [entry]));
  }
  // Signing reads from the database, which would spread them out.
  const { sign } = proof;
  proof.sign = async () => "e30.e30.c2ln";
  // So would the end of a time slice, on a busy machine.
  const stopped = jest.spyOn(performance, "now").mockReturnValue(performance.now());
  const outcomes = await Promise.allSettled(calls.map((call) => call()));
  stopped.mockRestore();
  proof.sign = sign;
  return outcomes;
}

test("results that wait together share a commit, are numbered in order, and reach the boards of their modes", async () => {
  const terms = { name: "Cup", game: GAME, rounds: 1, endsAt: server.clock.now() + HOUR };
  const { id: tournament } = (await asOperator(server, "POST", "/tournaments", terms)).body;
  const reader = await server.connect();
  const earlier = await play(server, reader, "resign");
  const sessions = [
    ...(await start(3)),
    ...(await start(2, { mode: "daily" })),
    ...(await start(2, { mode: "tournament", tournament })),
  ];
  const outcomes = await settleTogether(sessions);
  expect(outcomes.map(({ value }) => value.id)).toEqual(idsOf(sessions));
  expect(commits).toEqual([[earlier.id], idsOf(sessions)]);
  expect((await ledger()).map(({ entry, session_id }) => [entry, session_id])).toEqual(
    idsOf([earlier, ...sessions]).map((id, index) => [index + 1, id]),
  );
  const boards = [
    reader.leaderboard(GAME),
    reader.dailies.board(GAME),
    reader.tournaments.standings(tournament),
  ];
  expect((await Promise.all(boards)).map(({ total }) => total)).toEqual([4, 2, 2]);
  expect(await server.db.selectFrom("walkouts").selectAll().execute()).toHaveLength(4);
  expect((await server.services.boards.recompute()).corrected).toBe(0);
});

test("a session is settled once and only by its owner, whatever shares its commit", async () => {
  const [twice, taken, late, done] = await start(4);
  await resign(done);
  const outcomes = await settleTogether([
    { id: twice.id, at: 1000 },
    { id: twice.id, at: 2000 },
    { id: taken.id, owner: -1 },
    { id: late.id, owner: -1, at: 3000 },
    { id: late.id, at: 4000 },
  ]);
  const refused = "server.unavailable";
  expect(outcomes.map(({ value, reason }) => value?.elapsed_ms ?? reason.code)).toEqual([
    1000,
    refused,
    refused,
    refused,
    4000,
  ]);
  const stored = await Promise.all(
    idsOf([twice, taken, late]).map((id) => server.services.sessions.find(id)),
  );
  expect(stored.map(({ elapsed_ms }) => elapsed_ms)).toEqual([1000, null, 4000]);
  expect((await settleTogether([{ id: twice.id }]))[0].reason.code).toBe(refused);
  expect((await ledger()).map(({ session_id }) => session_id)).toEqual(idsOf([done, twice, late]));
});

test("a settlement that fails stores nothing, and fails no other", async () => {
  const sessions = await start(3);
  server.services.settlement.effects.push(async (_tx, endings) => {
    if (endings.some(({ row }) => row.id === sessions[1].id)) throw new Error("a fault");
  });
  const outcomes = await settleTogether(sessions);
  expect(outcomes.map(({ value, reason }) => value?.status ?? reason.message)).toEqual([
    "accepted",
    "a fault",
    "accepted",
  ]);
  expect(await ledger()).toMatchObject([
    { entry: 1, session_id: sessions[0].id },
    { entry: 2, session_id: sessions[2].id },
  ]);
  expect((await server.services.sessions.find(sessions[1].id)).finished_at).toBeNull();
  expect((await server.services.boards.read(GAME, { limit: 1 })).total).toBe(2);
});

test("in an outage none is acknowledged or tried again, and all can be settled afterwards", async () => {
  const sessions = await start(3);
  let [down, tries] = [true, 0];
  server.services.settlement.effects.push(async () => {
    tries += 1;
    if (down) throw Object.assign(new Error("full"), { code: "SQLITE_FULL" });
  });
  expect((await settleTogether(sessions)).map(({ reason }) => reason.message)).toEqual(Array(3).fill("full"));
  expect([tries, await ledger()]).toEqual([1, []]);
  down = false;
  await settleTogether(sessions);
  expect(commits).toEqual([idsOf(sessions)]);
});

test("duels that end in one commit are rated in the ledger's order, and open their deals", async () => {
  const [both, first, second] = await connectMany(server, 3);
  await resign(await playAsync(both));
  const answer = await playAsync(first);
  const opening = await playAsync(both);
  const reply = await playAsync(second);
  expect(reply.info.contestId).toBe(opening.info.contestId);
  const outcomes = await settleTogether([opening, answer, reply]);
  expect(commits.at(-1)).toHaveLength(3);
  expect(outcomes.map(({ value }) => value.opens_at)).toEqual(Array(3).fill(server.clock.now()));
  const stored = await server.db.selectFrom("ratings").selectAll().execute();
  expect(stored).toHaveLength(3);
  expect(new Set(await recomputeRatings(server.db))).toEqual(new Set(stored));
});
