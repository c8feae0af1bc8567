import { afterAll, beforeAll, describe, expect, jest, test } from "@jest/globals";
import { Examiner } from "../../server/fair-play/examiner.ts";
import { Holds } from "../../server/fair-play/holds.ts";
import { Reviews } from "../../server/fair-play/reviews.ts";
import { Screen } from "../../server/fair-play/screen.ts";
import { reviewPageSchema } from "../../shared/protocol/integrity.ts";
import { resign, win, winningLine } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { correct, duel, GAME, guests, playAsync } from "../matches/contests.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer({ trustProxy: ["1"] })));
afterAll(() => server.stop());

const reviewOf = (client) => server.services.integrity.review(client.player.id);
const kindsOf = async (client) => (await reviewOf(client))?.findings.map(({ kind }) => kind).sort() ?? [];
const close = (client, through?: number) =>
  server.services.ledger.transaction((tx) =>
    server.services.integrity.closeReview(tx, client.player.id, through),
  );
const ranked = (client) => client.play(GAME, { mode: "ranked" });

/** Sends a whole winning line together. */
async function instantWin(client, waitMs = 0) {
  const session = await ranked(client);
  const line = await winningLine(server, session);
  server.clock.advance(waitMs);
  await Promise.all(line.map((action) => session.act(action)));
  return { id: session.id, ...(await session.finished) };
}

/** A win in par, with no pause. Its waits are a person's, so that it is accepted. */
async function glibWin(client) {
  const session = await ranked(client);
  expect(await win(server, session, 600)).toMatchObject({ status: "accepted" });
  return session.id;
}

describe("a held result", () => {
  test("has no receipt or rank, and is queued at once with its reason, until it is released or voided", async () => {
    const client = await server.connect();
    const [first, second] = [await instantWin(client), await instantWin(client)];
    expect(first).toMatchObject({ status: "held", receipt: null });
    expect(await client.rank(GAME)).toBeNull();
    expect(await reviewOf(client)).toMatchObject({
      player: { id: client.player.id, name: client.player.name, banned: false },
      held: [first, second].map(({ id }) => ({
        reason: expect.stringMatching(/\d+ decisions averaged \d+ ms/),
        results: [{ sessionId: id, status: "held", game: GAME }],
      })),
    });

    expect(await close(client)).toEqual({ closed: 0, stillOpen: true });
    await correct(server, first.id, "accepted");
    expect((await reviewOf(client))!.held).toHaveLength(1);
    await correct(server, second.id, "void");
    expect(await reviewOf(client)).toBeNull();

    const { integrity } = server.services;
    const page = await integrity.findings(client.player.id, { limit: 1 });
    expect(page.findings).toMatchObject([{ closedAt: expect.any(Number), results: [{ status: "void" }] }]);
    expect(await integrity.findings(client.player.id, { limit: 1, cursor: page.next! })).toMatchObject({
      findings: [{ results: [{ status: "accepted" }] }],
      next: null,
    });
  });

  test("is not what a backlog after a silence gets", async () => {
    const client = await server.connect();
    expect(await instantWin(client, 20_000)).toMatchObject({ status: "accepted" });
    await server.advance(0);
    expect(await reviewOf(client)).toBeNull();
  });
});

