import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { TINY_BALL_SORT } from "../harness/levels.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

let server;
beforeEach(async () => (server = await startServer()));
afterEach(() => server.stop());

test("past its capacity a node refuses new sessions, and those running go on", async () => {
  await server.restart(0, { maxSessions: 20 });
  const client = await server.connect();
  const running = await client.play("klondike");
  const start = () =>
    server.http("POST", "/v1/sessions", {
      token: client.token,
      body: { game: "ball-sort", level: TINY_BALL_SORT },
    });
  const refusal = await until(async () => (await start()).body.error);
  expect(refusal.code).toBe("server.full");
  expect((await running.act({ type: "draw" })).ok).toBe(true);
});

test("one address cannot take more than its share of a node, by starting or by resuming", async () => {
  const { token } = await server.connect();
  const from = (address: string, path: string, body = {}) =>
    server.http("POST", path, { token, body, headers: { "x-forwarded-for": address } });
  const start = (address: string) =>
    from(address, "/v1/sessions", { game: "ball-sort", level: TINY_BALL_SORT });
  const stored = (await start("192.0.2.1")).body.session;
  await server.restart(0, { maxSessions: 15, addressLimits: true, trustProxy: ["1"] });

  const replies = [];
  for (let count = 0; count < 4; count++) replies.push((await start("192.0.2.1")).status);
  expect(replies).toEqual([200, 200, 200, 429]);
  expect((await from("192.0.2.1", `/v1/sessions/${stored.id}/resume`)).body.error.code).toBe("rate.limited");
  expect((await start("192.0.2.2")).status).toBe(200);
});

test("a daily that is started as its player is deleted is refused", async () => {
  const client = await server.connect();
  const { player } = client;
  await client.account.delete();
  await expect(
    server.services.sessions.start(player, { game: "ball-sort", mode: "daily" }, ""),
  ).rejects.toMatchObject({ code: "auth.revoked" });
});

test("of starts that arrive together, one that is refused spends nothing and stops no other", async () => {
  const { sessions, dealer, core } = server.services;
  const deal = await dealer.rankedDeal(core.games.rankedVariant("ball-sort"));
  const players = await Promise.all([0, 1, 2, 3].map(async () => (await server.connect()).player));
  const refused = players[2];
  sessions.defineMode("ranked", async (player) => ({
    deal,
    onStored: async () => player === refused && Promise.reject(new Error("refused")),
  }));
  const starts = await Promise.allSettled(
    [...players, players[0]].map((player) =>
      sessions.start(player, { game: "ball-sort", mode: "ranked" }, ""),
    ),
  );
  const refusals = starts.flatMap(({ reason }) => (reason ? [reason.code ?? reason.message] : []));
  expect(refusals.sort()).toEqual(["refused", "session.already_open"]);
  const started = starts.flatMap(({ value }) => (value ? [value.session.id] : []));
  const stored = await server.db.selectFrom("sessions").select("id").execute();
  expect(stored.map(({ id }) => id).sort()).toEqual(started.sort());
});
