import { matchMaker } from "@colyseus/core";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { readLog } from "../../server/play/journal/stored-log.ts";
import { MAX_BATCH_ACTIONS } from "../../shared/protocol/limits.ts";
import { playStateSchema } from "../../shared/protocol/sessions.ts";
import { heavyPile, LID } from "../harness/levels.ts";
import { winningLine } from "../harness/play.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { httpPlayer } from "./player.ts";

const DRAW = { type: "draw" };
const UNDO = { type: "undo" };
const RESIGN = { type: "resign" };

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

async function start(game = "klondike", more = {}) {
  const player = await httpPlayer(server.url);
  return { player, ...(await player.start(game, more)) };
}

async function storedSeq(id) {
  const { sessions, core } = server.services;
  return (await readLog(core.store.db, await sessions.find(id))).log.length;
}

test("a ranked game is won from the legal actions that the server lists, and costs no room", async () => {
  const rooms = matchMaker.stats.local.roomCount;
  const game = await start("ball-sort", { mode: "ranked" });
  expect(matchMaker.stats.local.roomCount).toBe(rooms);
  let { state } = game;
  for (const action of await winningLine(server, game)) {
    expect(state).toMatchObject({ result: null, deadline: game.info.deadline });
    expect(state.legalActions).toContainEqual(action);
    server.clock.advance(900);
    state = await game.act(state.seq + 1, action);
    expect(playStateSchema.parse(state)).toEqual(state);
    expect(await storedSeq(game.id)).toBe(state.seq);
  }
  expect(state).toMatchObject({ legalActions: [], result: { outcome: "won", status: "accepted" } });
  const { entries } = (await server.http("GET", "/v1/leaderboards/ball-sort")).body;
  expect(entries).toMatchObject([{ playerId: game.player.id, score: state.score }]);
});

test("a batch stops at its first refusal, and gives the events of the actions before it", async () => {
  const { act } = await start("klondike", { mode: "ranked" });
  const drawn = [{ type: "drawn", count: 1 }];
  expect(await act(1, DRAW, DRAW, UNDO, DRAW)).toMatchObject({
    seq: 2,
    events: [drawn, drawn],
    refused: { seq: 3, code: "undo.revealed" },
  });
  for (const junk of [null, 7, { type: "fly" }, { ...DRAW, padding: "x".repeat(5000) }])
    expect(await act(3, junk, DRAW)).toMatchObject({ seq: 2, refused: { seq: 3, code: "action.malformed" } });
  expect(await act(9, DRAW)).toMatchObject({ seq: 2, refused: { seq: 9, code: "action.out_of_order" } });
  expect(await act(3)).toMatchObject({ seq: 2, events: [], refused: null });
});

test("a batch that is sent again, at once or later, is applied once and gets the same answer", async () => {
  const { act } = await start();
  const replies = await Promise.all([1, 2, 3].map(() => act(1, DRAW, DRAW)));
  for (const reply of replies) expect({ ...reply, now: 0 }).toEqual({ ...replies[0], now: 0, seq: 2 });
  expect(await act(2, DRAW, DRAW)).toMatchObject({ seq: 3, refused: null, events: { length: 2 } });
});

test("a late copy of a refused batch plays nothing, though other actions have taken its numbers", async () => {
  const { act } = await start("klondike", { mode: "ranked" });
  await act(1, DRAW, UNDO, RESIGN);
  await act(2, DRAW);
  expect(await act(1, DRAW, UNDO, RESIGN)).toMatchObject({
    seq: 2,
    refused: { seq: 2, code: "action.conflict" },
    result: null,
  });
});

test("however a line is cut into overlapping batches, each action is applied once", async () => {
  const line = Array.from({ length: 12 }, (_, index) => (index % 3 === 2 ? UNDO : DRAW));
  const player = await httpPlayer(server.url);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(11), fc.nat(5)), { maxLength: 6 }), async (cuts) => {
      const { act } = await player.start("klondike");
      await Promise.all(cuts.map(([from, length]) => act(from + 1, ...line.slice(from, from + length))));
      expect(await act(1, ...line)).toMatchObject({ seq: 12, refused: null, view: { waste: { length: 4 } } });
    }),
    { seed: 1, numRuns: 8 },
  );
});