describe("the background checks", () => {
  test("with holding off only queue a player, across a restart, and do not raise closed evidence again", async () => {
    const client = await server.connect();
    const ids = [await glibWin(client), await glibWin(client)];
    await server.advance(0);
    ids.push(await glibWin(client));
    await server.restart();
    ids.push(await glibWin(client));
    await server.advance(0);
    const { findings, player } = (await reviewOf(client))!;
    expect(findings).toMatchObject([
      { kind: "unusual_play", reason: expect.stringMatching(/wins with .*at par/) },
    ]);
    expect(findings[0]!.results.map(({ sessionId }) => sessionId)).toEqual(
      expect.arrayContaining(ids.slice(0, 2)),
    );
    expect(player.banned).toBe(false);
    expect(await client.rank(GAME)).not.toBeNull();

    expect(await close(client, findings[0]!.id - 1)).toEqual({ closed: 0, stillOpen: true });
    expect(await close(client, findings[0]!.id)).toEqual({ closed: 1, stillOpen: false });
    await glibWin(client);
    await server.advance(0);
    expect(await reviewOf(client)).toBeNull();
  });

  test("count a game once, though several nodes examine it and it is corrected, and get past a broken one", async () => {
    const client = await server.connect();
    const { core, settlement } = server.services;
    const broken = await ranked(client);
    await win(server, broken);
    await server.db.updateTable("sessions").set({ game: "withdrawn" }).where("id", "=", broken.id).execute();
    const warn = jest.spyOn(core.log, "warn").mockImplementation(() => {});
    const id = await glibWin(client);
    await correct(server, id, "void");
    const reviews = new Reviews(core);
    const needs = {
      ...server.services,
      screen: new Screen(core),
      reviews,
      holds: new Holds(core, settlement, reviews),
    };
    await Promise.all([1, 2, 3].map(() => new Examiner(needs).catchUp()));
    await server.advance(0);
    warn.mockRestore();
    const { wins } = await server.db
      .selectFrom("dossiers")
      .select("wins")
      .where("player_id", "=", client.player.id)
      .where("game", "=", GAME)
      .executeTakeFirstOrThrow();
    expect(JSON.parse(wins).filter((game) => game.id === id)).toHaveLength(1);
  });

  test("queue both of a pair who trade wins, and the one who keeps losing on purpose", async () => {
    const [winner, loser] = await guests(server, 2);
    for (let duels = 1; duels <= 6; duels++) {
      const sessions = await duel(server, winner, loser);
      await resign(sessions[1]);
      await win(server, sessions[0], 6000);
      await server.advance(0);
      if (duels === 4) expect([await kindsOf(winner), await kindsOf(loser)]).toEqual([[], []]);
    }
    expect(await kindsOf(winner)).toEqual(["win_trading"]);
    expect(await kindsOf(loser)).toEqual(["deliberate_losing", "win_trading"]);
  });

  test("queue a daily's winner who came after new accounts from the same address, and no other winner", async () => {
    async function daily(address: string) {
      const headers = { "x-forwarded-for": address };
      const { token } = (await server.http("POST", "/v1/auth/guest", { body: {}, headers })).body;
      const client = await server.connect({ token });
      await server.advance(5000);
      return { client, session: await client.play(GAME, { mode: "daily" }) };
    }
    for (let scouts = 0; scouts < 3; scouts++) await resign((await daily("203.0.113.1")).session);
    const [cheat, stranger] = [await daily("203.0.113.1"), await daily("203.0.113.2")];
    for (const { session } of [cheat, stranger]) await win(server, session);
    await server.advance(0);
    expect([await kindsOf(cheat.client), await kindsOf(stranger.client)]).toEqual([["daily_scouting"], []]);
  });
});

describe("a report", () => {
  async function opponents() {
    const [reporter, reported] = await guests(server, 2);
    const sessions = [await playAsync(reporter), await playAsync(reported)];
    for (const session of sessions) await resign(session);
    return { reporter, reported, matchId: sessions[0].match!.id };
  }

  test("queues the opponent once, with its comment as it was typed, and changes no result", async () => {
    const { reporter, reported, matchId } = await opponents();
    const comment = `<b>too</b> "fast"'; --`;
    await Promise.all([1, 2].map(() => reporter.reports.send(matchId, reported.player.id, { comment })));
    expect((await reviewOf(reported))!.findings).toMatchObject([
      {
        kind: "reported",
        report: { reporterId: reporter.player.id, reporterName: reporter.player.name, comment },
        results: [{ status: "accepted" }, { status: "accepted" }],
      },
    ]);
    await close(reported);
    await reporter.reports.send(matchId, reported.player.id);
    expect([await reviewOf(reported), await reviewOf(reporter)]).toEqual([null, null]);
  });

  test("is only for an opponent, and is bounded in length and number", async () => {
    const { reporter, reported, matchId } = await opponents();
    const stranger = await server.connect();
    const codeOf = async ({ token }, changes = {}) => {
      const body = { matchId, playerId: reported.player.id, ...changes };
      return (await server.http("POST", "/v1/reports", { token, body })).body.error?.code;
    };
    for (const client of [stranger, reported]) expect(await codeOf(client)).toBe("report.not_opponent");
    expect(await codeOf(reporter, { playerId: stranger.player.id })).toBe("report.not_opponent");
    for (const comment of ["x".repeat(501), "\0"])
      expect(await codeOf(reporter, { comment })).toBe("request.invalid");
    expect(await reviewOf(reported)).toBeNull();
    for (let sent = 1; sent < 20; sent++) expect(await codeOf(reporter)).toBeUndefined();
    expect(await codeOf(reporter)).toBe("rate.limited");
  });
});

test("the queue is paged without a gap or a repeat, most at stake first and then the longest waiting", async () => {
  const { integrity } = server.services;
  const clients = await guests(server, 3);
  for (const client of clients) await instantWin(client);
  const ids = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = reviewPageSchema.parse(await integrity.queue({ limit: 2, cursor }));
    ids.push(...page.reviews.map(({ player }) => player.id));
    cursor = page.next;
  }
  const newest = clients.map(({ player }) => player.id);
  expect(ids.filter((id) => newest.includes(id))).toEqual(newest);
  const stakes = await Promise.all(ids.map(async (id) => (await integrity.review(id))!.stake));
  expect([stakes, stakes[0] > stakes.at(-1)]).toEqual([stakes.toSorted((a, b) => b - a), true]);
  expect(ids).toHaveLength(await integrity.queueSize());
});
