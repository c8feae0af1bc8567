import { matchMaker } from "@colyseus/core";
import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { PLACES } from "../../rooms/play-room.ts";
import { CLOSE } from "../../shared/protocol/room.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const DRAW = { type: "draw" };
const RESIGN = { type: "resign" };
let server;

beforeEach(async () => {
  server = await startServer();
});
afterEach(() => server.stop());

async function start(game = "klondike") {
  const { token } = await server.connect();
  const { body } = await server.http("POST", "/v1/sessions", { token, body: { game } });
  const post = async (path, request) =>
    (await server.http("POST", `/v1/sessions/${body.session.id}/${path}`, { token, body: request })).body;
  return { ...body, post };
}

test("sessions in one room see nothing of each other's actions, takeovers and endings", async () => {
  const [mine, theirs] = [await start(), await start()];
  expect(theirs.seat.roomId).toBe(mine.seat.roomId);
  const [me, them] = [await takeSeat(server.url, mine.seat), await takeSeat(server.url, theirs.seat)];
  expect(me.room.state.tableau).not.toBe(them.room.state.tableau);
  const told = [];
  me.room.onStateChange(({ seq }) => told.push(seq));

  them.act(1, DRAW);
  await until(() => them.room.state.seq === 1);
  const { seat } = await theirs.post("resume", { holder: "another-device", takeOver: true });
  expect(await them.closed).toBe(CLOSE.takenOver);
  const again = await takeSeat(server.url, seat);
  again.act(2, RESIGN);
  expect(await again.closed).toBe(CLOSE.finished);

  me.act(1, DRAW);
  await until(() => me.room.state.seq === 1);
  expect([told, me.messages, me.room.state.result]).toEqual([[1], [], ""]);
});

test("a seat is good for nothing once its session has left, though the room goes on", async () => {
  const gone = await start();
  const neighbour = await start();
  await gone.post("actions", { holder: gone.holder, seq: 1, actions: [RESIGN] });
  const newcomer = await start();
  expect([neighbour.seat.roomId, newcomer.seat.roomId]).toEqual([gone.seat.roomId, gone.seat.roomId]);
  await expect(takeSeat(server.url, gone.seat)).rejects.toThrow("seat reservation expired");
  expect((await takeSeat(server.url, newcomer.seat)).room.state.seq).toBe(0);
});

test("a seat cannot be guessed by those who know its room", async () => {
  expect(Buffer.from((await start()).seat.sessionId, "base64url")).toHaveLength(12);
});

test("a room takes so many sessions of one game, and goes with the last of them", async () => {
  const started = [await start("ball-sort")];
  for (let count = 0; count <= PLACES; count++) started.push(await start());
  const rooms = Map.groupBy(started, ({ seat }) => seat.roomId);
  expect([...rooms.values()].map(({ length }) => length)).toEqual([1, PLACES, 1]);
  for (const { post, holder } of started) await post("actions", { holder, seq: 1, actions: [RESIGN] });
  await until(() => matchMaker.stats.local.roomCount === 0);
  expect((await takeSeat(server.url, (await start()).seat)).room.state.seq).toBe(0);
});

test("a seat that nobody takes frees its room and its subscriptions, and the session can still be resumed", async () => {
  const client = await server.connect();
  const { presence } = server.services.core.realtime;
  const timers = jest.spyOn(globalThis, "setTimeout");
  const { body } = await server.http("POST", "/v1/sessions", {
    token: client.token,
    body: { game: "ball-sort" },
  });
  // The seat's timer and the room's, which are rung here rather than waited for.
  const [seatExpires, roomLeaves] = [15_000, 20_000].map(
    (ms) => timers.mock.calls.find((call) => call[1] === ms)[0],
  );
  timers.mockRestore();
  const subscribed = async () =>
    (await presence.channels()).some((channel) => channel.includes(body.seat.roomId));
  expect(await subscribed()).toBe(true);
  await seatExpires();
  roomLeaves();
  await until(async () => !(await subscribed()));
  await server.advance(0);
  const stored = server.db.selectFrom("sessions").selectAll().where("id", "=", body.session.id);
  expect(await stored.executeTakeFirst()).toMatchObject({ hosted: 0, finished_at: null });
  expect((await client.resume(body.session.id)).seq).toBe(0);
});
