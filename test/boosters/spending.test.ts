import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { decodeJwt } from "jose";
import { resign, win } from "../harness/play.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { allow, operatorOf, owner, use } from "./shop.ts";

const ALLOWED = {
  "ball-sort": { extraTube: 2, extraTime: 1 },
  "pick-and-match": { shuffle: 1, returnTiles: 1, extraSlot: 1, revive: 1 },
  klondike: { reveal: 1 },
};
const RACK = { capacity: 2, skipPureTubeToEmpty: false, tubes: [["a", "b"], ["b", "a"], []] };
const move = (from, to) => ({ type: "move", from, to }) as const;

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
  await allow(server, ALLOWED);
});
afterAll(() => server.stop());

const balancesOf = (client) => operatorOf(server).boosters(client.player.id);

test("a ranked win with boosters is signed, ranked and fed with them, and its replay verifies", async () => {
  const client = await owner(server, { extraTube: 3, extraTime: 1 });
  const session = await client.play("ball-sort", { mode: "ranked" });
  expect(session.info.boosters).toEqual(ALLOWED["ball-sort"]);
  expect(await session.act(use("extraTube"))).toEqual({
    ok: true,
    events: [{ type: "boosted", booster: "extraTube" }],
  });
  await session.act(use("extraTime"));
  const { startedAt, deadline } = await client.sessionInfo(session.id);
  expect(deadline! - startedAt).toBe(360_000);
  await server.advance(310_000);

  const aids = { hints: 0, boosters: { extraTube: 1, extraTime: 1 } };
  const result = await win(server, session);
  expect(result).toMatchObject({ outcome: "won", status: "accepted", aids });
  expect(decodeJwt(result.receipt!).aids).toEqual(aids);
  expect(await client.rank("ball-sort")).toMatchObject({ aids });
  expect((await operatorOf(server).results()).results.at(-1)).toMatchObject({ aids });
  expect(await balancesOf(client)).toEqual({ extraTube: 2, extraTime: 0 });

  const replay = await client.proof.replay(session.id);
  expect(await verifyReplay(replay)).toMatchObject({ ok: true });
  const { aids: _hidden, ...unaided } = replay.result;
  expect(await verifyReplay({ ...replay, result: unaided })).toMatchObject({
    code: "replay.result_mismatch",
  });
  expect(await verifyReplay({ ...replay, boosters: {} })).toMatchObject({ code: "replay.action_refused" });
  const hinted = { ...replay, result: { ...replay.result, aids: { ...aids, hints: 1 } } };
  expect(await verifyReplay(hinted)).toMatchObject({ code: "replay.altered" });
});

test("extra time that runs out ends the game at the later deadline, even with nobody there", async () => {
  const client = await owner(server, { extraTime: 1 });
  const session = await client.play("ball-sort", { mode: "ranked" });
  await session.act(use("extraTime"));
  session.close();
  await server.restart();
  await server.advance(330_000);
  expect((await client.sessionInfo(session.id)).result).toBeNull();
  await server.advance(40_000);
  expect((await client.sessionInfo(session.id)).result).toMatchObject({ reason: "timeout" });
  expect(await verifyReplay(await client.proof.replay(session.id))).toMatchObject({ ok: true });
});

test("a booster that the player lacks is refused, and the actions around it stand", async () => {
  const client = await owner(server, {});
  const session = await client.play("ball-sort", { level: RACK });
  const replies = await Promise.all(
    [move(0, 2), use("extraTube"), move(1, 3), move(1, 0)].map((each) => session.act(each)),
  );
  expect(replies.map((reply) => reply.ok || reply.code)).toEqual([
    true,
    "booster.none_owned",
    "move.no_such_tube",
    true,
  ]);
  expect(session.view.tubes).toEqual([["a", "a"], ["b"], ["b"]]);
  const result = await resign(session);
  expect(result.aids).toEqual({ hints: 0, boosters: {} });
  expect(decodeJwt(result.receipt!)).not.toHaveProperty("aids");
});

test("what is sent behind an unpaid booster is answered alike, whether or not it would have been legal", async () => {
  const { token } = await owner(server, {});
  const answersTo = async (probe) => {
    const { body } = await server.http("POST", "/v1/sessions", {
      token,
      body: { game: "ball-sort", level: RACK },
    });
    const { act, messages, room } = await takeSeat(server.url, body.seat);
    act(1, use("extraTube"));
    act(9, probe);
    act(2, probe);
    await until(() => messages.length === 3);
    await room.leave();
    return messages.map(({ seq, code }) => `${seq} ${code}`);
  };
  const answers = ["1 booster.none_owned", "9 action.out_of_order", "2 action.out_of_order"];
  expect([await answersTo(move(0, 3)), await answersTo(move(0, 1))]).toEqual([answers, answers]);
});

test("games that want the same boosters at once get as many as there are", async () => {
  const client = await owner(server, { extraTube: 3 });
  const sessions = await Promise.all([1, 2, 3, 4].map(() => client.play("ball-sort", { level: RACK })));
  const replies = await Promise.all(
    sessions.flatMap((each) => [each.act(use("extraTube")), each.act(use("extraTube"))]),
  );
  expect(replies.filter(({ ok }) => ok)).toHaveLength(3);
  expect(sessions.flatMap(({ view }) => view.tubes)).toHaveLength(4 * 3 + 3);
  expect(await balancesOf(client)).toEqual({ extraTube: 0 });
});

