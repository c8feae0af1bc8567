import { afterAll, beforeAll, expect, jest, test } from "@jest/globals";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { httpPlayer } from "./player.ts";

const DRAW = { type: "draw" };

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

/** A game whose session has checked its player's token. */
async function underWay() {
  const player = await httpPlayer(server.url);
  const game = await player.start("klondike");
  expect(await game.act(1, DRAW)).toMatchObject({ seq: 1 });
  return { player, game };
}

test("a player's row is read once a minute, however often they act and whoever else asks", async () => {
  const { player, game } = await underWay();
  const stranger = await httpPlayer(server.url);
  const reads = jest.spyOn(server.services.core.store, "first");
  const ownReads = () => reads.mock.calls.filter(([, values]) => values.value === player.id).length;
  const batch = { seq: 2, actions: [DRAW], holder: game.holder };
  expect((await stranger.post(`/v1/sessions/${game.id}/actions`, batch)).error.code).toBe(
    "session.not_found",
  );
  expect(await game.act(2, DRAW)).toMatchObject({ seq: 2 });
  expect(ownReads()).toBe(0);
  server.clock.advance(60_000);
  for (const seq of [3, 4]) expect(await game.act(seq, DRAW)).toMatchObject({ seq });
  expect(ownReads()).toBe(1);
  reads.mockRestore();
});

test("no other token gets in on the player's pass", async () => {
  const { player, game } = await underWay();
  const body = { seq: 2, actions: [DRAW], holder: game.holder };
  for (const token of [`${player.token.slice(0, -1)}!`, `${player.token}x`, player.token.slice(0, -1)]) {
    const reply = await server.http("POST", `/v1/sessions/${game.id}/actions`, { token, body });
    expect(reply.body.error.code).toBe("auth.invalid");
  }
});

test.each([
  ["a revocation", "auth.revoked", ({ post }) => post("/v1/me/sign-out-everywhere")],
  ["deleting the account", "auth.revoked", ({ send }) => send("DELETE", "/v1/me", {})],
  [
    "a ban",
    "auth.banned",
    ({ id }) => server.http("POST", `/v1/admin/players/${id}/ban`, { token: OPERATOR_KEY, body: {} }),
  ],
])("%s holds from the next action", async (_, code, shutOut) => {
  const { player, game } = await underWay();
  await shutOut(player);
  expect((await game.act(2, DRAW)).error.code).toBe(code);
});
