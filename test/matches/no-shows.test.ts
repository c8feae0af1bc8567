import { Client } from "@colyseus/sdk";
import { afterEach, beforeEach, describe, expect, jest, test } from "@jest/globals";
import { ApiError } from "../../server/platform/http/api-error.ts";
import { StillClock } from "../harness/clock.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { COUNTDOWN, GAME, guests, queue, unpairedTickets } from "./contests.ts";

let server: TestServer;
let noShows: string[];
beforeEach(async () => {
  server = await startServer({ clock: new StillClock() });
  noShows = [];
  server.services.matches.onNoShow(async (_tx, playerId) => void noShows.push(playerId));
});
afterEach(() => server.stop());

/** Waits in the queue's room, and never comes to the match. */
async function queueAndIgnore({ token }) {
  const { body } = await server.http("POST", "/v1/queue", { token, body: { game: GAME, holder: "ignorer" } });
  const room = await new Client(server.url).consumeSeatReservation(body.seat);
  room.reconnection.enabled = false;
}

/** Pairs two players, of whom one sees the other and closes the page. */
async function pairAndDrop() {
  const [a, dodger] = await guests(server, 2);
  const [match] = await Promise.all([queue(a).paired(), queue(dodger).paired()]);
  await dodger.close();
  await until(async () => (await match.refresh()).players.some(({ connected }) => !connected));
  return { match, dodger };
}

describe("a no-show", () => {
  test("cancels the duel unrated, and the other player waits on from their old place", async () => {
    const [a, absent, b] = await guests(server, 3);
    const queued = queue(a);
    await queued.waiting();
    await queueAndIgnore(absent);
    const match = await queued.paired();
    await server.advance(COUNTDOWN);
    expect(await match.refresh()).toMatchObject({ phase: "countdown" });
    await server.advance(5000);
    expect(await match.ended()).toMatchObject({ phase: "cancelled", cancelled: "no_show", ratings: null });
    expect(noShows).toEqual([absent.player.id]);

    await queued.waiting();
    expect(queued.statuses.at(-1).since).toBe(queued.statuses[0].since);
    await queue(b).paired();
    await queued.paired();
    await server.advance(COUNTDOWN);
    expect((await queued.session).rivals).toMatchObject([{ playerId: b.player.id }]);
  });

  test("is not one who leaves the queue before hearing of the duel", async () => {
    const [a, leaver] = await guests(server, 2);
    const queued = queue(a);
    await queueAndIgnore(leaver);
    const match = await queued.paired();
    await server.http("DELETE", "/v1/queue", { token: leaver.token });
    expect(await match.ended()).toMatchObject({ cancelled: "left" });
    expect(noShows).toEqual([]);
  });

  test.each([
    ["backs out of the countdown", (_client, queued) => queued.cancel()],
    ["starts another ranked game", (client) => client.play(GAME, { mode: "ranked" })],
  ])("is one who %s", async (_name, dodge) => {
    const [a, dodger] = await guests(server, 2);
    const [stays, goes] = [queue(a), queue(dodger)];
    const [match] = await Promise.all([stays.paired(), goes.paired()]);
    await dodge(dodger, goes);
    await server.advance(COUNTDOWN);
    expect(await match.ended()).toMatchObject({ cancelled: "no_show" });
    expect(noShows).toEqual([dodger.player.id]);
    await expect(goes.session).rejects.toBeDefined();
    await stays.waiting();
  });

  test("is one who closes the socket, and leaves while the match waits for them", async () => {
    const { match, dodger } = await pairAndDrop();
    await server.advance(COUNTDOWN + 1000);
    await server.http("DELETE", "/v1/queue", { token: dodger.token });
    expect(await match.ended()).toMatchObject({ cancelled: "no_show" });
    expect(noShows).toEqual([dodger.player.id]);
  });

  test("is not one who gives up on a missing rival", async () => {
    const { match } = await pairAndDrop();
    await server.advance(COUNTDOWN + 1000);
    await match.leave();
    expect(noShows).toEqual([]);
  });

  test.each([
    ["is one who leaves in the moment that a deal takes", 0, 1],
    ["is not one whom the server has kept waiting", 10_000, 0],
  ])("%s", async (_name, lateMs, count) => {
    jest.spyOn(server.services.dealer, "rankedDeal").mockRejectedValue(new ApiError("server.unavailable"));
    const [match] = await Promise.all((await guests(server, 2)).map((client) => queue(client).paired()));
    await server.advance(COUNTDOWN + lateMs);
    await match.leave();
    expect(noShows).toHaveLength(count);
  });
});

describe("an outage", () => {
  /** Leaves a ticket as a killed node does: vouched for a moment ago, with no socket. */
  async function queueOnKilledNode({ token }) {
    await server.http("POST", "/v1/queue", { token, body: { game: GAME, holder: "stranded" } });
    await server.db
      .updateTable("queue_tickets")
      .set({ connection: "lost", node: "killed", present_until: server.clock.now() + 60_000 })
      .execute();
  }

  test("keeps a player whose node has stopped from being paired, and keeps their place", async () => {
    const [stranded, b] = await guests(server, 2);
    await queueOnKilledNode(stranded);
    await queue(b).waiting();
    await server.advance(0);
    expect(await unpairedTickets(server)).toBe(2);
  });

  test.each([
    ["stays away", () => server.advance(5000)],
    ["comes back only to leave", ({ token }) => server.http("DELETE", "/v1/queue", { token })],
  ])("is not blamed on a player who %s, even by a node that never heard of it", async (_name, end) => {
    const { match, dodger } = await pairAndDrop();
    await server.db
      .updateTable("match_players")
      .set({ node: "killed" })
      .where("player_id", "=", dodger.player.id)
      .execute();
    await server.advance(COUNTDOWN + 1000);
    await end(dodger);
    expect(await match.ended()).toMatchObject({ phase: "cancelled" });
    expect(noShows).toEqual([]);
  });
});

test("a player learns who their rival is only by entering the match's room", async () => {
  const [a, peeker] = await guests(server, 2);
  const queued = queue(a);
  await queueAndIgnore(peeker);
  const { id, info } = await queued.paired();
  expect(info.players).toHaveLength(2);
  const { token } = peeker;
  for (const { body } of [
    await server.http("GET", `/v1/matches/${id}`, { token }),
    await server.http("GET", "/v1/me/matches", { token }),
    await server.http("POST", `/v1/matches/${id}/seat`, { token }),
    await server.http("GET", "/v1/me/export", { token }),
  ]) {
    expect(JSON.stringify(body)).toContain(id);
    expect(JSON.stringify(body)).not.toContain(a.player.id);
  }
  expect((await peeker.matches.open(id)).info.players).toHaveLength(2);
});
