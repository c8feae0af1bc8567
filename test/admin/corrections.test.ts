import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { connectMany, GAME, play, repeatOneDeal, startAt } from "../boards/still-server.ts";
import { resign, win } from "../harness/play.ts";
import type { TestServer } from "../harness/server.ts";
import { duel, ratingOf, replayStatus } from "../matches/contests.ts";
import { copyResult } from "../results/copies.ts";
import { operatorOf } from "./operator.ts";

let server: TestServer;
let operator;
beforeEach(async () => {
  server = await startAt("2030-01-15T12:00:00Z");
  operator = operatorOf(server);
  await repeatOneDeal(server);
});
afterEach(() => server.stop());

const boardOf = async (client, period = "all-time") =>
  (await client.leaderboard(GAME, { period })).entries.map(({ sessionId }) => sessionId);

test("voiding restores the next-best score on every board, and appears in the feed once", async () => {
  const [cheat, honest] = await connectMany(server, 2);
  const [own, scripted] = [await play(server, cheat, "slow"), await play(server, cheat, "fast")];
  const fair = await play(server, honest, "steady");
  expect(await boardOf(honest)).toEqual([scripted.id, fair.id]);
  const { next: cursor } = await operator.results();

  expect(await operator.voidResult(scripted.id)).toEqual({ previousStatus: "accepted", status: "void" });
  expect(await operator.voidResult(scripted.id)).toEqual({ previousStatus: "void", status: "void" });
  for (const period of ["daily", "weekly", "seasonal", "all-time"])
    expect(await boardOf(honest, period)).toEqual([fair.id, own.id]);
  expect((await operator.results({ cursor })).results).toMatchObject([
    { sessionId: scripted.id, previousStatus: "accepted", status: "void", receipt: null },
  ]);
  expect((await operator.audit()).entries).toMatchObject([{ action: "result.void", subject: scripted.id }]);
  expect(await operator.recomputeBoards()).toMatchObject({ corrected: 0 });

  await operator.releaseResult(scripted.id);
  expect(await boardOf(honest)).toEqual([scripted.id, fair.id]);
});

test("voiding all of a player's results refunds each victim's rating, and spares practice and others", async () => {
  const [cheat, ...victims] = await connectMany(server, 3);
  for (const victim of victims) {
    const [winning, losing] = await duel(server, cheat, victim);
    await win(server, winning);
    await resign(losing);
    expect(await ratingOf(victim)).toBeLessThan(1500);
  }
  await play(server, cheat, "fast");
  await play(server, cheat, "inhuman");
  await play(server, cheat, "resign", { mode: "practice" });
  const fair = await play(server, victims[0], "slow");
  const { next: cursor } = await operator.results();

  expect(await operator.voidAllResults(cheat.player.id)).toEqual({ voided: 4 });
  for (const victim of victims) expect(await ratingOf(victim)).toBe(1500);
  expect(await boardOf(cheat)).toEqual([fair.id]);
  expect((await operator.results({ cursor })).results).toMatchObject(
    Array(4).fill({ playerId: cheat.player.id, status: "void" }),
  );
  const { sessions } = await operator.sessions(cheat.player.id, { mode: "practice" });
  expect(sessions).toMatchObject([{ result: { status: "accepted" } }]);
  expect((await operator.player(victims[1].player.id)).ratings).toMatchObject([{ game: GAME, rating: 1500 }]);
});

test("voiding all that is cut short is logged as far as it got, and a second call does the rest", async () => {
  const client = await server.connect();
  await copyResult(server, (await play(server, client, "inhuman")).id, Array(119).fill({}));
  let commits = 0;
  server.services.ledger.effects.push(async () => {
    if (++commits === 2) throw new Error("interrupted");
  });
  jest.spyOn(server.services.core.log, "error").mockImplementationOnce(() => {});
  await expect(operator.voidAllResults(client.player.id)).rejects.toMatchObject({ status: 500 });
  const { sessions } = await operator.sessions(client.player.id, { limit: 100 });
  expect(new Set(sessions.map(({ result }) => result.status))).toEqual(new Set(["held", "void"]));
  const { voided } = await operator.voidAllResults(client.player.id);
  expect((await operator.audit()).entries.map(({ details }) => details.voided)).toEqual([
    voided,
    120 - voided,
  ]);
});

test("a held result waits in the queue until it is released, and then has a receipt and a rank", async () => {
  const client = await server.connect();
  const { id } = await play(server, client, "inhuman");
  expect((await operator.reviews()).reviews).toMatchObject([
    { player: { id: client.player.id }, held: [{ results: [{ sessionId: id, status: "held" }] }] },
  ]);
  expect(await operator.closeReview(client.player.id)).toMatchObject({ stillOpen: true });
  await operator.releaseResult(id);
  await operator.closeReview(client.player.id);
  expect((await operator.reviews()).reviews).toEqual([]);
  expect((await operator.findings(client.player.id)).findings).toContainEqual(
    expect.objectContaining({ kind: "impossible_pace", closedAt: expect.any(Number) }),
  );
  expect(await boardOf(client)).toEqual([id]);
  expect(await verifyReplay(await operator.replay(id))).toMatchObject({ ok: true });
});

test("an operator can watch a replay that is still sealed for everyone else", async () => {
  const daily = await play(server, await server.connect(), "resign", { mode: "daily" });
  expect(await replayStatus(server, daily)).toBe(409);
  expect(await operator.replay(daily.id)).toMatchObject({
    sessionId: daily.id,
    actions: [{ type: "resign" }],
  });
});

test("following the feed gives each result once, waits for the next, and ends when cancelled", async () => {
  const client = await server.connect();
  const first = await play(server, client, "fast");
  const following = new AbortController();
  const pages = operator.followResults({ signal: following.signal });
  expect((await pages.next()).value.results).toMatchObject([{ sessionId: first.id, status: "accepted" }]);
  const waiting = pages.next();
  await operator.voidResult(first.id);
  expect((await waiting).value.results).toMatchObject([{ sessionId: first.id, status: "void" }]);
  following.abort();
  await expect(pages.next()).rejects.toMatchObject({ code: "client.cancelled" });
});