test("a holder that has lost the session is told, and a stranger finds no session", async () => {
  const { player, id, act, holder } = await start();
  await act(1, DRAW);
  const second = await player.resume(id);
  expect(second.state.seq).toBe(1);
  for (const actions of [[], [DRAW]])
    expect((await act(2, ...actions)).error.code).toBe("session.taken_over");
  expect((await second.act(2, DRAW)).seq).toBe(2);
  const stranger = await httpPlayer(server.url);
  for (const each of [holder, second.holder]) {
    const { error } = await stranger.post(`/v1/sessions/${id}/actions`, {
      seq: 3,
      actions: [],
      holder: each,
    });
    expect(error.code).toBe("session.not_found");
  }
});

test("one holder may use a socket and HTTP in turn, and a new holder sends that socket away", async () => {
  const { player, id, act, holder } = await start();
  await act(1, DRAW);
  const socket = await takeSeat(
    server.url,
    (await player.post(`/v1/sessions/${id}/resume`, { holder })).seat,
  );
  socket.act(2, DRAW);
  await until(() => socket.room.state.seq === 2);
  expect(await act(3, DRAW)).toMatchObject({ seq: 3, events: { length: 1 } });
  await until(() => socket.room.state.seq === 3);
  await player.resume(id);
  expect(await socket.closed).toBe(4101);
});

test("the end of a game can be asked for again, and nothing is played after it", async () => {
  const { act } = await start();
  const ended = await act(1, DRAW, RESIGN, DRAW);
  const refused = { seq: 3, code: "session.finished" };
  expect(ended).toMatchObject({ seq: 2, refused, result: { reason: "resigned" } });
  expect(await act(1, DRAW, RESIGN, DRAW)).toEqual({ ...ended, events: [], now: expect.any(Number) });
  expect(await act(2, RESIGN)).toMatchObject({ refused: null, result: ended.result });
});

test.each([[[]], [[DRAW]]])("after the deadline, the batch %j gives the timeout", async (actions) => {
  const { act, info } = await start("klondike", { mode: "ranked" });
  server.clock.advance(info.deadline - info.startedAt + 1);
  expect(await act(1, ...actions)).toMatchObject({ seq: 0, result: { reason: "timeout" } });
});

test("a batch is judged as a backlog is: a late one is accepted, and one that no person could play is held", async () => {
  for (const [waitMs, status] of [
    [60_000, "accepted"],
    [0, "held"],
  ]) {
    const { act } = await start("klondike", { mode: "ranked" });
    server.clock.advance(waitMs);
    // So many that the server's own slowness cannot make them look human.
    const { result } = await act(1, ...Array(200).fill(DRAW), RESIGN);
    expect(result.status).toBe(status);
  }
});

test("a batch and a session's rate of actions are limited", async () => {
  const { request } = await start();
  expect((await request(1, Array(MAX_BATCH_ACTIONS + 1).fill(DRAW))).body.error.code).toBe("request.invalid");
  const flood = Array(MAX_BATCH_ACTIONS).fill(null);
  const limited = await until(async () => (await request(1, flood)).body.error);
  expect(limited).toMatchObject({ code: "rate.limited", retryAfterMs: expect.any(Number) });
});

test("play goes on after a restart, from what was acknowledged", async () => {
  const { act } = await start("klondike", { mode: "ranked" });
  const { view } = await act(1, DRAW, DRAW);
  await server.restart();
  expect(await act(2, DRAW)).toMatchObject({ seq: 2, view, refused: null });
  expect((await act(3, DRAW)).seq).toBe(3);
});

test("a batch is played whole, but its answer has no more than 10,000 events", async () => {
  const { act } = await start("pick-and-match", { level: heavyPile() });
  const picks = Array.from({ length: 40 }, () => [{ type: "pickItem", itemId: LID }, UNDO]);
  const { seq, events } = await act(1, ...picks.flat());
  expect([seq, events.length]).toEqual([80, 80]);
  // A pick moves one tile and shows 299, and an undo is one event.
  expect(events.flat()).toHaveLength(33 * 301);
  expect(events.at(-1)).toEqual([]);
});
