import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { StillClock } from "../harness/clock.ts";
import { playLine, resign, win, winningLine } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import {
  correct,
  duel,
  GAME,
  guests,
  playAsync,
  ratingOf,
  replayStatus,
  setRating,
} from "../matches/contests.ts";
import { recomputeRatings } from "./recompute.ts";

const INHUMAN_MS = 1;

let server: TestServer;
beforeEach(async () => void (server = await startServer({ clock: new StillClock() })));
afterEach(() => server.stop());

/** A result that the screen holds, however slow this machine is. */
async function held(session, actions) {
  const { monotonic } = server.clock;
  const frozen = server.clock.monotonic();
  server.clock.monotonic = () => frozen;
  await playLine(server, session, actions, INHUMAN_MS);
  const result = await session.finished;
  server.clock.monotonic = monotonic;
  expect(result.status).toBe("held");
}

async function expectRecomputable() {
  const stored = await server.db.selectFrom("ratings").selectAll().execute();
  const recomputed = await recomputeRatings(server.db);
  expect(stored.length).toBeGreaterThan(0);
  expect(new Set(recomputed)).toEqual(new Set(stored));
}

test("if a held result would win, the ratings wait until it is released", async () => {
  const [a, b] = await guests(server, 2);
  const mine = await playAsync(a);
  await held(mine, await winningLine(server, mine));
  await resign(await playAsync(b));
  expect(await mine.match!.ended()).toMatchObject({ phase: "finished", ratings: "held" });
  expect([await ratingOf(a), await ratingOf(b)]).toEqual([undefined, undefined]);
  expect(await replayStatus(server, mine)).toBe(200);

  await correct(server, mine.id, "accepted");
  expect([await ratingOf(a), await ratingOf(b)]).toEqual([1662, 1338]);
  expect(await mine.match!.refresh()).toMatchObject({ ratings: "rated" });
  await expectRecomputable();
});

test("a draw with a held result moves no rating until it is released", async () => {
  const [a, b] = await guests(server, 2);
  await setRating(server, b, 1800);
  const [mine, theirs] = await duel(server, a, b);
  const line = (await winningLine(server, mine)).slice(0, 12);
  await held(mine, [...line, { type: "resign" }]);
  await playLine(server, theirs, line, 900);
  expect(await resign(theirs)).toMatchObject({ status: "accepted", score: mine.result!.score });
  expect(await mine.match!.ended()).toMatchObject({ ratings: "held" });
  expect([await ratingOf(a), await ratingOf(b)]).toEqual([undefined, 1800]);

  await correct(server, mine.id, "accepted");
  expect(await ratingOf(a)).toBeGreaterThan(1500);
  expect(await b.ratings.mine()).toMatchObject([{ draws: 1 }]);
});

test("a held win that is voided never touches a rating", async () => {
  const [a, b] = await guests(server, 2);
  const mine = await playAsync(a);
  await held(mine, await winningLine(server, mine));
  await resign(await playAsync(b));
  await correct(server, mine.id, "void");
  expect(await mine.match!.refresh()).toMatchObject({ ratings: "annulled" });
  expect(await b.ratings.mine()).toEqual([]);
});

test("being held or voided never spares a player a loss", async () => {
  const [a, b] = await guests(server, 2);
  const mine = await playAsync(a);
  await held(mine, [...(await winningLine(server, mine)).slice(0, 11), { type: "resign" }]);
  await win(server, await playAsync(b));
  for (const status of ["void", "accepted"] as const) {
    expect([await ratingOf(a), await ratingOf(b)]).toEqual([1338, 1662]);
    await correct(server, mine.id, status);
  }
  expect((await a.ratings.history(GAME)).changes).toHaveLength(1);
});

test("voiding a win refunds its victim, whatever they have played since, and can itself be undone", async () => {
  const [cheat, victim, third] = await guests(server, 3);
  const [stolen, lost] = await duel(server, cheat, victim);
  await resign(lost);
  await win(server, stolen);
  await server.advance(86_400_000);
  await win(server, await playAsync(victim));
  await resign(await playAsync(third));
  const recovered = (await ratingOf(victim))!;

  await correct(server, stolen.id, "void");
  expect(await cheat.ratings.mine()).toMatchObject([{ rating: 1500, wins: 0 }]);
  expect(await victim.ratings.mine()).toMatchObject([{ wins: 1, losses: 0 }]);
  expect(Math.abs((await ratingOf(victim))! - recovered - 162)).toBeLessThanOrEqual(1);
  expect(await lost.match!.refresh()).toMatchObject({ ratings: "annulled" });
  expect(lost.match!.me).toMatchObject({ rank: 1, ratingChange: null });
  await expectRecomputable();

  await correct(server, stolen.id, "accepted");
  const page = await victim.ratings.history(GAME, { limit: 3 });
  const rest = await victim.ratings.history(GAME, { limit: 3, cursor: page.next! });
  const changes = [...page.changes, ...rest.changes].reverse();
  expect(changes.map(({ cause }) => cause)).toEqual(["lost", "won", "annulled", "lost"]);
  expect(changes.map(({ before }) => before)).toEqual([
    1500,
    ...changes.slice(0, -1).map(({ after }) => after),
  ]);
  expect(rest.next).toBeNull();
  await expectRecomputable();
});

test("duels that end at the same moment are each rated once", async () => {
  const sessions = await Promise.all((await guests(server, 8)).map(playAsync));
  await Promise.all(sessions.map(resign));
  expect(await server.db.selectFrom("rating_changes").selectAll().execute()).toHaveLength(8);
  await expectRecomputable();
});

test("voiding a win and restoring it, however often, leaves both ratings as they were", async () => {
  const [a, b] = await guests(server, 2);
  const mine = await playAsync(a);
  await win(server, mine);
  await resign(await playAsync(b));
  const ratings = () => Promise.all([a.ratings.mine(), b.ratings.mine()]);
  const before = await ratings();
  for (let turn = 0; turn < 2; turn++) {
    await correct(server, mine.id, "void");
    await correct(server, mine.id, "accepted");
    expect(await ratings()).toEqual(before);
  }
  await mine.match!.refresh();
  expect(mine.match!.me!.ratingChange).toEqual({ before: 1500, after: 1662 });
  await expectRecomputable();
});
