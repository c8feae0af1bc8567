import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { lastEntry } from "../../server/play/results/ledger.ts";
import { viewOf } from "../../shared/contract/rules.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { flatBoard, TINY_BALL_SORT, TINY_BALL_SORT_WIN } from "../harness/levels.ts";
import { playLine, resign, win } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

const storedRow = (session) => server.services.sessions.find(session.id);

test.each(BUILT_IN_GAMES)(
  "$name: a ranked game is played to a win, and then refuses all input",
  async ({ name }) => {
    const client = await server.connect();
    const session = await client.play(name, { mode: "ranked" });
    expect(session.info.deadline).toBeGreaterThan(session.info.startedAt);
    const result = await win(server, session);
    expect(result).toMatchObject({ outcome: "won", status: "accepted", score: session.score });
    expect(await session.act({ type: "undo" })).toEqual({ ok: false, code: "session.finished" });

    const again = await client.resume(session.id);
    expect(await again.finished).toEqual(result);
    expect([again.seq, again.view]).toEqual([session.seq, session.view]);
  },
);

test.each(BUILT_IN_GAMES)(
  "$name: the client's view equals the server's through moves, undos and rejoins",
  async (game) => {
    const client = await server.connect();
    let session = await client.play(game.name);
    for (let turn = 1; turn <= 40 && !session.result; turn++) {
      const legal = session.legalActions();
      const undo = session.view.canUndo && (legal.length === 0 || turn % 5 === 0);
      expect((await session.act(undo ? { type: "undo" } : legal[(turn * 7) % legal.length])).ok).toBe(true);
      if (turn % 13 === 0) session = await client.resume(session.id);
      const { position } = await server.services.sessions.storedState(await storedRow(session));
      expect(session.view).toEqual({ ...viewOf(game, position), canUndo: expect.any(Boolean) });
      expect(session.seq).toBe(turn);
    }
  },
);

test("no face-down card and no seed crosses the wire while a ranked deal is open", async () => {
  const proxy = await startProxy(server.url);
  const client = await connect(proxy.url);
  const session = await client.play("klondike", { mode: "ranked" });
  for (let draws = 0; draws < 5; draws++) await session.act({ type: "draw" });
  await Promise.all([session.act({ type: "draw" }), session.act({ type: "undo" })]);
  await client.resume(session.id);
  await client.close();
  await proxy.close();

  const row = await storedRow(session);
  const { position } = await server.services.sessions.storedState(row);
  const faceDown = position.secret.tableau.flatMap((column, index) => column.slice(0, index));
  const hidden = [...faceDown, ...position.secret.stock.slice(6)];
  const wire = Buffer.concat(proxy.received).toString("latin1");
  expect(hidden).toHaveLength(39);
  expect(position.waste.filter((card) => wire.includes(`"${card}"`))).toHaveLength(6);
  expect(hidden.filter((card) => wire.includes(`"${card}"`))).toEqual([]);
  expect(wire).not.toContain(JSON.parse(row.deal).source.seed);
});

test("a player has one open ranked session, however many starts race, and practice besides", async () => {
  const client = await server.connect();
  const starts = await Promise.allSettled([1, 2, 3].map(() => client.play("ball-sort", { mode: "ranked" })));
  const [{ value: open }, ...others] = starts.filter(({ status }) => status === "fulfilled");
  expect(others).toEqual([]);
  await expect(client.play("klondike", { mode: "ranked" })).rejects.toMatchObject({
    code: "session.already_open",
    sessionId: open.id,
  });
  await client.play("klondike");
  await resign(open);
  expect((await client.play("ball-sort", { mode: "ranked" })).id).not.toBe(open.id);
});

test("a start that is repeated with its holder gives the same session", async () => {
  const { token } = await server.connect();
  const start = () =>
    server.http("POST", "/v1/sessions", {
      token,
      body: { game: "ball-sort", mode: "ranked", holder: "tab" },
    });
  const replies = await Promise.all([start(), start()]);
  expect(replies.map(({ status }) => status)).toEqual([200, 200]);
  expect(replies[0].body.session.id).toBe(replies[1].body.session.id);
});

test("a ranked game played faster than a person can is held, with no receipt", async () => {
  const session = await (await server.connect()).play("klondike", { mode: "ranked" });
  await Promise.all(Array.from({ length: 60 }, () => session.act({ type: "draw" })));
  expect(await resign(session)).toMatchObject({ status: "held", receipt: null });
});

test("practice takes the player's own level", async () => {
  const session = await (await server.connect()).play("ball-sort", { level: TINY_BALL_SORT });
  expect(session.view.tubes).toEqual(TINY_BALL_SORT.tubes);
  await playLine(server, session, TINY_BALL_SORT_WIN);
  expect(await session.finished).toMatchObject({ outcome: "won", moves: 3, seed: expect.any(String) });
});

test("a timeout fires with the client silent, and a later pick is refused", async () => {
  const session = await (
    await server.connect()
  ).play("pick-and-match", { level: flatBoard({ levelTime: 1 }) });
  const pick = { type: "pickItem", itemId: session.view.items[0].id };
  expect(await session.finished).toMatchObject({ outcome: "lost", reason: "timeout", elapsedMs: 1000 });
  expect(await session.act(pick)).toEqual({ ok: false, code: "session.finished" });
});

test("a pick that reaches the server after the deadline is refused, even before the timer has fired", async () => {
  const session = await (
    await server.connect()
  ).play("pick-and-match", { level: flatBoard({ levelTime: 60 }) });
  server.clock.advance(60_000);
  expect(await session.act(session.legalActions()[0])).toEqual({ ok: false, code: "session.finished" });
  expect([session.seq, session.view.tray]).toEqual([0, []]);
});

test("a timeout fires with the client gone", async () => {
  const client = await server.connect();
  const session = await client.play("pick-and-match", { level: flatBoard({ levelTime: 2 }) });
  await client.close();
  expect(await until(async () => (await storedRow(session)).reason)).toBe("timeout");
});

test("an abandoned session is settled as it stands, once, though no room holds it", async () => {
  const client = await server.connect();
  const session = await client.play("ball-sort", { mode: "ranked" });
  await playLine(server, session, session.legalActions().slice(0, 1));
  await client.close();
  await server.restart();
  expect(server.services.sessions.hosted).toBe(0);
  await server.advance(3_600_000);
  await server.advance(1000);
  expect(await storedRow(session)).toMatchObject({ reason: "timeout", moves: 1, score: session.score });
  await lastEntry(server.db);
  expect(
    await server.db.selectFrom("ledger").selectAll().where("session_id", "=", session.id).execute(),
  ).toHaveLength(1);
});
