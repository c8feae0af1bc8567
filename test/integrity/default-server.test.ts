// What someone tries first on a new server with its default settings, all from one address.
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { Operator } from "fairdeal-client/operator";
import { Chance } from "../../bench/players/chance.ts";
import { connectMany, DAY, GAME, idsOn, repeatOneDeal, startAt } from "../boards/still-server.ts";
import { publish, start } from "../campaigns/world.ts";
import { playLine, resign, win, winningLine } from "../harness/play.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { httpPlayer } from "../http-play/player.ts";
import { duel, playAsync, ratingOf } from "../matches/contests.ts";
import { dealOf } from "./games.ts";

const deal = await dealOf(GAME);
const line = deal.solved.moves.map(({ action }) => action);
const chance = new Chance("waits on a default server");

let server;
beforeAll(async () => {
  server = await startAt("2030-05-15T01:00Z", {
    autoHold: undefined,
    addressLimits: undefined,
    trustProxy: ["1"],
  });
  const { source, par } = deal;
  server.services.dealer.rankedDeal = async () => ({
    source,
    par,
    proven: true,
    difficulty: "medium",
    level: null,
  });
  await repeatOneDeal(server);
});
afterAll(() => server.stop());

async function statusesOf(ids: readonly string[]) {
  await server.advance(0);
  return Promise.all(ids.map(async (id) => (await server.services.sessions.find(id)).status));
}

/** Each makes a new guest, and gives a way to win at par with it. */
async function overASocket() {
  const client = await server.connect();
  return async (wait: () => number) => {
    const session = await client.play(GAME, { mode: "ranked" });
    for (const action of line) {
      server.clock.advance(Math.round(wait()));
      await session.act(action);
    }
    await session.finished;
    return session.id;
  };
}

const overHttp = (size: number) => async () => {
  const player = await httpPlayer(server.url);
  return async (wait: () => number) => {
    const session = await player.start(GAME, { mode: "ranked" });
    for (let sent = 0; sent < line.length; sent += size) {
      const batch = line.slice(sent, sent + size);
      for (const _ of batch) server.clock.advance(Math.round(wait()));
      await session.act(sent + 1, ...batch);
    }
    return session.id;
  };
};

describe.each([
  ["over a socket", overASocket],
  ["over HTTP, one by one", overHttp(1)],
  ["over HTTP, in batches of 4", overHttp(4)],
  ["over HTTP, in batches of 8", overHttp(8)],
  ["over HTTP, in one batch", overHttp(50)],
])("a script that wins at par %s", (_, newScript) => {
  test.each([215, 300])("at %i ms a move is held on its first game", async (ms) => {
    const winAtPar = await newScript();
    expect(await statusesOf([await winAtPar(() => ms)])).toEqual(["held"]);
  });

  test("at 500 ms a move, with long-tailed waits, has three games held by the third", async () => {
    const winAtPar = await newScript();
    const ids = [];
    while (ids.length < 3) ids.push(await winAtPar(() => chance.around(418, 0.6)));
    expect(await statusesOf(ids)).toEqual(["held", "held", "held"]);
  });
});

describe("a script that makes a new guest for each game", () => {
  async function guestAt(address: string) {
    const headers = { "x-forwarded-for": address };
    const { token } = (await server.http("POST", "/v1/auth/guest", { body: {}, headers })).body;
    return server.connect({ token });
  }

  /** At par, and too slowly for one such win to be held. */
  async function winAs(client, meanMs = 850) {
    const session = await client.play(GAME, { mode: "ranked" });
    await win(server, session, meanMs);
    return (await statusesOf([session.id]))[0];
  }

  test("is held from its fifth account at one address, where an ordinary player is not", async () => {
    const statuses = [];
    while (statuses.length < 6) statuses.push(await winAs(await guestAt("203.0.113.7")));
    expect(statuses).toEqual([...Array(4).fill("accepted"), "held", "held"]);
    expect(await winAs(await guestAt("203.0.113.7"), 3000)).toBe("accepted");
    expect(await winAs(await guestAt("203.0.113.8"))).toBe("accepted");

    const regular = await guestAt("203.0.113.7");
    await server.db
      .updateTable("players")
      .set({ established_at: 0 })
      .where("id", "=", regular.player.id)
      .execute();
    expect(await winAs(regular)).toBe("accepted");
  });

  test("is not hidden by accounts that never win, and the operator is told of its neighbours", async () => {
    const address = "203.0.113.9";
    for (let accounts = 0; accounts < 4; accounts++) await winAs(await guestAt(address));
    for (let accounts = 0; accounts < 100; accounts++)
      await server.http("POST", "/v1/auth/guest", { body: {}, headers: { "x-forwarded-for": address } });
    const client = await guestAt(address);
    expect(await winAs(client)).toBe("held");
    const { presets } = await new Operator(server.url, OPERATOR_KEY).evidence(client.player.id);
    expect(presets).toMatchObject([{ neighbours: { accounts: 4, remarkable: 4 } }]);
  });
});

test("21 duels against new guests leave a rating provisional, and under 1,800", async () => {
  const farmer = await server.connect();
  for (let duels = 0; duels < 21; duels++) {
    const sessions = [await playAsync(farmer), await playAsync(await server.connect())];
    await resign(sessions[1]);
    await playLine(server, sessions[0], (await winningLine(server, sessions[0])).slice(0, 12), 3000);
    await resign(sessions[0]);
  }
  const [rating] = await farmer.ratings.mine();
  expect(rating.wins).toBeGreaterThan(15);
  expect(rating.rating).toBeLessThan(1800);
  expect(rating.provisional).toBe(true);
});

test("two people of one household can duel, and take turns at the daily", async () => {
  await server.advance(DAY);
  const household = await connectMany(server, 2);
  const dailies = [];
  for (const [index, client] of household.entries()) {
    const session = await client.play(GAME, { mode: "daily" });
    await win(server, session, 3000 - 1000 * index);
    dailies.push(session.id);
    await server.advance(5000);
  }
  const sessions = await duel(server, household[0], household[1]);
  for (const session of sessions) await win(server, session, 2500);
  expect(await statusesOf([...dailies, ...sessions.map(({ id }) => id)])).toEqual(Array(4).fill("accepted"));
  const [winner, loser] = await Promise.all(household.map(ratingOf));
  expect([winner > 1500, loser < 1500]).toEqual([true, true]);
});

test("a campaign's level, learnt by heart, is no evidence however often it is won at par", async () => {
  const client = await server.connect();
  const { tubes, capacity } = (await (await server.connect()).play(GAME, { mode: "ranked" })).view;
  await publish(server, { learnt: { levels: [{ tubes, capacity }] } });
  const ids = [];
  while (ids.length < 6) {
    const session = await start(client, "learnt", 1);
    await playLine(server, session, line, 350);
    expect((await session.finished).outcome).toBe("won");
    ids.push(session.id);
  }
  expect(await statusesOf(ids)).toEqual(Array(6).fill("accepted"));
  expect(idsOn(await client.leaderboard(GAME, { pack: "learnt" }))).toEqual([client.player.id]);
});