test("a device that takes a game over during a spend finds it either whole or not at all", async () => {
  const client = await owner(server, { extraTube: 20 });
  const other = await server.connect({ token: client.token });
  let added = 0;
  for (let round = 0; round < 5; round++) {
    const session = await client.play("ball-sort", { level: RACK });
    const taking = other.resume(session.id);
    for (const action of [move(0, 2), use("extraTube"), use("extraTube")]) void session.act(action);
    const taken = await taking;
    await resign(taken);
    added += taken.view.tubes.length - 3;
  }
  expect(await balancesOf(client)).toEqual({ extraTube: 20 - added });
});

test("over plain HTTP, a batch that is sent again spends nothing more, and one stops where the boosters run out", async () => {
  const client = await owner(server, { extraTube: 1 });
  const post = async (path, body) => (await server.http("POST", path, { token: client.token, body })).body;
  const { session, holder, state } = await post("/v1/sessions", {
    game: "ball-sort",
    level: RACK,
    transport: "http",
  });
  expect(state.legalBoosters).toEqual([use("extraTube")]);
  const send = (seq, ...actions) => post(`/v1/sessions/${session.id}/actions`, { seq, holder, actions });
  for (const _ of [1, 2]) {
    expect(
      await send(1, move(0, 2), use("extraTube"), move(1, 3), use("extraTube"), move(3, 0)),
    ).toMatchObject({
      seq: 3,
      boostersUsed: { extraTube: 1 },
      refused: { seq: 4, code: "booster.none_owned" },
      view: { tubes: [["a"], ["b"], ["b"], ["a"]] },
    });
  }
  expect((await send(4, move(3, 0), move(1, 2))).result).toMatchObject({ outcome: "won" });
  expect(await balancesOf(client)).toEqual({ extraTube: 0 });
});

test("a spend that cannot be stored whole is not stored at all, and the resent action spends once", async () => {
  const client = await owner(server, { extraTube: 2 });
  const session = await client.play("ball-sort", { level: RACK });
  const { store } = server.services.core;
  const { transaction } = store;
  for (const committed of [false, true]) {
    store.transaction = async (work) => {
      store.transaction = transaction;
      await store.transaction(async (tx) => {
        await work(tx);
        if (!committed) throw new Error("The node died before the commit.");
      });
      throw new Error("The node died after the commit.");
    };
    expect(await session.act(use("extraTube"))).toMatchObject({ ok: true });
    expect(await balancesOf(client)).toEqual({ extraTube: committed ? 0 : 1 });
  }
  expect(session.view.tubes).toHaveLength(5);
});

test("a game that the server voids gives its boosters back, once, and one that an operator voids does not", async () => {
  const client = await owner(server, { extraTube: 3 });
  const play = async () => {
    const session = await client.play("ball-sort", { mode: "ranked" });
    await session.act(use("extraTube"));
    return session;
  };
  const { sessions } = server.services;
  const aborted = (await sessions.find((await play()).id))!;
  await Promise.all([sessions.void(aborted, "restored"), sessions.void(aborted, "restored")]);
  await resign(await play());
  await operatorOf(server).voidAllResults(client.player.id);
  expect(await balancesOf(client)).toEqual({ extraTube: 2 });
  const { entries } = await operatorOf(server).boosterHistory(client.player.id);
  expect(entries.map(({ kind, change }) => `${kind} ${change}`)).toEqual([
    "spend -1",
    "refund 1",
    "spend -1",
    "grant 3",
  ]);
});

test("a shared deal allows none, whatever its preset says, and nor does a preset that does not say", async () => {
  const client = await owner(server, { extraTube: 1, extraTime: 1 });
  for (const options of [{ mode: "daily" }, { preset: "large" }] as const) {
    const session = await client.play("ball-sort", options);
    expect(session.info.boosters).toEqual({});
    expect(await session.act(use("extraTube"))).toEqual({ ok: false, code: "booster.not_allowed" });
  }
});

test("after a shuffle and a revive, hints lead to a win, and the result counts them", async () => {
  const client = await owner(server, { shuffle: 1, revive: 1, extraSlot: 1 });
  const items = [..."abcabcabc"].map((color, col) => ({ color, shape: "star", row: 0, col, layer: 0 }));
  const level = { name: "row", rows: 1, cols: 9, items, levelTime: 0, trayCapacity: 3 };
  const session = await client.play("pick-and-match", { level });
  for (const action of session.legalActions().slice(0, 3)) await session.act(action);
  expect(session.view.canUndo).toBe(false);
  for (const booster of ["revive", "shuffle", "extraSlot"])
    expect((await session.act(use(booster))).ok).toBe(true);
  await session.hint();
  while (session.result === null) await session.act((await session.hint()).action);
  expect(session.result).toMatchObject({
    outcome: "won",
    aids: { hints: 9, boosters: { shuffle: 1, revive: 1 } },
  });
  const replay = await client.proof.replay(session.id);
  expect(await verifyReplay(replay, { commitment: session.info.commitment })).toMatchObject({ ok: true });
  expect(await verifyReplay({ ...replay, seed: "0".repeat(64) })).toMatchObject({
    code: "replay.commitment_mismatch",
  });
});

test("a revealed card is still known on another device, and an unpaid reveal shows nothing", async () => {
  const client = await owner(server, {});
  const session = await client.play("klondike");
  expect(await session.act(use("reveal"))).toEqual({ ok: false, code: "booster.none_owned" });
  expect(session.view.peeked).toEqual([]);
  await operatorOf(server).grant(client.player.id, { key: "advert", booster: "reveal", count: 1 });
  await session.act(use("reveal", { target: 6 }));
  expect(session.view.peeked).toEqual([{ col: 6, row: 5, card: expect.any(String) }]);
  expect((await client.resume(session.id)).view).toEqual(session.view);
});
