import { matchMaker } from "@colyseus/core";
import { afterEach, beforeEach, describe, expect, jest, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { playLine, resign, win, winningLine } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { duel, GAME, guests, queue, ratingOf, replayStatus, setRating, unpairedTickets } from "./contests.ts";

let server: TestServer;
let noShows: string[];
beforeEach(async () => {
  server = await startServer();
  noShows = [];
  server.services.matches.onNoShow(async (_tx, playerId) => void noShows.push(playerId));
});
afterEach(() => server.stop());

const ticketOf = (client) =>
  server.db
    .selectFrom("queue_tickets")
    .selectAll()
    .where("player_id", "=", client.player.id)
    .executeTakeFirst();

describe("a live duel", () => {
  test("gives two guests one deal after a countdown, and is rated before the later one hears of their result", async () => {
    const [a, b] = await guests(server, 2);
    const first = queue(a);
    await first.waiting();
    expect(first.statuses[0]).toMatchObject({ phase: "waiting", waiting: 1 });
    const [mine, theirs] = await Promise.all([first.session, queue(b).session]);
    const { startsAt } = first.statuses.at(-1);
    expect(mine.info.startedAt).toBeGreaterThanOrEqual(startsAt);
    expect(mine.view).toEqual(theirs.view);
    expect(mine.info.commitment).toBe(theirs.info.commitment);

    expect(await resign(theirs)).toMatchObject({ outcome: "lost", seed: null });
    expect(await replayStatus(server, theirs)).toBe(409);
    expect(await ratingOf(b)).toBeUndefined();

    expect((await win(server, mine)).seed).not.toBeNull();
    expect([await ratingOf(a), await ratingOf(b)]).toEqual([1662, 1338]);
    expect([await replayStatus(server, mine), await replayStatus(server, theirs)]).toEqual([200, 200]);
    expect(await theirs.match!.ended()).toMatchObject({ phase: "finished", ratings: "rated" });
    expect(theirs.match!.me).toMatchObject({ rank: 2, ratingChange: { before: 1500, after: 1338 } });
    expect(theirs.rivals).toMatchObject([{ playerId: a.player.id, rank: 1, progress: 1 }]);
  });

  test("is a draw at equal scores", async () => {
    const [a, b] = await guests(server, 2);
    const sessions = await duel(server, a, b);
    await Promise.all(sessions.map(resign));
    expect((await sessions[0].match!.ended()).players.map(({ rank }) => rank)).toEqual([1, 1]);
    expect(await a.ratings.mine()).toMatchObject([{ rating: 1500, draws: 1, provisional: true }]);
  });

  test("shows the opponent's progress live, and again after a resume on a restarted server", async () => {
    const [a, b] = await guests(server, 2);
    const [mine, theirs] = await duel(server, a, b);
    const heard = [];
    mine.on("rivals", ([rival]) => heard.push(rival.moves));
    await playLine(server, theirs, (await winningLine(server, theirs)).slice(0, 3));
    await until(() => heard.includes(3));
    const seen = mine.rivals[0];
    expect(seen.score).toBe(theirs.score);

    mine.close();
    theirs.close();
    await server.restart();
    const resumed = await (await server.connect({ token: a.token })).resume(mine.id);
    expect(resumed.rivals).toMatchObject([{ moves: 3, progress: seen.progress, score: seen.score }]);
  });

  test("that a player walks away from is settled as it stands, at its deadline", async () => {
    const [a, b] = await guests(server, 2);
    const [mine, theirs] = await duel(server, a, b);
    await playLine(server, theirs, (await winningLine(server, theirs)).slice(0, -1));
    await b.close();
    await resign(mine);
    await server.advance(3_600_000);
    await mine.match!.ended();
    expect(mine.rivals).toMatchObject([{ rank: 1, result: { reason: "timeout" } }]);
  });

  test("is resigned by leaving it, for that player alone", async () => {
    const [mine, theirs] = await duel(server, ...(await guests(server, 2)));
    await mine.match!.leave();
    expect(await mine.finished).toMatchObject({ outcome: "lost" });
    expect(await win(server, theirs)).toMatchObject({ outcome: "won" });
  });

  test("is private to its players", async () => {
    const [a, b, stranger] = await guests(server, 3);
    const [{ match }] = await duel(server, a, b);
    await expect(stranger.matches.open(match!.id)).rejects.toMatchObject({ code: "match.not_found" });
    await expect(match!.ready(false)).rejects.toMatchObject({ code: "match.not_private" });
  });

  test("is played to its end by clients that are cut off every 700 ms", async () => {
    const proxy = await startProxy(server.url);
    const clients = await Promise.all(
      (await guests(server, 2)).map(({ token }) => connect(proxy.url, { token })),
    );
    const cutting = setInterval(() => proxy.cut(), 700);
    try {
      const [mine, theirs] = await Promise.all(clients.map((client) => queue(client).session));
      await resign(theirs);
      await win(server, mine);
      expect(await theirs.match!.ended()).toMatchObject({ ratings: "rated" });
      expect(noShows).toEqual([]);
    } finally {
      clearInterval(cutting);
      await Promise.all(clients.map((client) => client.close()));
      await proxy.close();
    }
  });

  test("starts and ends although every message between nodes is lost", async () => {
    jest.spyOn(server.services.core.realtime.presence, "publish").mockImplementation(() => undefined);
    const queued = (await guests(server, 2)).map((client) => queue(client));
    const sessions = await Promise.all(queued.map(({ session }) => session));
    await Promise.all(sessions.map(resign));
    await server.advance(0);
    expect(await sessions[0].match!.ended()).toMatchObject({ phase: "finished" });
  });

  test("leaves no room, subscription or ticket behind", async () => {
    const { presence } = server.services.core.realtime;
    const before = await presence.channels();
    const sessions = await duel(server, ...(await guests(server, 2)));
    await Promise.all(sessions.map(resign));
    await until(() => matchMaker.stats.local.roomCount === 0);
    expect(await presence.channels()).toEqual(before);
    expect(await server.db.selectFrom("queue_tickets").selectAll().execute()).toEqual([]);
  });
});

describe("the queue", () => {
  test("is free to leave, and pairs nobody with a player who has left or closed the page", async () => {
    const [leaver, closer, a, b] = await guests(server, 4);
    const left = queue(leaver);
    await left.waiting();
    expect(await left.cancel()).toMatchObject({ code: "client.cancelled" });
    expect(await ticketOf(leaver)).toBeUndefined();
    await queue(closer).waiting();
    await closer.close();
    await until(async () => (await ticketOf(closer))!.connection === null);

    const match = await Promise.race([queue(a).paired(), queue(b).paired()]);
    expect(match.info.players.map(({ playerId }) => playerId).sort()).toEqual(
      [a.player.id, b.player.id].sort(),
    );
    expect(noShows).toEqual([]);
    await server.advance(301_000);
    expect(await ticketOf(closer)).toBeUndefined();
  });

  test("keeps presets and distant ratings apart, until the wait has widened the gap", async () => {
    const [a, b, other] = await guests(server, 3);
    await setRating(server, b, 2800);
    const queued = [queue(a), queue(b), queue(other, { preset: "large" })];
    await Promise.all(queued.map(({ waiting }) => waiting()));
    await server.advance(0);
    expect(await unpairedTickets(server)).toBe(3);
    await server.advance(40_000);
    expect((await queued[0].paired()).standings.map(({ rating }) => rating)).toEqual(
      expect.arrayContaining([
        { value: 1500, provisional: true },
        { value: 2800, provisional: false },
      ]),
    );
    expect(await unpairedTickets(server)).toBe(1);
  });

  test("prefers a new opponent to the last one", async () => {
    const [a, b] = await guests(server, 2);
    await Promise.all((await duel(server, a, b)).map(resign));
    await queue(a).waiting();
    expect(await ticketOf(a)).toMatchObject({ last_opponent: b.player.id });
  });

  test("keeps a player's place through a restart", async () => {
    const [a, b] = await guests(server, 2);
    const first = queue(a);
    await first.waiting();
    const { joined_at } = (await ticketOf(a))!;
    await server.restart(60_000);
    queue(b);
    await first.paired();
    expect(await ticketOf(a)).toMatchObject({ joined_at });
  });

  test("has one place per player, which the latest tab takes", async () => {
    const [a] = await guests(server, 1);
    const first = queue(a);
    await first.waiting();
    const second = queue(await server.connect({ token: a.token }));
    await expect(first.session).rejects.toMatchObject({ code: expect.stringMatching(/^queue\./) });
    await second.waiting();
    await server.advance(60_000);
    expect(await unpairedTickets(server)).toBe(1);
  });

  test("drops a player who starts another ranked game, and admits none who has one", async () => {
    const [a] = await guests(server, 1);
    const queued = queue(a);
    await queued.waiting();
    const { id } = await a.play(GAME, { mode: "ranked" });
    await expect(queued.session).rejects.toMatchObject({ code: "session.already_open", sessionId: id });
    await expect(queue(a).session).rejects.toMatchObject({ code: "session.already_open" });
  });

  test("loses a player who is withdrawn", async () => {
    const [a] = await guests(server, 1);
    const queued = queue(a);
    await queued.waiting();
    await server.services.matches.withdraw(a.player.id);
    await expect(queued.session).rejects.toMatchObject({ code: "queue.left" });
  });
});
