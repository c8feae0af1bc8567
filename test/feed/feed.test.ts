import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { feedPageSchema } from "../../shared/protocol/feed.ts";
import { asOperator, connectMany, correct, GAME, play, startAt } from "../boards/still-server.ts";

let server;
beforeEach(async () => {
  server = await startAt("2030-05-15T12:00Z");
});
afterEach(() => server.stop());

/** A studio's back end, which keeps its cursor. */
function reader(limit: number) {
  let cursor = "0";
  return async function readToTheEnd() {
    const page = feedPageSchema.parse(
      (await asOperator(server, "GET", `/results?cursor=${cursor}&limit=${limit}`)).body,
    );
    cursor = page.next;
    return [...page.results, ...(page.more ? await readToTheEnd() : [])];
  };
}

test("a result comes with the studio's user id and its receipt, and practice never comes", async () => {
  const client = await server.connect();
  await server.db
    .updateTable("players")
    .set({ external_id: "user-7" })
    .where("id", "=", client.player.id)
    .execute();
  await play(server, client, "resign", { mode: "practice" });
  const { id, seed: _seed, ...result } = await play(server, client, "fast");
  expect(result.receipt).toEqual(expect.any(String));
  expect((await asOperator(server, "GET", "/results")).body).toEqual({
    results: [
      {
        ...result,
        entry: 1,
        previousStatus: null,
        recordedAt: result.finishedAt,
        sessionId: id,
        playerId: client.player.id,
        userId: "user-7",
        game: GAME,
        preset: "classic",
        edition: 1,
        mode: "ranked",
        contestId: null,
      },
    ],
    next: "1",
    more: false,
  });
});

test("a held result never appears, its release and its void do, and a cursor outlives a restart", async () => {
  const read = reader(1);
  const changes = async (from = read) =>
    (await from()).map(({ previousStatus, status, receipt }) => [previousStatus, status, receipt !== null]);
  const held = await play(server, await server.connect(), "inhuman");
  expect(await changes()).toEqual([]);
  await correct(server, held.id, "accepted");
  expect(await changes()).toEqual([["held", "accepted", true]]);
  await server.restart(1000);
  await correct(server, held.id, "void");
  await correct(server, held.id, "void");
  await correct(server, held.id, "accepted");
  expect(await changes()).toEqual([
    ["accepted", "void", false],
    ["void", "accepted", true],
  ]);
  expect(await changes()).toEqual([]);
  expect(await changes(reader(1))).toHaveLength(3);
});

test("a reader misses and repeats nothing while settlements commit slowly, together, and some roll back", async () => {
  const { ledger, settlement } = server.services;
  // Holds transactions open for uneven times, which would let later numbers commit first.
  let commits = 0;
  ledger.effects.push(() => sleep(++commits % 3 === 0 ? 15 : 0));
  const expected: string[] = [];
  let playing = true;
  const players = Promise.all(
    (await connectMany(server, 12)).map(async (client) => {
      const { id } = await play(server, client, "resign");
      const failing = ledger.transaction(async (tx) => {
        await settlement.correct(tx, id, "void");
        throw new Error("rolled back");
      });
      await expect(failing).rejects.toThrow("rolled back");
      const [second] = await Promise.all([play(server, client, "resign"), correct(server, id, "void")]);
      expected.push(`${id} accepted`, `${id} void`, `${second.id} accepted`);
    }),
  ).finally(() => (playing = false));

  const read = reader(2);
  const batches = [];
  while (playing) batches.push(await read());
  await players;
  batches.push(await read());

  const seen = batches.flat();
  expect(batches.filter(({ length }) => length > 0).length).toBeGreaterThan(1);
  expect(seen.map(({ sessionId, status }) => `${sessionId} ${status}`).sort()).toEqual(expected.sort());
  expect(seen.map(({ entry }) => entry)).toEqual(expected.map((_, index) => index + 1));
  expect((await server.services.boards.recompute()).corrected).toBe(0);
});

test("the feed needs the operator key, and refuses a cursor that it never gave rather than skip results", async () => {
  const client = await server.connect();
  expect((await server.http("GET", "/v1/admin/results", { token: client.token })).status).toBe(401);
  for (const query of ["cursor=1", "cursor=-1", "cursor=", "limit=501", "after=0"]) {
    expect([query, (await asOperator(server, "GET", `/results?${query}`)).body.error?.code]).toEqual([
      query,
      "request.invalid",
    ]);
  }
});
